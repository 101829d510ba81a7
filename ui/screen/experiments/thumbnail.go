package experiments

import (
	"overlook/model/compute"
	"overlook/model/display"
	"overlook/sim/search"
	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
)

// Sizes of a thumbnail. An item of two rows is the smallest in which braille shows an angle.
const minItemHeight, miniatureGridSize = 2, 3

// drawThumbnail fills c with a display of scene, which has colored bars on a square grid. It uses a smaller
// grid if that one does not fit.
func drawThumbnail(c canvas.Canvas, scene search.Scene, seed compute.Seed) {
	gridSize := scene.Layout.RowCount
	if c.H < minItemHeight*gridSize {
		gridSize = min(gridSize, max(miniatureGridSize, c.H/minItemHeight))
		scene = scene.Shrink(gridSize)
	}
	c.Clear(c.DisplayBackground)
	height := c.H / gridSize * gridSize
	field := c.SubCanvas((c.W-2*height)/2, (c.H-height)/2, 2*height, height)
	for _, item := range scene.GenerateDisplay(seed.Rand()).Items {
		drawItem(widget.CropTile(field, gridSize, gridSize, scene.Layout.ComputeIndex(item.Cell)), item)
	}
}

// drawItem names any hue but red with a letter, so that color never carries meaning alone.
func drawItem(c canvas.Canvas, item display.Item) {
	if item.Role != display.Distractor {
		c.Clear(c.SelectionBackground)
	}
	color := c.Hues[int(item.Color.Hue)]
	mark := screen.RoleMarks[item.Role]
	markX, hueX := screen.LocateItemLabels(item.Appearance, mark, c.W)
	barArea := c
	if c.HasGraphics() && c.H == minItemHeight { // there a letter in any corner would cut the bar
		barArea = c.SubCanvas(0, 0, c.W-1, c.H)
		markX, hueX = c.W-1, c.W-1
	}
	barArea.DrawBar(item.Angle, color)
	c.Print(markX, 0, canvas.Style{Fg: c.White, Bold: true}, mark)
	if item.Color.Hue != display.Red {
		c.Set(hueX, c.H-1, rune(item.Color.String()[0]), canvas.Style{Fg: color})
	}
}
