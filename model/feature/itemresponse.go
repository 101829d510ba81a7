package feature

import (
	"image"
	"math"

	"overlook/model/display"
)

// An item's responses stay inside its cell, and depend only on the parity of its center's coordinates.
// A display's responses are therefore assembled from cached per-item responses.

// maxCachedItemCount bounds the cache's memory when a bar's angle changes continuously.
const maxCachedItemCount = 128

// minItemCoverage is the coverage from which a point counts as part of the item.
const minItemCoverage = 0.5

// ItemResponse holds the responses to one item.
type ItemResponse struct {
	Points []ResponseSample // the points with any nonzero response
	EnergySums
}

// ResponseSample holds the responses at one point. X and Y are relative to the item's center, rounded down to a point.
type ResponseSample struct {
	X, Y      int
	Responses [FilterCount]float32
}

// EnergySums holds the sufficient statistics for training: per-filter sums of ComputeEnergy.
type EnergySums struct {
	OnItem             [FilterCount]float64 // over the points with at least minItemCoverage
	ItemPointCount     float64              // the number of those points
	Positive, Negative [FilterCount]float64 // over all points, by the sign of the response
}

// Add accumulates the energy of one response of the filter at filterIndex.
func (s *EnergySums) Add(filterIndex int, response float32) {
	negative, positive := splitEnergy(response)
	s.Negative[filterIndex] += negative
	s.Positive[filterIndex] += positive
}

// AddAll accumulates the energies of responses of the filter at filterIndex.
func (s *EnergySums) AddAll(filterIndex int, responses []float32) {
	negativeSum, positiveSum := s.Negative[filterIndex], s.Positive[filterIndex]
	for _, response := range responses {
		negative, positive := splitEnergy(response)
		negativeSum += negative
		positiveSum += positive
	}
	s.Negative[filterIndex], s.Positive[filterIndex] = negativeSum, positiveSum
}

// splitEnergy returns the energy of response under its sign, and zero under the other. It masks bits, because a
// branch on the sign is unpredictable.
func splitEnergy(response float32) (negative, positive float64) {
	isNegativeMask := uint64(int32(math.Float32bits(response)) >> 31)
	energy := float64(ComputeEnergy(response))
	negative = math.Float64frombits(math.Float64bits(energy) & isNegativeMask)
	return negative, energy - negative
}

// itemKey holds everything that an item's responses depend on, except the parity.
type itemKey struct {
	appearance        display.Appearance
	hasGrayBackground bool
}

// FilterItem returns the responses to an item of d, and the point (x, y) to which their coordinates are relative.
func (b *FilterBank) FilterItem(d display.Display, item display.Item) (itemResponse *ItemResponse, x, y int) {
	key := itemKey{appearance: item.Appearance, hasGrayBackground: d.HasGrayBackground}
	center := d.LocateItem(item)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.itemCache[key] == nil {
		if len(b.itemCache) == maxCachedItemCount {
			clear(b.itemCache)
		}
		b.itemCache[key] = b.computeItemResponses(key)
	}
	return &b.itemCache[key][computeParityIndex(center.X, center.Y)], center.X / 2, center.Y / 2
}

// computeItemResponses filters an item at each parity of its center.
func (b *FilterBank) computeItemResponses(key itemKey) *[parityCount]ItemResponse {
	const pointsPerCell = display.CellSize / 2
	const supportRadius = display.ItemRadiusPixels + PatchSize/2
	d := display.Display{Layout: display.NewGrid(2, 2), HasGrayBackground: key.hasGrayBackground}
	byParity := new([parityCount]ItemResponse)
	for parity := range byParity {
		cell := d.Layout.ComputeCell(parity)
		item := display.Item{Appearance: key.appearance, Cell: cell, DX: cell.Column - 1, DY: cell.Row - 1}
		d.Items = append(d.Items, item)
	}
	responses := NewResponses(2*pointsPerCell, 2*pointsPerCell)
	b.filterTilePair(new(tileBuffers), d.Rasterize(), [2]image.Point{{}, {Y: validTileSize}}, &responses)
	for parity, item := range d.Items {
		itemResponse := &byParity[parity]
		center := d.LocateItem(item)
		for index := range pointsPerCell * pointsPerCell {
			x := item.Column*pointsPerCell + index%pointsPerCell
			y := item.Row*pointsPerCell + index/pointsPerCell
			dx, dy := 2*x-center.X, 2*y-center.Y
			if max(dx, -dx, dy, -dy) > supportRadius {
				continue // any response here is a rounding error, which jitter could move outside the cell
			}
			point := ResponseSample{X: x - center.X/2, Y: y - center.Y/2}
			isOnItem := item.Coverage(dx, dy) >= minItemCoverage
			for i, plane := range responses.Planes {
				point.Responses[i] = plane[y*responses.Width+x]
				itemResponse.Add(i, point.Responses[i])
				if isOnItem {
					itemResponse.OnItem[i] += float64(ComputeEnergy(point.Responses[i]))
				}
			}
			if isOnItem {
				itemResponse.ItemPointCount++
			}
			if point.Responses != [FilterCount]float32{} {
				itemResponse.Points = append(itemResponse.Points, point)
			}
		}
	}
	return byParity
}

// FilterDisplay returns the same responses as FilterImage on the rasterized display, from the per-item cache.
func (b *FilterBank) FilterDisplay(d display.Display) Responses {
	size := d.Layout.MeasureImage().Div(2)
	responses := NewResponses(size.X, size.Y)
	for _, item := range d.Items {
		itemResponse, x, y := b.FilterItem(d, item)
		for p := range itemResponse.Points {
			point := &itemResponse.Points[p]
			for i, response := range &point.Responses {
				responses.Planes[i][(y+point.Y)*size.X+x+point.X] = response
			}
		}
	}
	return responses
}
