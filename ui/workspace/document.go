package workspace

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"overlook/ui/flagset"
)

// The workspace file's format.
const (
	DocumentFileName = "workspace.json"
	documentFormat   = "overlook-workspace"
	documentVersion  = 1
	maxDocumentBytes = 1 << 20
)

// Document is the content of a workspace file. Its options are lists of command-line arguments, so
// that the flag tables both write and validate them. In the file, a relative path starts at the file's
// directory and has forward slashes; in memory, it is usable from the working directory.
type Document struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Screen  string `json:"screen"`

	SceneArgs []string     `json:"scene"` // of flagset.Scene, without the basis
	TrialArgs []string     `json:"trial"` // of flagset.Trial
	BasisPath string       `json:"basis,omitempty"`
	Pin       *PinnedScene `json:"pin,omitempty"`
	ModelArgs []string     `json:"model"` // of flagset.Fit

	// Source names a built-in simulation. It is empty if Data is fitted.
	Source  string          `json:"source,omitempty"`
	Data    *DataReference  `json:"data,omitempty"`
	Image   *ImageReference `json:"image,omitempty"`
	Sliders []SliderValue   `json:"sliders,omitempty"`
}

// PinnedScene holds what reproduces a Pin.
type PinnedScene struct {
	SceneArgs []string `json:"scene"` // of flagset.Scene, without the basis
	Ratio     float64  `json:"ratio"`
}

// DataReference says how to read the user's judgments.
type DataReference struct {
	Paths       []string `json:"paths"`
	ReadingArgs []string `json:"reading"` // of flagset.Reading
	// Digest is that of the counts that were read, or empty if a question was still open.
	Digest string `json:"digest,omitempty"`
}

// ImageReference names the user's image, and says how it is searched.
type ImageReference struct {
	Path       string   `json:"path"`
	TargetPath string   `json:"target_image,omitempty"`
	SearchArgs []string `json:"search"` // of flagset.Image, without the target image
}

// SliderValue is the position of a slider that belongs to one screen.
type SliderValue struct {
	Screen string  `json:"screen"`
	Name   string  `json:"name"`
	Value  float64 `json:"value"`
}

// FindDocument returns the workspace file that path names, and reports whether it names one. That is
// a file with the extension .json, or a directory that holds DocumentFileName.
func FindDocument(path string) (documentPath string, isDocument bool) {
	inside := filepath.Join(path, DocumentFileName)
	if _, err := os.Stat(inside); err == nil {
		return inside, true
	}
	return path, strings.EqualFold(filepath.Ext(path), ".json")
}

// ReadDocument reads and validates a workspace file. It does not open the files that this refers to.
func ReadDocument(path string) (Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return Document{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxDocumentBytes+1))
	if err != nil {
		return Document{}, err
	}
	document, err := parseDocument(content)
	if err != nil {
		return Document{}, fmt.Errorf("%s: %w", path, err)
	}
	// A stored path may start with "..", which is relative to where the file really is.
	realPath, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Document{}, err
	}
	document.convertPaths(func(stored string) string { return resolvePath(filepath.Dir(realPath), stored) })
	return document, nil
}

func parseDocument(content []byte) (Document, error) {
	if len(content) > maxDocumentBytes {
		return Document{}, fmt.Errorf("the file exceeds the limit of %d MB for a workspace", maxDocumentBytes>>20)
	}
	content = bytes.TrimPrefix(content, []byte("\ufeff")) // some editors add a byte order mark
	// The header is decoded first, because a later version may give other members other types.
	var header struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	err := json.Unmarshal(content, &header)
	switch {
	case err != nil:
		return Document{}, describeDecodingError(content, err)
	case header.Format != documentFormat || header.Version < 1:
		return Document{}, fmt.Errorf("not a workspace file: expected the format %q with a version", documentFormat)
	case header.Version > documentVersion:
		return Document{}, fmt.Errorf(
			"the workspace has version %d, and this overlook reads up to version %d: update it",
			header.Version, documentVersion)
	}
	var document Document
	err = json.Unmarshal(content, &document, json.RejectUnknownMembers(true))
	if err != nil {
		return Document{}, describeDecodingError(content, err)
	}
	if err := document.validate(); err != nil {
		return Document{}, fmt.Errorf("the workspace is damaged: %w", err)
	}
	return document, nil
}

// describeDecodingError names the line of content at which decoding failed.
func describeDecodingError(content []byte, err error) error {
	var offset int64
	cause := err.Error()
	if semantic, isSemantic := errors.AsType[*json.SemanticError](err); isSemantic {
		offset = semantic.ByteOffset
		cause = fmt.Sprintf("unexpected member or value at %q", semantic.JSONPointer)
	} else if syntactic, isSyntactic := errors.AsType[*jsontext.SyntacticError](err); isSyntactic {
		offset = syntactic.ByteOffset
		cause = fmt.Sprint(syntactic.Err)
	}
	lineNumber := 1 + bytes.Count(content[:min(int(offset), len(content))], []byte("\n"))
	return fmt.Errorf("line %d: the workspace is damaged: %s", lineNumber, cause)
}

func (d Document) validate() error {
	_, isKnownSource := parseSource(d.Source)
	switch {
	case d.SceneArgs == nil:
		return errors.New(`it has no member "scene"`)
	case d.Source == "" && d.Data == nil:
		return errors.New(`it has neither "source" nor "data"`)
	case !isKnownSource:
		return fmt.Errorf("unknown source %q", d.Source)
	case d.Data != nil && len(d.Data.Paths) == 0:
		return errors.New(`"data" has no paths`)
	}
	var readingArgs, imageArgs, pinArgs []string
	if d.Pin != nil {
		pinArgs = d.Pin.SceneArgs
	}
	if d.Image != nil {
		imageArgs = d.Image.SearchArgs
	}
	if d.Data != nil {
		readingArgs = d.Data.ReadingArgs
	}
	return errors.Join(
		validateArgs("scene", flagset.Scene, d.SceneArgs),
		validateArgs("pin", flagset.Scene, pinArgs),
		validateArgs("trial", flagset.Trial, d.TrialArgs),
		validateArgs("model", flagset.Fit, d.ModelArgs),
		validateArgs("search", flagset.Image, imageArgs),
		validateArgs("reading", flagset.Reading, readingArgs),
	)
}

func validateArgs[T any](memberName string, table flagset.Table[T], args []string) error {
	_, operands, err := table.Parse(args)
	if err == nil && len(operands) > 0 {
		err = fmt.Errorf("unexpected argument %q", operands[0])
	}
	if err != nil {
		return fmt.Errorf("in %q: %w", memberName, err)
	}
	return nil
}
