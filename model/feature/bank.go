package feature

import (
	"context"
	"image"
	"sync"

	"overlook/model/compute"
	"overlook/model/display"
)

// The dimensions of a basis.
const (
	FilterCount = 27
	PatchSize   = 21
	PatchLength = PatchSize * PatchSize * 3
)

// Responses holds each filter's response at every point. The point (x, y) is the pixel (2x, 2y).
type Responses struct {
	Width, Height int // in points
	Planes        [FilterCount][]float32
}

// NewResponses returns all-zero responses for width × height points.
func NewResponses(width, height int) Responses {
	responses := Responses{Width: width, Height: height}
	values := make([]float32, FilterCount*width*height)
	for i := range responses.Planes {
		responses.Planes[i] = values[i*width*height:][:width*height]
	}
	return responses
}

// halfSaturationEnergy is the squared response at which ComputeEnergy returns 0.5.
const halfSaturationEnergy = 4

// ComputeEnergy maps a response s to a feature in [0, 1]: s²/(s² + halfSaturationEnergy).
func ComputeEnergy(s float32) float32 { return s * s / (s*s + halfSaturationEnergy) }

// An image is split into polyphase components: one plane per color channel and parity of x and y.
// Filtering with stride 2 is then a sum of stride-1 correlations, computed by FFT on overlapping tiles.
const (
	parityCount   = 4 // combinations of even and odd x and y
	phaseCount    = 3 * parityCount
	validTileSize = tileSize - PatchSize/2 // points per side that circular wraparound does not affect
	// roundoffTolerance bounds the float32 error in the response to a uniform patch, which should be zero.
	roundoffTolerance = 1e-4
)

// FilterBank applies a basis. It is safe for concurrent use.
type FilterBank struct {
	Basis *Basis // must not be modified

	spectra   *[FilterCount]phaseSpectra // conjugated and scaled
	mutex     sync.Mutex
	itemCache map[itemKey]*[parityCount]ItemResponse // guarded by mutex
}

// NewFilterBank precomputes the spectra of the basis's filters.
func NewFilterBank(basis *Basis) *FilterBank {
	b := &FilterBank{
		Basis:     basis,
		spectra:   new([FilterCount]phaseSpectra),
		itemCache: map[itemKey]*[parityCount]ItemResponse{},
	}
	phases, scratch := new([phaseCount]tile), new(tile)
	for i := range basis {
		clear(phases[:])
		for index, weight := range &basis[i] {
			x, y := index/3%PatchSize, index/3/PatchSize
			phase := &phases[computePhaseIndex(x, y, index%3)]
			// Negating the indices of a real filter conjugates its spectrum.
			phase[negateIndex(y/2)].re[negateIndex(x/2)] = weight / (tileSize * tileSize)
		}
		b.spectra[i].transformPhases(phases, scratch)
	}
	return b
}

func computeParityIndex(x, y int) int { return y%2*2 + x%2 }

func computePhaseIndex(x, y, channel int) int { return computeParityIndex(x, y)*3 + channel }

// negateIndex returns −i modulo tileSize.
func negateIndex(i int) int { return -i & (tileSize - 1) }

// FilterImage applies every filter to img, in parallel. It pads img by replicating its edge pixels.
func (b *FilterBank) FilterImage(ctx context.Context, img display.Image) (Responses, error) {
	responses := NewResponses((img.Width+1)/2, (img.Height+1)/2)
	columnCount := (responses.Width + validTileSize - 1) / validTileSize
	rowCount := (responses.Height + validTileSize - 1) / validTileSize
	pairCount := (columnCount*rowCount + 1) / 2
	err := compute.ParallelForWithScratch(ctx, pairCount, nil, func(buffers *tileBuffers, pairIndex int) error {
		var origins [2]image.Point
		for i := range origins {
			tileIndex := 2*pairIndex + i
			origins[i] = image.Pt(tileIndex%columnCount, tileIndex/columnCount).Mul(validTileSize)
		}
		b.filterTilePair(buffers, img, origins, &responses)
		return nil
	})
	return responses, err
}
