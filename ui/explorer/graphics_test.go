package explorer

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"overlook/ui/golden"
)

var testCellSize = image.Pt(10, 20)

// enableGraphics answers as a terminal with sixel does.
func (l *loop) enableGraphics() {
	l.deliver(tea.ImageSupportMsg{
		Protocol: tea.ImageProtocolSixel, CellWidth: testCellSize.X, CellHeight: testCellSize.Y,
	})
}

// describeImages returns the number of a view's images, and a hash of their pixels and positions.
func describeImages(view tea.View) string {
	var content strings.Builder
	for _, tile := range view.Images {
		fmt.Fprint(&content, tile.X, tile.Y, *tile.Clip)
		content.Write(tile.Image.(*image.RGBA).Pix)
	}
	return fmt.Sprintf("images: %d, %s\n", len(view.Images), golden.Hash(content.String()))
}

func runWithGraphics(t *testing.T, test func(t *testing.T, l *loop)) {
	config := newGoldenConfig()
	config.AllowsGraphics = true
	runIdleExplorer(t, config, 120, 40, test)
}

func TestImagesNeverCoverText(t *testing.T) {
	runWithGraphics(t, func(t *testing.T, l *loop) {
		for _, keys := range []string{"", "?", "esc w", "esc 2", "3", "4", "5", "t"} {
			l.pressKeysAndWait(keys)
			view := l.model.View()
			lines := strings.Split(l.renderText(), "\n")
			if len(view.Images) == 0 {
				t.Errorf("after %q: expected images", keys)
			}
			for _, tile := range view.Images {
				for y := tile.Clip.Min.Y; y < tile.Clip.Max.Y; y++ {
					covered := string([]rune(lines[y] + strings.Repeat(" ", l.size.X))[tile.Clip.Min.X:tile.Clip.Max.X])
					if strings.TrimSpace(covered) != "" {
						t.Errorf("after %q: an image covers %q in row %d", keys, covered, y)
					}
				}
			}
		}
	})
}

func TestUnchangedImagesKeepTheirKeys(t *testing.T) {
	runWithGraphics(t, func(t *testing.T, l *loop) {
		keys := map[string]bool{}
		for _, tile := range l.model.View().Images {
			keys[tile.Key] = true
		}
		l.pressKeysAndWait("right")
		var keptCount, newCount int
		for _, tile := range l.model.View().Images {
			if keys[tile.Key] {
				keptCount++
			} else {
				newCount++
			}
		}
		if keptCount == 0 || newCount == 0 {
			t.Errorf("a slider move kept %d images and replaced %d, expected some of each", keptCount, newCount)
		}
	})
}

func TestBurstOfKeysDropsFramesAndShowsTheLastState(t *testing.T) {
	runWithGraphics(t, func(t *testing.T, l *loop) {
		const keyCount = 20
		frames := map[string]bool{}
		for range keyCount {
			l.pressKeys("right")
			frames[l.renderText()] = true
			l.runFor(time.Millisecond)
		}
		if len(frames) > keyCount/2 {
			t.Errorf("%d keys rendered %d frames, expected most to be dropped", keyCount, len(frames))
		}
		l.runUntilIdle()
		if text := l.renderText(); frames[text] {
			t.Errorf("expected a final frame after the burst:\n%s", text)
		}
	})
}

func TestHalfBlockTerminalGetsCells(t *testing.T) {
	l := newLoop(newGoldenConfig(), 120, 40)
	defer l.close()
	l.deliver(tea.ImageSupportMsg{Protocol: tea.ImageProtocolHalfBlocks, CellWidth: 10, CellHeight: 20})
	if images := l.model.View().Images; len(images) != 0 {
		t.Errorf("got %d images, expected none", len(images))
	}
}
