// Package assets holds the data files that are embedded in the binary.
package assets

import _ "embed"

// Basis is the default ICA basis file. docs/models.md lists its source photographs and the command that generates it.
//
//go:embed basis.json
var Basis []byte
