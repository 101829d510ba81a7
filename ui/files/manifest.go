package files

import (
	"encoding/json/v2"
	"os"
	"path/filepath"
	"strings"
)

// ManifestName is the name of the file that lists the outputs in a directory.
const ManifestName = ".overlook-manifest.json"

const manifestVersion = 1

// Owner identifies the runs that may replace or remove an output.
type Owner struct {
	Command string `json:"command"`
	// Input is set by a command that has separate outputs per input file. See NewInputOwner.
	Input string `json:"input,omitempty"`
}

// NewInputOwner returns the owner of command's outputs for one input file. The input's path is stored relative
// to outputDirectory, so the owner is the same from any working directory and after both have moved together.
func NewInputOwner(command, inputPath, outputDirectory string) (Owner, error) {
	input, err := filepath.Abs(inputPath)
	if err != nil {
		return Owner{}, err
	}
	directory, err := filepath.Abs(outputDirectory)
	if err != nil {
		return Owner{}, err
	}
	if filepath.VolumeName(input) == filepath.VolumeName(directory) {
		input, err = filepath.Rel(directory, input)
	}
	return Owner{Command: command, Input: encodeName(filepath.ToSlash(input))}, err
}

func (o Owner) String() string { return strings.TrimSpace("overlook " + o.Command + " " + o.Input) }

// encodeName returns name as JSON stores it: with U+FFFD for each byte that is not valid UTF-8.
func encodeName(name string) string { return string([]rune(name)) }

// manifest records the outputs in one directory.
type manifest struct {
	Version int                      `json:"version"`
	Entries map[string]manifestEntry `json:"files"` // by encoded file name
}

type manifestEntry struct {
	Owner
	Hash string `json:"sha256"`
}

// readManifest returns the manifest of directory. The result is empty if there is none, or if it is invalid
// and p.Force is set.
func (p Policy) readManifest(directory string) (manifest, error) {
	empty := manifest{Version: manifestVersion, Entries: map[string]manifestEntry{}}
	path := filepath.Join(directory, ManifestName)
	exists, err := p.inspectTarget(path)
	if err != nil || !exists {
		return empty, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return empty, err
	}
	var parsed manifest
	err = json.Unmarshal(content, &parsed)
	if err == nil && parsed.isValid() {
		return parsed, nil
	}
	if p.Force {
		return empty, nil
	}
	return empty, &ConflictError{Path: path, Reason: InvalidManifest}
}

// isValid reports whether the version is known and every entry names a file directly in the directory.
func (m manifest) isValid() bool {
	for name := range m.Entries {
		if !filepath.IsLocal(name) || filepath.Base(name) != name {
			return false
		}
	}
	return m.Version == manifestVersion && m.Entries != nil
}
