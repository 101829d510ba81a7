package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// listPaths returns a pointer to each path that is set.
func (d *Document) listPaths() []*string {
	var paths []*string
	if d.BasisPath != "" {
		paths = append(paths, &d.BasisPath)
	}
	if d.Image != nil {
		paths = append(paths, &d.Image.Path)
	}
	if d.Image != nil && d.Image.TargetPath != "" {
		paths = append(paths, &d.Image.TargetPath)
	}
	if d.Data != nil {
		for i := range d.Data.Paths {
			paths = append(paths, &d.Data.Paths[i])
		}
	}
	return paths
}

func (d *Document) convertPaths(convert func(path string) string) {
	for _, path := range d.listPaths() {
		*path = convert(*path)
	}
}

// CheckPaths returns an error if a file that the document refers to does not exist.
func (d Document) CheckPaths() error {
	for _, path := range d.listPaths() {
		if _, err := os.Stat(*path); errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("the workspace needs %s, which has been moved or deleted", *path)
		}
	}
	return nil
}

func resolvePath(directory, stored string) string {
	path := filepath.FromSlash(stored)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(directory, path)
}

// relativizePath is the inverse of resolvePath. An absolute path stays so if it lies outside the
// parent of directory, because the two are then unlikely to be moved together.
func relativizePath(directory, path string) string {
	absolutePath := findRealPath(path)
	relativePath, err := filepath.Rel(findRealPath(directory), absolutePath)
	isDistant := filepath.IsAbs(path) && strings.HasPrefix(filepath.ToSlash(relativePath), "../../")
	if err != nil || isDistant {
		return filepath.ToSlash(absolutePath)
	}
	return filepath.ToSlash(relativePath)
}

// findRealPath returns an absolute path, without symbolic links in its directory. The last element
// stays, because the name of a data file may identify a participant.
func findRealPath(path string) string {
	absolutePath, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	directory, err := filepath.EvalSymlinks(filepath.Dir(absolutePath))
	if err != nil {
		return absolutePath
	}
	return filepath.Join(directory, filepath.Base(absolutePath))
}
