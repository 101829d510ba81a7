package photo

import (
	"image"

	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

// All rectangles of pixels in this file are at the image's full resolution.

// Divisors of the image's longer side.
const (
	defaultBoxDivisor = 10 // gives the side of a new box
	keyStepDivisor    = 40 // gives the distance that one key moves the box
)

func (s *Screen) divideLongerSide(divisor int) int {
	return max(1, max(s.search.OriginalSize.X, s.search.OriginalSize.Y)/divisor)
}

func (s *Screen) setBox(bounds image.Rectangle) {
	s.motion.RecordMove()
	s.search.SetTargetBox(bounds)
}

// centerBox centers the box on a pixel. A new box has the default size.
func (s *Screen) centerBox(center image.Point) {
	size := image.Pt(1, 1).Mul(s.divideLongerSide(defaultBoxDivisor))
	if s.search.Target.HasPosition() {
		size = s.search.Target.Bounds().Size()
	}
	s.setBox(image.Rectangle{Max: size}.Add(center.Sub(size.Div(2))))
}

func (s *Screen) startEditingBox() {
	if !s.search.Target.HasPosition() {
		s.centerBox(s.search.OriginalSize.Div(2))
	}
	s.isEditingBox = s.search.Target.HasPosition() // an image can be too small for any box
	s.Viewport().Focus = imagePane
}

func (s *Screen) moveBox(direction image.Point) {
	s.setBox(s.search.Target.Bounds().Add(direction.Mul(s.divideLongerSide(keyStepDivisor))))
}

// resizeBox changes the size by one step along each axis of direction, around the box's center.
func (s *Screen) resizeBox(direction image.Point) {
	margin := direction.Mul(s.divideLongerSide(2 * keyStepDivisor))
	bounds := s.search.Target.Bounds()
	resized := image.Rectangle{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)}
	if min(resized.Dx(), resized.Dy()) >= s.search.MinBoxSide() {
		s.setBox(resized)
	}
}

// makeBoxDraggable lets the mouse mark a target on c, which shows the whole image. A click centers the box.
func (s *Screen) makeBoxDraggable(regions *widget.Regions, c canvas.Canvas) {
	size := s.search.OriginalSize
	convertCell := func(cell image.Point) image.Rectangle {
		x, y := widget.Clamp(cell.X, 0, c.W-1), widget.Clamp(cell.Y, 0, c.H-1)
		return image.Rect(x*size.X/c.W, y*size.Y/c.H, (x+1)*size.X/c.W, (y+1)*size.Y/c.H)
	}
	regions.OnDragFrom(c, func(start, position image.Point) {
		bounds := convertCell(start).Union(convertCell(position))
		if position == start {
			s.centerBox(bounds.Min.Add(bounds.Size().Div(2)))
		} else {
			s.setBox(bounds)
		}
	})
}

// drawBox outlines the target on c, which shows the whole image.
func (s *Screen) drawBox(c canvas.Canvas) {
	if !s.search.Target.HasPosition() {
		return
	}
	color := c.Task
	if s.isEditingBox {
		color = c.Accent
	}
	bounds := s.search.Target.Bounds()
	size := s.search.OriginalSize
	c.DrawOutline(screen.LocatePixel(bounds.Min, size), screen.LocatePixel(bounds.Max, size), color)
}
