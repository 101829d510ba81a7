package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 is the name of the default encoding.
const UTF8 = "utf-8"

// EncodingError reports an unknown encoding label.
type EncodingError struct{ Label string }

func (e *EncodingError) Error() string {
	return fmt.Sprintf("unknown encoding %q: expected a label such as utf-8, windows-1250 or shift_jis", e.Label)
}

// ValidateEncoding returns an *EncodingError unless label names an encoding.
func ValidateEncoding(label string) error {
	if textEncoding, _ := charset.Lookup(label); textEncoding == nil {
		return &EncodingError{Label: label}
	}
	return nil
}

// decoder converts an input to UTF-8. The charset package examines only 1,024 bytes, so it is given
// those from the first non-ASCII byte on; the ASCII text before that byte needs no conversion.
type decoder struct {
	source  *bufio.Reader
	decoded io.Reader // nil until the encoding is known
	name    string
}

func newDecoder(source *bufio.Reader, label string) (*decoder, error) {
	d := &decoder{source: source}
	if label == "" {
		return d, nil
	}
	textEncoding, name := charset.Lookup(label)
	if textEncoding == nil {
		return nil, &EncodingError{Label: label}
	}
	d.setEncoding(textEncoding, name)
	return d, nil
}

func (d *decoder) setEncoding(textEncoding encoding.Encoding, name string) {
	d.decoded = transform.NewReader(d.source, unicode.BOMOverride(textEncoding.NewDecoder()))
	d.name = name
}

func (d *decoder) Read(buffer []byte) (int, error) {
	const sampleLength = 1024
	if d.decoded != nil {
		return d.decoded.Read(buffer)
	}
	sample, err := d.source.Peek(sampleLength)
	if len(sample) == 0 || err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	asciiLength := slices.IndexFunc(sample, func(b byte) bool { return b >= utf8.RuneSelf })
	if asciiLength < 0 {
		asciiLength = len(sample)
	}
	if asciiLength > 0 {
		return d.source.Read(buffer[:min(len(buffer), asciiLength)])
	}
	// DetermineEncoding ignores a final multi-byte character, hence the line break.
	textEncoding, name, _ := charset.DetermineEncoding(slices.Concat(sample, []byte("\n")), "")
	d.setEncoding(textEncoding, name)
	return d.decoded.Read(buffer)
}
