"""Records docs/explorer.gif: the real program in tmux, with its slider dragged by the mouse.

Needs Go, tmux, Pillow and the DejaVu fonts. Run it as: python3 docs/record.py
"""
import functools
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Color = tuple[int, ...]

DOCS_DIRECTORY = Path(__file__).resolve().parent
COLUMN_COUNT, ROW_COUNT = 120, 40
CELL_WIDTH, CELL_HEIGHT = 9, 18
DEFAULT_FOREGROUND: Color = (226, 229, 236)
DEFAULT_BACKGROUND: Color = (22, 24, 29)
REGULAR_FONT = ImageFont.truetype("DejaVuSansMono.ttf", 15)
BOLD_FONT = ImageFont.truetype("DejaVuSansMono-Bold.ttf", 15)
BRAILLE_CODE_POINTS = range(0x2800, 0x2900)
# The column and row of the dot for each bit of a braille code point.
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
LEFT_BUTTON, LEFT_BUTTON_MOTION = 0, 32  # SGR mouse codes
DRAG_COLUMN_COUNT = 19
LAST_FRAME_DURATION_MS = 2500
PALETTE_SAMPLE_COUNT = 3
PALETTE_SAMPLE_OFFSET = 10  # frames before the end of each sampled interval


class Style(NamedTuple):
    foreground: Color = DEFAULT_FOREGROUND
    background: Color = DEFAULT_BACKGROUND
    is_bold: bool = False


class Frame(NamedTuple):
    screen: str  # with SGR sequences
    duration_ms: int


@functools.cache
def render_cell(glyph: str, style: Style) -> Image.Image:
    image = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), style.background)
    draw = ImageDraw.Draw(image)
    code_point = ord(glyph)
    if code_point in BRAILLE_CODE_POINTS:
        for bit, (column, row) in enumerate(BRAILLE_DOTS):
            if code_point >> bit & 1:
                left, top = 1 + 4 * column, 1 + CELL_HEIGHT * row // 4
                draw.rectangle((left, top, left + 2, top + 2), style.foreground)
    elif glyph == "▀":
        draw.rectangle((0, 0, CELL_WIDTH, CELL_HEIGHT // 2 - 1), style.foreground)
    elif "▁" <= glyph <= "█":
        height = CELL_HEIGHT * (code_point - ord("▁") + 1) // 8
        draw.rectangle((0, CELL_HEIGHT - height, CELL_WIDTH, CELL_HEIGHT), style.foreground)
    else:
        draw.text((0, 0), glyph, style.foreground, BOLD_FONT if style.is_bold else REGULAR_FONT)
    return image


def apply_sgr(style: Style, parameters: str) -> Style:
    """Returns style after the SGR sequence with the given parameters."""
    for code in re.findall(r"[34]8;2;\d+;\d+;\d+|\d+", parameters or "0"):
        match [int(field) for field in code.split(";")]:
            case [0]:
                style = Style()
            case [1]:
                style = style._replace(is_bold=True)
            case [22]:
                style = style._replace(is_bold=False)
            case [38, 2, *color]:
                style = style._replace(foreground=tuple(color))
            case [39]:
                style = style._replace(foreground=DEFAULT_FOREGROUND)
            case [48, 2, *color]:
                style = style._replace(background=tuple(color))
            case [49]:
                style = style._replace(background=DEFAULT_BACKGROUND)
    return style


def render_screen(screen: str) -> Image.Image:
    image = Image.new("RGB", (COLUMN_COUNT * CELL_WIDTH, ROW_COUNT * CELL_HEIGHT), DEFAULT_BACKGROUND)
    style = Style()
    for row, line in enumerate(screen.split("\n")):
        column = 0
        for parameters, glyph in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if glyph:
                image.paste(render_cell(glyph, style), (column * CELL_WIDTH, row * CELL_HEIGHT))
                column += 1
            else:
                style = apply_sgr(style, parameters)
    return image


def record_frames(work_directory: Path) -> list[Frame]:
    """Builds and runs the explorer in work_directory, and drags its ratio slider."""
    frames: list[Frame] = []

    def run_tmux(*args: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", str(work_directory / "socket"), *args]
        return subprocess.check_output(command, text=True)

    def capture_frames(duration_seconds: float, interval_seconds: float) -> None:
        for _ in range(round(duration_seconds / interval_seconds)):
            time.sleep(interval_seconds)
            frames.append(Frame(run_tmux("capture-pane", "-p", "-e", "-N"), round(1000 * interval_seconds)))

    def send_mouse_event(button: int, column: int, row: int, is_release: bool = False) -> None:
        terminator = "m" if is_release else "M"
        run_tmux("send-keys", "-l", f"\x1b[<{button};{column + 1};{row + 1}{terminator}")

    executable = work_directory / "overlook"
    subprocess.run(["go", "build", "-o", executable, "."], cwd=DOCS_DIRECTORY.parent, check=True)
    explorer_command = f"{executable} --color truecolor --theme dark"
    run_tmux("new-session", "-d", "-x", str(COLUMN_COUNT), "-y", str(ROW_COUNT), explorer_command)
    try:
        time.sleep(0.3)
        capture_frames(duration_seconds=5.6, interval_seconds=0.2)
        lines = run_tmux("capture-pane", "-p").splitlines()
        slider_row = next(row for row, line in enumerate(lines) if "▸ ←→" in line)
        start_column = lines[slider_row].index("●")
        end_column = start_column + DRAG_COLUMN_COUNT
        send_mouse_event(LEFT_BUTTON, start_column, slider_row)
        for column in range(start_column + 1, end_column + 1):
            send_mouse_event(LEFT_BUTTON_MOTION, column, slider_row)
            capture_frames(duration_seconds=0.14, interval_seconds=0.14)
        send_mouse_event(LEFT_BUTTON, end_column, slider_row, is_release=True)
        capture_frames(duration_seconds=7, interval_seconds=0.2)
    finally:
        run_tmux("kill-server")
    return frames


def build_palette(images: list[Image.Image]) -> Image.Image:
    """Returns one palette for all images, so that each GIF frame stores only the pixels that changed."""
    width, height = images[0].size
    sample = Image.new("RGB", (width, PALETTE_SAMPLE_COUNT * height))
    for i in range(PALETTE_SAMPLE_COUNT):
        index = (i + 1) * (len(images) - 1) // PALETTE_SAMPLE_COUNT - PALETTE_SAMPLE_OFFSET
        sample.paste(images[index], (0, i * height))
    return sample.quantize(255, Image.Quantize.MAXCOVERAGE)


def main() -> None:
    with tempfile.TemporaryDirectory() as work_directory:
        frames = record_frames(Path(work_directory))
    images = [render_screen(frame.screen) for frame in frames]
    palette = build_palette(images)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [frame.duration_ms for frame in frames[:-1]] + [LAST_FRAME_DURATION_MS]
    first.save(DOCS_DIRECTORY / "explorer.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
