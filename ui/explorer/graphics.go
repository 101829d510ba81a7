package explorer

import (
	"image"
	"time"

	tea "charm.land/bubbletea/v2"

	"overlook/ui/canvas"
)

// setImageSupport turns graphics on if the terminal shows real images. Bubble Tea's half-block
// fallback is not used, because glyphs that are drawn for the purpose look better.
func (m *Model) setImageSupport(support tea.ImageSupportMsg) {
	m.surface = nil
	m.limiter = frameLimiter{}
	if support.Protocol != tea.ImageProtocolHalfBlocks {
		m.surface = canvas.NewSurface(image.Pt(support.CellWidth, support.CellHeight))
	}
}

// listImages shows each tile once per clip. A tile keeps its key while its pixels stay the same, so
// that it is sent to the terminal only once.
func listImages(tiles []canvas.Tile) []tea.Image {
	var images []tea.Image
	for _, tile := range tiles {
		for _, clip := range tile.Clips {
			images = append(images, tea.Image{
				Image: tile.Image, Key: tile.Key, Fit: tea.FitStretch, Clip: &clip,
				X: tile.Bounds.Min.X, Y: tile.Bounds.Min.Y, Width: tile.Bounds.Dx(), Height: tile.Bounds.Dy(),
			})
		}
	}
	return images
}

// frameLimiter drops frames while the previous frame's images may still be on their way. Bubble Tea
// blocks the update loop while it encodes images, so without this a held key would queue frames.
type frameLimiter struct {
	view          tea.View  // the latest that was rendered
	nextFrameTime time.Time // the earliest time for another
	isHolding     bool      // view is out of date
}

// recordFrame reserves time for the new tiles of a frame.
func (l *frameLimiter) recordFrame(view tea.View, tiles []canvas.Tile) {
	// This is about twice what the sixel encoder takes, which leaves the terminal time to draw.
	const timePerPixel = 350 * time.Nanosecond
	pixelCount := 0
	for _, tile := range tiles {
		if tile.IsNew {
			pixelCount += tile.Image.Rect.Dx() * tile.Image.Rect.Dy()
		}
	}
	l.view = view
	l.nextFrameTime = time.Now().Add(time.Duration(pixelCount) * timePerPixel)
}

// limitFrameRate holds the latest view until the next frame is due, and schedules that frame.
func (m *Model) limitFrameRate() {
	delay := time.Until(m.limiter.nextFrameTime)
	m.limiter.isHolding = delay > 0
	if m.limiter.isHolding && !m.redrawJob.IsRunning() {
		m.workspace.Schedule(&m.redrawJob, delay, func() {})
	}
}
