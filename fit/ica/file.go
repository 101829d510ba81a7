package ica

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"overlook/model/feature"
)

const (
	formatName    = "overlook-basis"
	formatVersion = 1
	maxFileBytes  = 4 << 20
)

// basisFile is the JSON form of a basis. Each filter is in row-major order, with interleaved red, green and blue.
type basisFile struct {
	Format  string      `json:"format"`
	Version int         `json:"version"`
	Filters [][]float32 `json:"filters"`
}

// WriteBasis encodes a basis as JSON.
func WriteBasis(w io.Writer, basis *feature.Basis) error {
	f := basisFile{Format: formatName, Version: formatVersion}
	for i := range basis {
		f.Filters = append(f.Filters, basis[i][:])
	}
	return json.NewEncoder(w).Encode(f)
}

// ReadBasis decodes and validates a file that WriteBasis wrote.
func ReadBasis(r io.Reader) (*feature.Basis, error) {
	var f basisFile
	err := json.NewDecoder(io.LimitReader(r, maxFileBytes)).Decode(&f)
	switch {
	case f.Format == formatName && f.Version > formatVersion:
		return nil, fmt.Errorf("basis format version is %d, expected at most %d: update overlook",
			f.Version, formatVersion)
	case err != nil:
		return nil, fmt.Errorf("not a basis file, or its JSON is damaged: %w", err)
	case f.Format != formatName || f.Version < 1:
		return nil, errors.New("not a basis file: make one with `overlook basis`")
	}
	return feature.NewBasis(f.Filters)
}
