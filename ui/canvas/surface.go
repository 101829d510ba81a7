package canvas

import (
	"hash/maphash"
	"image"
	"image/draw"
	"slices"
	"strconv"
)

// Surface holds the pixels behind a window's cells, for terminals that show images. A cell shows
// either pixels or a glyph, whichever was drawn last, so text and dialogs need no special care. One
// surface serves every frame, and remembers the latest tiles so that unchanged ones are not copied.
type Surface struct {
	cellSize image.Point // in pixels
	pixels   *image.RGBA
	// columns and rows map a pixel's x and y to those of its cell.
	columns, rows []int
	seed          maphash.Seed
	tileImages    map[uint64]*image.RGBA // by the hash of their pixels
}

// NewSurface returns a surface for cells of the given size in pixels.
func NewSurface(cellSize image.Point) *Surface {
	return &Surface{cellSize: cellSize, pixels: new(image.RGBA), seed: maphash.MakeSeed()}
}

func (s *Surface) convertToPixels(cells image.Rectangle) image.Rectangle {
	size := s.cellSize
	return image.Rect(cells.Min.X*size.X, cells.Min.Y*size.Y, cells.Max.X*size.X, cells.Max.Y*size.Y)
}

func (s *Surface) resize(cells image.Rectangle) {
	bounds := s.convertToPixels(cells)
	if s.pixels.Rect == bounds {
		return
	}
	s.pixels = image.NewRGBA(bounds)
	s.columns = make([]int, bounds.Dx())
	s.rows = make([]int, bounds.Dy())
	for x := range s.columns {
		s.columns[x] = x / s.cellSize.X
	}
	for y := range s.rows {
		s.rows[y] = y / s.cellSize.Y
	}
}

// selectRow returns the bytes of one row of a rectangle of pixels.
func (s *Surface) selectRow(bounds image.Rectangle, y int) []byte {
	return s.pixels.Pix[s.pixels.PixOffset(bounds.Min.X, y):s.pixels.PixOffset(bounds.Max.X, y)]
}

// clearCell makes a cell transparent. Cells are cleared when first used, because most never are.
func (s *Surface) clearCell(x, y int) {
	bounds := s.convertToPixels(image.Rect(x, y, x+1, y+1))
	for row := bounds.Min.Y; row < bounds.Max.Y; row++ {
		clear(s.selectRow(bounds, row))
	}
}

// WithSurface returns a whole window's canvas that draws graphics in pixels. surface may be nil.
func (c Canvas) WithSurface(surface *Surface) Canvas {
	if surface != nil {
		surface.resize(c.Bounds())
	}
	c.surface = surface
	return c
}

// WithoutGraphics returns the same part of the window, drawn in glyphs.
func (c Canvas) WithoutGraphics() Canvas { return c.WithSurface(nil) }

// HasGraphics reports whether graphics are drawn in pixels, rather than in glyphs.
func (c Canvas) HasGraphics() bool { return c.surface != nil }

// Tile is a rectangle of cells, as an image.
type Tile struct {
	Image  *image.RGBA       // is never changed
	Key    string            // is equal for tiles with equal pixels
	Bounds image.Rectangle   // in cells
	Clips  []image.Rectangle // the parts of Bounds to show, which leave out all text
	IsNew  bool              // the previous frame had no tile with these pixels
}

// tileGridSize is the number of tiles across and down a window. Encoding an image is slow, and a
// small change then costs only the tiles that it touches.
const tileGridSize = 10

// ListTiles returns the pixels of a whole window's canvas.
func (c Canvas) ListTiles() []Tile {
	if c.surface == nil {
		return nil
	}
	var tiles []Tile
	previous := c.surface.tileImages
	c.surface.tileImages = map[uint64]*image.RGBA{}
	for row := range tileGridSize {
		for column := range tileGridSize {
			area := image.Rect(
				column*c.W/tileGridSize, row*c.H/tileGridSize, (column+1)*c.W/tileGridSize, (row+1)*c.H/tileGridSize,
			)
			if bounds := c.findPaintedBounds(area); !bounds.Empty() {
				tiles = append(tiles, c.newTile(bounds, previous))
			}
		}
	}
	return tiles
}

// findPaintedBounds returns the smallest rectangle around the cells of area that show pixels.
func (c Canvas) findPaintedBounds(area image.Rectangle) image.Rectangle {
	var bounds image.Rectangle
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c.findCell(x, y).isPainted {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func (c Canvas) newTile(bounds image.Rectangle, previous map[uint64]*image.RGBA) Tile {
	s := c.surface
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if !c.findCell(x, y).isPainted {
				s.clearCell(x, y)
			}
		}
	}
	area := s.convertToPixels(bounds)
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	maphash.WriteComparable(&hash, area.Size())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		hash.Write(s.selectRow(area, y))
	}
	sum := hash.Sum64()
	pixels := previous[sum]
	if pixels == nil {
		pixels = image.NewRGBA(image.Rectangle{Max: area.Size()})
		draw.Draw(pixels, pixels.Rect, s.pixels, area.Min, draw.Src)
	}
	s.tileImages[sum] = pixels
	return Tile{
		Image: pixels, Key: strconv.FormatUint(sum, 16), Bounds: bounds, Clips: c.listClips(bounds),
		IsNew: previous[sum] == nil,
	}
}

// listClips covers the painted cells of bounds with rectangles that hold no text. It splits each row
// into runs, and merges a run with an equal one above it.
func (c Canvas) listClips(bounds image.Rectangle) []image.Rectangle {
	isCoverable := func(x, y int) bool {
		return x < bounds.Max.X && c.findCell(x, y).glyph == ' ' && !c.findCell(x, y).Reverse
	}
	var clips []image.Rectangle
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			run := image.Rect(x, y, x, y+1)
			for isCoverable(x, y) {
				x++
			}
			run.Max.X = x
			above := slices.IndexFunc(clips, func(clip image.Rectangle) bool {
				return clip.Min.X == run.Min.X && clip.Max == image.Pt(run.Max.X, y)
			})
			if above >= 0 {
				clips[above].Max.Y++
			} else if !run.Empty() {
				clips = append(clips, run)
			}
		}
	}
	return slices.DeleteFunc(clips, func(clip image.Rectangle) bool { return c.findPaintedBounds(clip).Empty() })
}
