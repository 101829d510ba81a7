package files

import (
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"math"
)

// jsonOptions give indented JSON with the semantics of encoding/json, in which NaN and ±Inf are null.
var jsonOptions = json.JoinOptions(
	jsonv1.DefaultOptionsV1(),
	jsontext.WithIndent("  "),
	json.WithMarshalers(json.MarshalToFunc(marshalFloat)),
)

func marshalFloat(encoder *jsontext.Encoder, value float64) error {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return encoder.WriteToken(jsontext.Null)
	}
	return encoder.WriteToken(jsontext.Float(value))
}

// NewJSONFile returns a file that holds value. A number that is not finite is written as null.
func NewJSONFile[T any](name string, value T) File {
	write := func(writer io.Writer) error {
		return json.MarshalEncode(jsontext.NewEncoder(writer, jsonOptions), value, jsonOptions)
	}
	return File{Name: name, Write: write}
}
