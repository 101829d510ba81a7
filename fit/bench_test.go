package fit_test

import (
	"testing"

	"overlook/fit"
)

func BenchmarkFit(b *testing.B) {
	for _, name := range []string{"exp1.csv", "exp3.csv", "ternary.csv", "guesser.csv", "large.csv"} {
		data := readFixture(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mustFit(b, data, fit.Options{Spec: defaultSpec, OmitIndividuals: true})
			}
		})
	}
}

func BenchmarkCompare(b *testing.B) {
	data := readFixture(b, "exp3.csv")
	for b.Loop() {
		if _, err := fit.Compare(b.Context(), data, fit.Options{}, nil); err != nil {
			b.Fatal(err)
		}
	}
}
