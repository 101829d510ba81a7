package cli

import (
	"encoding/csv"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// newBlurMatrix returns the matrix that convolves a column of size values with a Gaussian, with clamped edges.
func newBlurMatrix(size int) *mat.Dense {
	const sigma = 6
	const radius = 4 * sigma
	matrix := mat.NewDense(size, size, nil)
	for i := range size {
		for offset := -radius; offset <= radius; offset++ {
			j := min(max(i+offset, 0), size-1)
			matrix.Set(i, j, matrix.At(i, j)+math.Exp(-float64(offset*offset)/(2*sigma*sigma)))
		}
	}
	return matrix
}

// readFixations returns the OSIE fixations in map coordinates, by image name.
func readFixations(t *testing.T, path string) map[string][]image.Point {
	const pixelsPerMapCell = 4
	rows, err := csv.NewReader(strings.NewReader(readFile(t, path))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	fixations := map[string][]image.Point{}
	for _, row := range rows[1:] {
		x, _ := strconv.ParseFloat(row[3], 64)
		y, _ := strconv.ParseFloat(row[4], 64)
		name := strings.TrimSuffix(row[0], ".jpg")
		fixations[name] = append(fixations[name], image.Pt(int(x/pixelsPerMapCell), int(y/pixelsPerMapCell)))
	}
	return fixations
}

// computeAUC returns the mean percentile rank of the blurred map's values at fixations, among all of its values.
func computeAUC(saliencyMap *mat.Dense, fixations []image.Point) float64 {
	rowCount, columnCount := saliencyMap.Dims()
	var blurred mat.Dense
	blurred.Product(newBlurMatrix(rowCount), saliencyMap, newBlurMatrix(columnCount).T())
	sorted := slices.Sorted(slices.Values(blurred.RawMatrix().Data))
	var rankSum float64
	for _, fixation := range fixations {
		value := blurred.At(fixation.Y, fixation.X)
		lowerBound := sort.SearchFloat64s(sorted, value)
		upperBound := sort.SearchFloat64s(sorted, math.Nextafter(value, math.Inf(1)))
		rankSum += float64(lowerBound+upperBound) / 2
	}
	return rankSum / float64(len(sorted)*len(fixations))
}

func TestMapsPredictHumanFixations(t *testing.T) {
	dataDirectory := os.Getenv("OVERLOOK_REAL_DATA")
	if dataDirectory == "" {
		t.Skip("OVERLOOK_REAL_DATA is not set")
	}
	fixationsByImage := readFixations(t, filepath.Join(dataDirectory, "osie", "fixations.csv"))
	imageDirectory := filepath.Join(dataDirectory, "osie", "images")
	for method, minAUC := range map[string]float64{"aim": 0.79, "generic": 0.76} {
		outputDirectory := t.TempDir()
		mustRunCommand(t, "", "saliency --method "+method, "--out", outputDirectory, imageDirectory)
		var meanAUC float64
		for name, fixations := range fixationsByImage {
			saliencyMap := readNPY(t, filepath.Join(outputDirectory, name+".npy"))
			meanAUC += computeAUC(saliencyMap, fixations) / float64(len(fixationsByImage))
		}
		t.Logf("%s: AUC %.3f", method, meanAUC)
		if meanAUC < minAUC {
			t.Errorf("%s: AUC = %.3f, expected at least %g", method, meanAUC, minAUC)
		}
	}
}
