package photo

import (
	"fmt"
	"image"
	"path/filepath"
	"strconv"

	"overlook/model/plaintext"
	"overlook/ui/canvas"
	"overlook/ui/files"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

func formatFileName(path string) string { return plaintext.Sanitize(filepath.Base(path)) }

// drawPlaceholder offers the file picker while there is no image.
func (s *Screen) drawPlaceholder(f widget.Frame) {
	const maxWidth, textHeight = 56, 6
	f.DrawBorder("Search in a photograph")
	inside := f.Inset(1)
	c := inside.SubCanvas(max(0, inside.W-maxWidth)/2, max(0, inside.H-textHeight)/2, maxWidth, inside.H)
	y := c.PrintParagraph(0, c.AccentStyle(), "Press o, or click here, to open an image.")
	c.PrintParagraph(y+1, c.TextStyle(), "The model shows where it would look. Mark an object, and it searches for "+
		"that. It reads "+files.ImageFormatNames+" files.")
	f.OnClick(inside, s.search.PickImage)
}

func (s *Screen) drawImage(f widget.Frame) {
	f.DrawBorder(formatFileName(s.search.Settings.Path))
	if s.search.Target.HasPosition() {
		f.DrawCaption("target box " + s.search.Target.String())
	} else {
		f.DrawCaption("drag a box around a target")
	}
	c := cropToProportions(f.Inset(0), s.search.OriginalSize)
	drawPixels(c, s.search.LoadedImage.Image, image.Rect(0, 0, s.search.Width, s.search.Height))
	s.drawAnnotations(f.Regions, c)
}

// drawAnnotations draws the box and the scanpath on c, which shows the whole image or its map.
func (s *Screen) drawAnnotations(regions *widget.Regions, c canvas.Canvas) {
	s.drawBox(c)
	s.makeBoxDraggable(regions, c)
	if s.isEditingBox { // the scanpath would hide the box
		return
	}
	var markers []screen.Marker
	for i, pixel := range s.listShownFixations() {
		position := screen.LocatePixel(pixel, image.Pt(s.search.Width, s.search.Height))
		markers = append(markers, screen.Marker{Position: position, Label: strconv.Itoa(i + 1)})
	}
	const maxMarkerCount = 12 // more would hide the image, so a longer scanpath shows only its end
	screen.DrawScanpath(c, markers[max(0, len(markers)-maxMarkerCount):])
}

func (s *Screen) drawSaliency(f widget.Frame) {
	inside := screen.DrawHeatmapBorder(f, screen.NewLinearScale("0", "1"))
	c := s.motion.SelectCanvas(cropToProportions(inside, s.search.OriginalSize))
	if s.search.Trial != nil {
		screen.DrawHeatmap(c, s.playback.Heatmap)
		s.drawAnnotations(f.Regions, c)
	}
}

func (s *Screen) drawSaccades(f widget.Frame) {
	f.DrawBorder("Saccades")
	f.DrawCaption("x, y in pixels")
	switch trial := s.search.Trial; {
	case trial == nil:
		f.Inset(0).Print(1, 0, f.DimStyle(), "looking…")
	case len(trial.Scanpath) == 0:
		f.Inset(1).PrintParagraph(0, f.DimStyle(), "Nothing stands out.")
	default:
		s.playback.DrawList(f, func(row canvas.Canvas, index int, style canvas.Style) {
			pixel := s.search.MapToOriginal(trial.Scanpath[index])
			x := row.Print(0, 0, style, fmt.Sprintf("%4d, %4d", pixel.X, pixel.Y))
			if s.search.Target.Contains(pixel) {
				row.Print(x+1, 0, canvas.Style{Fg: row.Task, Bold: true}, "T")
			}
		})
	}
}

func (s *Screen) drawTarget(f widget.Frame) {
	f.DrawBorder("Target")
	target := s.search.Target
	if target == nil {
		f.Inset(1).PrintParagraph(0, f.DimStyle(), "None: press b.")
		f.OnClick(f.Inset(0), s.startEditingBox)
		return
	}
	if !target.HasPosition() {
		f.DrawCaption(formatFileName(target.Path))
	}
	c := s.motion.SelectCanvas(cropToProportions(f.Inset(0), target.Scaled.Box.Size()))
	drawPixels(c, target.Scaled.Image, target.Scaled.Box)
}
