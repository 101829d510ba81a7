package figure

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"overlook/model/display"
	"overlook/model/saliency"
	"overlook/sim/search"
	"overlook/ui/canvas"
	"overlook/ui/plot"
)

// newHeatPalette returns the color of each 8-bit saliency level.
func newHeatPalette() (palette [math.MaxUint8 + 1]color.RGBA) {
	for i := range palette {
		palette[i] = canvas.Inferno(float64(i) / math.MaxUint8).RGBA()
	}
	return palette
}

// BlendHeatmap composites heatmap, which has half the resolution, over source with an opacity from 0 to 1.
func BlendHeatmap(source display.Image, heatmap saliency.Map, opacity float32) *image.RGBA {
	palette := newHeatPalette()
	blendChannel := func(background float32, foreground uint8) uint8 {
		return uint8((1-opacity)*math.MaxUint8*background + opacity*float32(foreground))
	}
	result := image.NewRGBA(image.Rect(0, 0, source.Width, source.Height))
	for y := range source.Height {
		for x := range source.Width {
			background := source.RowSlice(x, y, 1)
			foreground := palette[int(math.MaxUint8*heatmap.Values[y/2*heatmap.Width+x/2])]
			result.SetRGBA(x, y, color.RGBA{
				R: blendChannel(background[0], foreground.R),
				G: blendChannel(background[1], foreground.G),
				B: blendChannel(background[2], foreground.B),
				A: math.MaxUint8,
			})
		}
	}
	return result
}

// colorHeatmap returns heatmap as an image, enlarged smoothly so that a viewer need not interpolate it.
func colorHeatmap(heatmap saliency.Map) image.Image {
	const minSide = 500
	levels := image.NewGray(image.Rect(0, 0, heatmap.Width, heatmap.Height))
	for i, value := range heatmap.Values {
		levels.Pix[i] = uint8(math.MaxUint8 * value)
	}
	zoom := max(1, minSide/max(heatmap.Width, heatmap.Height))
	enlarged := image.NewGray(image.Rect(0, 0, zoom*heatmap.Width, zoom*heatmap.Height))
	draw.BiLinear.Scale(enlarged, enlarged.Rect, levels, levels.Rect, draw.Src, nil)
	var palette color.Palette
	for _, heatColor := range newHeatPalette() {
		palette = append(palette, heatColor)
	}
	return &image.Paletted{Pix: enlarged.Pix, Stride: enlarged.Stride, Rect: enlarged.Rect, Palette: palette}
}

// newCirclePolygon returns a polygon with corners on a circle, at angles in degrees clockwise from up.
func newCirclePolygon(center image.Point, radius float64, angles ...float64) plot.Polygon {
	var polygon plot.Polygon
	for _, angle := range angles {
		sin, cos := math.Sincos(angle * math.Pi / 180)
		polygon.X = append(polygon.X, float64(center.X)+radius*sin)
		polygon.Y = append(polygon.Y, float64(center.Y)-radius*cos)
	}
	return polygon
}

// listItemPolygons returns the outline of an item, with the sizes of display.Appearance.Coverage.
func listItemPolygons(appearance display.Appearance, center image.Point) []plot.Polygon {
	const barRadius, barCornerAngle, circleRadius, diamondRadius, circleCornerCount = 10.3, 14, 8, 10.2, 36
	newBar := func(angle float64) plot.Polygon {
		return newCirclePolygon(center, barRadius,
			angle-barCornerAngle, angle+barCornerAngle, angle+180-barCornerAngle, angle+180+barCornerAngle)
	}
	switch appearance.Shape {
	case display.Circle:
		angles := make([]float64, circleCornerCount)
		for i := range angles {
			angles[i] = 360 * float64(i) / circleCornerCount
		}
		return []plot.Polygon{newCirclePolygon(center, circleRadius, angles...)}
	case display.Diamond:
		return []plot.Polygon{newCirclePolygon(center, diamondRadius, 0, 90, 180, 270)}
	case display.Cross:
		return []plot.Polygon{newBar(0), newBar(90)}
	default:
		return []plot.Polygon{newBar(appearance.Angle)}
	}
}

func newDisplayPicture(d display.Display) plot.Picture {
	const labelOffset = display.ItemRadiusPixels + 2
	picture := plot.Picture{Title: "Display", Size: d.Layout.MeasureImage(), Background: color.White}
	if d.HasGrayBackground {
		picture.Background = display.NewGray(display.BackgroundGrayLevel)
	}
	for _, item := range d.Items {
		center := d.LocateItem(item)
		for _, polygon := range listItemPolygons(item.Appearance, center) {
			polygon.Color = item.Color
			picture.Polygons = append(picture.Polygons, polygon)
		}
		if item.Role != display.Distractor {
			label := plot.Label{Position: center.Sub(image.Pt(0, labelOffset)), Text: item.Role.String()}
			picture.Labels = append(picture.Labels, label)
		}
	}
	return picture
}

// NewTrialSlide shows a display beside its heatmap, with the scanpath up to the target.
func NewTrialSlide(trial search.Trial, heatmap saliency.Map, caption string) plot.Slide {
	displayPicture := newDisplayPicture(trial.Display)
	heatmapPicture := plot.Picture{
		Title: "Saliency and fixations", Size: displayPicture.Size, Raster: colorHeatmap(heatmap),
	}
	for _, fixation := range trial.Fixations[:min(trial.TargetRank(), len(trial.Fixations))] {
		heatmapPicture.Scanpath = append(heatmapPicture.Scanpath, fixation.Pixel)
	}
	return plot.NewPictureSlide("display", caption, "simulated observer", displayPicture, heatmapPicture)
}

// NewImageSlide shows a photograph with its scanpath and the target's box, beside its heatmap.
func NewImageSlide(
	source display.Image, heatmap saliency.Map, scanpath []image.Point, targetBox image.Rectangle, caption string,
) plot.Slide {
	size := image.Pt(source.Width, source.Height)
	return plot.NewPictureSlide("image", caption, "simulated fixations",
		plot.Picture{
			Title: "Fixations", Size: size, Raster: BlendHeatmap(source, heatmap, 0),
			Scanpath: scanpath, Box: targetBox,
		},
		plot.Picture{Title: "Saliency", Size: size, Raster: colorHeatmap(heatmap), Box: targetBox},
	)
}
