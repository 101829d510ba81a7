package trials

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"overlook/fit/table"
	"overlook/model/dataset"
	"overlook/model/plaintext"
)

// The cases whose messages name flags are tested in package cli.

const countHeader = "participant,condition,soa,probe_first,trials\n"

func readText(t testing.TB, text io.Reader, options Options) (dataset.Dataset, error) {
	data, _, err := Read(t.Context(), []string{stdinPath}, text, options)
	return data, err
}

// repeatingReader repeats a pattern.
type repeatingReader struct{ pattern string }

func (r repeatingReader) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(r.pattern, max(1, len(buffer)/len(r.pattern)))), nil
}

func generateRows(rowCount int, format string) io.Reader {
	text := []byte(countHeader)
	for i := range rowCount {
		text = fmt.Appendf(text, format, i)
	}
	return strings.NewReader(string(text))
}

func TestLimitsAreRejectedEvenInInfiniteInput(t *testing.T) {
	newInfiniteReader := func(prefix, pattern string) io.Reader {
		return io.MultiReader(strings.NewReader(prefix), repeatingReader{pattern})
	}
	cases := []struct {
		name     string
		input    io.Reader
		expected error
	}{
		{"infinite header", repeatingReader{"a"}, table.ErrLineTooLong},
		{"infinite cells", repeatingReader{"a,"}, table.ErrLineTooLong},
		{"infinite row", newInfiniteReader(countHeader, "1"), table.ErrLineTooLong},
		{"infinite quotation", newInfiniteReader(countHeader+`"`, "1\n"), table.ErrLineTooLong},
		{"SOAs", generateRows(2*MaxSOACount, "1,a,%d,8,10\n"), errTooManySOAs},
		{"series", generateRows(dataset.MaxSeriesCount+1, "%d,a,-50,8,10\n%[1]d,a,50,3,10\n"), errTooManySeries},
		{"conditions", generateRows(dataset.MaxConditionCount+1, "1,c%d,-50,8,10\n1,c%[1]d,50,3,10\n"),
			errTooManyConditions},
	}
	for _, c := range cases {
		_, err := readText(t, c.input, Options{})
		if !errors.Is(err, c.expected) {
			t.Errorf("%s: got %.200v, expected %v", c.name, err, c.expected)
		}
	}
}

func TestOversizedFileIsRejected(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.csv")
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, table.MaxByteCount+1); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Read(t.Context(), []string{path}, nil, Options{}); !errors.Is(err, table.ErrInputTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestCancellationStopsReading(t *testing.T) {
	const timeout = 50 * time.Millisecond
	blocked, writer := io.Pipe()
	defer writer.Close()
	infinite := io.MultiReader(strings.NewReader(countHeader), repeatingReader{"1,a,50,3,10\n"})
	for name, input := range map[string]io.Reader{"blocked": blocked, "infinite": infinite} {
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		_, _, err := Read(ctx, []string{stdinPath}, input, Options{})
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v, expected the context's error", name, err)
		}
	}
}

func TestCrossedConditionsHaveFactorsAndLevels(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "soa,response,posture (0 = crossed)\n-50,1,0\n50,0,0\n"
	if err := os.WriteFile("p1_left_cued.csv", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	options := Options{Conditions: []string{"posture"}, PathPattern: "{participant}_{hand}_{cue}.csv"}
	data, _, err := Read(t.Context(), []string{"."}, nil, options)
	if err != nil {
		t.Fatal(err)
	}
	actual := fmt.Sprint(data.Factors, data.Conditions[0].Levels, data.Conditions[0].Series[0].Participant)
	if expected := "[posture hand cue] [0 left cued]p1"; actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}

func TestConstantResponsesAreRejected(t *testing.T) {
	_, err := readText(t, strings.NewReader("soa,response\n-50,0\n50,0"), Options{})
	if dataErr, isDataError := errors.AsType[*DataError](err); !isDataError || dataErr.Cause != InsufficientData {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(countHeader + "1,a,-50,8,10\n#1,a,50,3,10\n" + countHeader + "Total,a,0,1,2")
	f.Add("soa;response;block\n-16,7;1;practice\n16,7;0;\"a\nb\"\n")
	f.Add("\"soa\" \"response\"\n\"1\" -50 1\n\"2\"  50 0")
	f.Add("-90 10 10\n90 0 10\n")
	f.Fuzz(func(t *testing.T, text string) {
		data, err := readText(t, strings.NewReader(text), Options{})
		if err != nil && strings.Contains(err.Error(), "internal error") {
			t.Fatal(err)
		}
		isInvalid := func(c dataset.Cell) bool { return c.TrialCount < 1 || c.Count(dataset.Remainder) < 0 }
		for _, series := range data.ListSeries() {
			if slices.ContainsFunc(series.Cells, isInvalid) ||
				plaintext.Sanitize(series.Participant) != series.Participant {
				t.Errorf("got %+v", series)
			}
		}
	})
}

func TestRealFilesGiveTheirCounts(t *testing.T) {
	directory := os.Getenv("OVERLOOK_REAL_DATA")
	if directory == "" {
		t.Skip("OVERLOOK_REAL_DATA is not set")
	}
	// Conditions may have other names, and another order.
	listContents := func(path string, options Options) []string {
		data, _, err := Read(t.Context(), []string{filepath.Join(directory, path)}, nil, options)
		if err != nil {
			t.Fatal(err)
		}
		var contents []string
		for _, condition := range data.Conditions {
			contents = append(contents, fmt.Sprint(data.Task, condition.Series))
		}
		return slices.Sorted(slices.Values(contents))
	}
	for path, options := range map[string]Options{
		"schettino-cue/trials.csv": {
			Conditions: []string{"MainConds"}, Response: "Resp", ProbeFirst: "2", FlipSOA: true,
		},
		"linares-av/trials": {ProbeFirst: "0"},
		"azanon-tactile/trials.xlsx": {
			Participant: "Subject", Conditions: []string{"Block type"}, SOA: "SOA", Response: "Response",
			ProbeFirst: "1", Where: []Match{{Column: "Trial type", Value: "1"}},
		},
		"notter-simultaneity/trials.xlsx": {
			Conditions: []string{"Category"}, SOA: "Offset", Response: "Simultaneity", Simultaneous: []string{"1"},
		},
	} {
		expected := listContents(filepath.Join(filepath.Dir(path), "counts.csv"), Options{})
		if !slices.Equal(listContents(path, options), expected) {
			t.Errorf("%s does not give its counts", path)
		}
		_, _, err := Read(t.Context(), []string{filepath.Join(directory, path)}, nil, Options{})
		if !errors.As(err, new(*AmbiguityError)) {
			t.Errorf("%s without options: got %v", path, err)
		}
	}
}

func BenchmarkMillionRows(b *testing.B) {
	text := []byte("subject,condition,trial,soa,response,rt\n")
	for i := range 1_000_000 {
		response := min(1, max(0, 4+i%5-i%11))
		text = fmt.Appendf(text, "p%d,c%d,%d,%d,%d,0.%d\n", i/10_000, i%2, i, i%11*20-100, response, i%997)
	}
	input := string(text)
	for b.Loop() {
		if _, err := readText(b, strings.NewReader(input), Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
