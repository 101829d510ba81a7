// Package golden compares test output with files under testdata/golden. Setting the environment
// variable OVERLOOK_UPDATE_GOLDEN rewrites the files instead.
package golden

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
)

// directory is absolute, because tests may change the working directory.
var directory, _ = filepath.Abs(filepath.Join("testdata", "golden"))

// Check fails the test unless actual equals the golden file with the given name.
func Check(t *testing.T, name, actual string) {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Skip("the golden files are for amd64: other processors round differently, which changes every later draw")
	}
	path := filepath.Join(directory, name+".golden")
	actual = abbreviateLines(actual)
	if os.Getenv("OVERLOOK_UPDATE_GOLDEN") != "" {
		if err := writeFile(path, actual); err != nil {
			t.Fatal(err)
		}
		return
	}
	expected, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if difference := describeDifference(actual, string(expected)); difference != "" {
		t.Errorf("%s: %s", name, difference)
	}
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}

// Hash returns a short digest, which stands in for content that is too long to review.
func Hash(content string) string {
	const byteCount = 6
	digest := sha256.Sum256([]byte(content))
	return fmt.Sprintf("%x", digest[:byteCount])
}

// abbreviateLines replaces the data of SVG paths, and the tail of any very long line, with a hash.
func abbreviateLines(text string) string {
	const maxLength, keptLength, keptPathLength = 3000, 200, 30
	var builder strings.Builder
	for line := range strings.Lines(text) {
		switch {
		case strings.HasPrefix(line, "<path d=") && len(line) > keptPathLength:
			fmt.Fprintf(&builder, "%s… %s\n", line[:keptPathLength], Hash(line))
		case len(line) > maxLength:
			fmt.Fprintf(&builder, "%s… %s\n", strings.ToValidUTF8(line[:keptLength], ""), Hash(line))
		default:
			builder.WriteString(line)
		}
	}
	return builder.String()
}

// describeDifference names the first line that differs. It returns "" for equal texts.
func describeDifference(actual, expected string) string {
	actualLines, expectedLines := strings.Split(actual, "\n"), strings.Split(expected, "\n")
	for i := range min(len(actualLines), len(expectedLines)) {
		if actualLines[i] != expectedLines[i] {
			return fmt.Sprintf("line %d differs\n  actual:   %s\n  expected: %s", i+1, actualLines[i], expectedLines[i])
		}
	}
	if len(actualLines) != len(expectedLines) {
		return fmt.Sprintf("got %d lines, expected %d", len(actualLines), len(expectedLines))
	}
	return ""
}

// CheckDirectory checks every file of outputDirectory that is not hidden, and the list of their
// names. A binary file is checked by its hash, and an HTML file without its inline figures.
func CheckDirectory(t *testing.T, name, outputDirectory string) {
	t.Helper()
	entries, err := os.ReadDir(outputDirectory)
	if err != nil {
		t.Fatal(err)
	}
	var listing strings.Builder
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		content, err := os.ReadFile(filepath.Join(outputDirectory, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		text := string(content)
		switch extension := filepath.Ext(entry.Name()); {
		case extension == ".html":
			text = inlineFigurePattern.ReplaceAllStringFunc(text, Hash)
		case !utf8.ValidString(text):
			text = Hash(text) + "\n"
		}
		Check(t, filepath.Join(name, entry.Name()), truncateLines(text))
		listing.WriteString(entry.Name() + "\n")
	}
	Check(t, filepath.Join(name, "listing"), listing.String())
}

var inlineFigurePattern = regexp.MustCompile(`(?s)<svg.*?</svg>`)

// truncateLines replaces all but the first lines of a long text with a hash.
func truncateLines(text string) string {
	const maxLineCount = 250
	lines := strings.SplitAfterN(text, "\n", maxLineCount+1)
	if len(lines) > maxLineCount {
		lines[maxLineCount] = "… " + Hash(lines[maxLineCount]) + "\n"
	}
	return strings.Join(lines, "")
}
