package files

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"strconv"
	"strings"

	"overlook/sim/search"
)

// Box is a rectangle in the pixels of an upright image at full resolution. The zero value means no box.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// NewBox returns the box that covers bounds.
func NewBox(bounds image.Rectangle) Box {
	return Box{X: bounds.Min.X, Y: bounds.Min.Y, Width: bounds.Dx(), Height: bounds.Dy()}
}

// ParseBox reads X,Y,WIDTH,HEIGHT.
func ParseBox(text string) (Box, error) {
	errSyntax := errors.New("expected X,Y,WIDTH,HEIGHT: four integers, in pixels from the top left corner")
	var values [4]int
	fields := strings.Split(text, ",")
	if len(fields) != len(values) {
		return Box{}, errSyntax
	}
	for i, field := range fields {
		value, err := strconv.ParseInt(strings.TrimSpace(field), 10, 32)
		if err != nil {
			return Box{}, errSyntax
		}
		values[i] = int(value)
	}
	box := Box{X: values[0], Y: values[1], Width: values[2], Height: values[3]}
	switch {
	case box.X < 0 || box.Y < 0:
		return Box{}, errors.New("the coordinates X and Y must not be negative")
	case box.Width < 1 || box.Height < 1:
		return Box{}, errors.New("WIDTH and HEIGHT must be positive")
	}
	return box, nil
}

// String returns the text that ParseBox reads.
func (b Box) String() string { return fmt.Sprintf("%d,%d,%d,%d", b.X, b.Y, b.Width, b.Height) }

// Bounds returns the box as a rectangle.
func (b Box) Bounds() image.Rectangle { return image.Rect(b.X, b.Y, b.X+b.Width, b.Y+b.Height) }

// Target is a validated target of a search in an image.
type Target struct {
	Path string `json:"file"` // of the image that contains Box
	Box
	// IsInSearchedImage is false for a target from another file, whose position in the searched image is unknown.
	IsInSearchedImage bool               `json:"-"`
	Scaled            search.ImageTarget `json:"-"`
}

// MinBoxSide returns the minimum width and height of a target's box, in pixels at full resolution.
func (l LoadedImage) MinBoxSide() int { return int(math.Ceil(search.MinTargetSide * l.Factor)) }

// SelectTarget returns the target within box, for a search of the same image. path is the image's file.
func (l LoadedImage) SelectTarget(path string, box Box) (*Target, error) {
	if !box.Bounds().In(image.Rectangle{Max: l.OriginalSize}) {
		return nil, fmt.Errorf("the target box %v extends beyond %s, which has %d × %d pixels",
			box, path, l.OriginalSize.X, l.OriginalSize.Y)
	}
	if min(box.Width, box.Height) < l.MinBoxSide() {
		return nil, fmt.Errorf("the target box %v is too small for %s: expected a width and height of at least %d",
			box, path, l.MinBoxSide())
	}
	scalePoint := func(pixel image.Point) image.Point {
		return image.Pt(scaleCoordinate(pixel.X, l.Factor), scaleCoordinate(pixel.Y, l.Factor))
	}
	scaledBox := image.Rectangle{Min: scalePoint(box.Bounds().Min), Max: scalePoint(box.Bounds().Max)}
	scaled := search.ImageTarget{Image: l.Image, Box: scaledBox}
	return &Target{Path: path, Box: box, IsInSearchedImage: true, Scaled: scaled}, nil
}

// LoadTarget returns the target within box of the image at path, or that whole image for the zero Box. The image is
// scaled by factor, or further if its longer side would exceed MaxImageSize.
func LoadTarget(ctx context.Context, path string, box Box, factor float64) (*Target, error) {
	computeFactor := func(longerSide int) float64 { return max(factor, LimitLongerSide(MaxImageSize)(longerSide)) }
	loaded, err := LoadImage(ctx, path, computeFactor)
	if err != nil {
		return nil, err
	}
	if box == (Box{}) {
		box = NewBox(image.Rectangle{Max: loaded.OriginalSize})
	}
	target, err := loaded.SelectTarget(path, box)
	if err != nil {
		return nil, err
	}
	target.IsInSearchedImage = false
	return target, nil
}

// ResolveTarget returns the target for a search of l, whose file is path. The target is within box of the file
// targetPath or, if that is empty, of l. Without either box or targetPath, the result is nil.
func (l LoadedImage) ResolveTarget(ctx context.Context, path, targetPath string, box Box) (*Target, error) {
	hasBox := box != Box{}
	switch {
	case targetPath == "" && !hasBox:
		return nil, nil
	case hasBox && (targetPath == "" || isSameFile(path, targetPath)):
		return l.SelectTarget(path, box)
	}
	target, err := LoadTarget(ctx, targetPath, box, l.Factor)
	if err != nil {
		return nil, err
	}
	if target.Width > l.OriginalSize.X || target.Height > l.OriginalSize.Y {
		return nil, fmt.Errorf("the target has %d × %d pixels, and does not fit into the %d × %d of %s",
			target.Width, target.Height, l.OriginalSize.X, l.OriginalSize.Y, path)
	}
	return target, nil
}

func isSameFile(path, otherPath string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(otherPath)
	return err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}

// HasPosition reports whether there is a target, and it lies in the searched image. t may be nil.
func (t *Target) HasPosition() bool { return t != nil && t.IsInSearchedImage }

// Contains reports whether a pixel of the searched image, at full resolution, is known to be on the target.
func (t *Target) Contains(pixel image.Point) bool { return t.HasPosition() && pixel.In(t.Bounds()) }

// ToScaled returns the target as the model takes it, or the zero value if t is nil.
func (t *Target) ToScaled() search.ImageTarget {
	if t == nil {
		return search.ImageTarget{}
	}
	return t.Scaled
}

// LocateInScaledImage returns the box in the pixels of the scaled, searched image. It is empty without HasPosition.
func (t *Target) LocateInScaledImage() image.Rectangle {
	if !t.HasPosition() {
		return image.Rectangle{}
	}
	return t.Scaled.Box
}

// WithoutPixels returns a copy that does not keep the target's image in memory, or nil if t is nil.
func (t *Target) WithoutPixels() *Target {
	if t == nil {
		return nil
	}
	return &Target{Path: t.Path, Box: t.Box, IsInSearchedImage: t.IsInSearchedImage}
}
