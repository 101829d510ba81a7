package ica

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"overlook/assets"
	"overlook/model/compute"
	"overlook/model/display"
)

func TestJADEUnmixesKnownSources(t *testing.T) {
	const dimension, sampleCount = 4, 50_000
	rng := compute.Seed(1).Rand()
	random := mat.NewDense(dimension, dimension, nil)
	random.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, random)
	var qr mat.QR
	var mixing mat.Dense
	qr.Factorize(random)
	qr.QTo(&mixing)
	var samples []float32
	for range sampleCount {
		// Uniform, binary, exponential and Laplace, each with unit variance.
		sources := []float64{
			math.Sqrt(12) * (rng.Float64() - 0.5),
			float64(2*rng.IntN(2) - 1),
			rng.ExpFloat64() - 1,
			(rng.ExpFloat64() - rng.ExpFloat64()) / math.Sqrt2,
		}
		for d := range dimension {
			samples = append(samples, float32(mat.Dot(mixing.RowView(d), mat.NewVecDense(dimension, sources))))
		}
	}
	rotation, err := JADE(t.Context(), samples, dimension)
	if err != nil {
		t.Fatal(err)
	}
	var product mat.Dense
	product.Mul(rotation, &mixing)
	for d := range dimension {
		if row := product.RawRowView(d); max(slices.Max(row), -slices.Min(row)) < 0.995 {
			t.Errorf("row %d of rotation·mixing is %.3f, expected a unit coordinate vector", d, row)
		}
	}
}

func newNoiseImage(sideLength int) display.Image {
	img := display.NewImage(sideLength, sideLength)
	rng := compute.Seed(2).Rand()
	for i := range img.Pix {
		img.Pix[i] = rng.Float32()
	}
	return img
}

func TestWhiteningMatchesFullEigendecomposition(t *testing.T) {
	const sampleCount, dimension, componentCount = 20_000, 40, 3
	values := make([]float32, sampleCount*dimension)
	rng := compute.Seed(1).Rand()
	for i := 1; i < len(values); i++ {
		values[i] = 0.9*values[i-1] + float32(rng.NormFloat64())
	}
	whitened, err := newSliceSource(values, dimension).whiten(t.Context(), componentCount, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	covariance, _ := newSliceSource(values, dimension).computeSecondMoments(t.Context(), nil)
	var eigen mat.EigenSym
	eigen.Factorize(covariance, false)
	expected := floats.Sum(eigen.RawValues()[dimension-componentCount:])
	if math.Abs(whitened.variance/expected-1) > 1e-4 {
		t.Errorf("retained variance is %g, expected %g", whitened.variance, expected)
	}
	whitenedCovariance, _ := newSliceSource(whitened.samples, componentCount).computeSecondMoments(t.Context(), nil)
	if !mat.EqualApprox(whitenedCovariance, mat.NewDiagDense(componentCount, []float64{1, 1, 1}), 1e-4) {
		t.Errorf("whitened covariance is %v, expected the identity", mat.Formatted(whitenedCovariance))
	}
}

func TestLearnRejectsUniformImages(t *testing.T) {
	_, err := Learn(t.Context(), []display.Image{display.NewImage(30, 30)}, 100, 1, nil)
	if !errors.Is(err, errRankDeficient) {
		t.Errorf("error is %v, expected %v", err, errRankDeficient)
	}
}

// The embedded basis is a file of format version 1, which must stay readable.
func TestBasisFileRoundTrip(t *testing.T) {
	basis, err := ReadBasis(bytes.NewReader(assets.Basis))
	if err != nil {
		t.Fatal(err)
	}
	var encoded bytes.Buffer
	err = WriteBasis(&encoded, basis)
	if err != nil || !bytes.Equal(encoded.Bytes(), assets.Basis) {
		t.Errorf("WriteBasis output differs from the file that was read (error: %v)", err)
	}
}

const version1Prefix = `{"format":"overlook-basis","version":1,"filters":`

// invalidBasisFiles maps a file's content to a substring of its expected error.
var invalidBasisFiles = map[string]string{
	``:                               "not a basis",
	`{"format":"other","version":1}`: "not a basis",
	string(assets.Basis[:5000]):      "damaged",

	`{"format":"overlook-basis","version":2,"filters":"new"}`: "update overlook",

	version1Prefix + `[[1]]}`:                                     "has 1 filters, expected 27",
	version1Prefix + `[` + strings.Repeat("[1,-1],", 26) + `[]]}`: "filter 1: weight count is 2",
}

func TestReadBasisRejectsInvalidFiles(t *testing.T) {
	for text, expected := range invalidBasisFiles {
		_, err := ReadBasis(strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.40s: error is %v, expected it to contain %q", text, err, expected)
		}
	}
}

func FuzzReadBasis(f *testing.F) {
	for text := range invalidBasisFiles {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		basis, err := ReadBasis(strings.NewReader(text))
		if (basis == nil) == (err == nil) {
			t.Errorf("has basis: %v, error: %v; expected exactly one of them", basis != nil, err)
		}
	})
}

func BenchmarkLearn(b *testing.B) {
	images := []display.Image{newNoiseImage(400)}
	for b.Loop() {
		_, err := Learn(b.Context(), images, 50_000, 1, nil)
		if err != nil {
			b.Fatal(err)
		}
	}
}
