// Package files loads images and writes output files. It writes each file atomically, and replaces only files
// that it wrote, unless Policy.Force is set.
package files

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
)

// File is the name and the content of an output file.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// NewTextFile returns a file that holds line and a line feed.
func NewTextFile(name, line string) File {
	write := func(writer io.Writer) error {
		_, err := fmt.Fprintln(writer, line)
		return err
	}
	return File{Name: name, Write: write}
}

// CheckFile returns an error if WriteFile would reject path for any content.
func (p Policy) CheckFile(path string) error {
	_, err := p.inspectTarget(path)
	return err
}

// WriteFile writes file to the path file.Name. Unless p.Force is set, it returns a *ConflictError if that
// path exists with other content.
func (p Policy) WriteFile(ctx context.Context, file File) error {
	path := file.Name
	if err := p.CheckFile(path); err != nil {
		return err
	}
	directory, name := filepath.Split(path)
	staging, err := createStagingArea(directory)
	if err != nil {
		return wrapWriteError(path, err)
	}
	defer staging.remove()
	hash, err := staging.writeFile(ctx, File{Name: name, Write: file.Write})
	if err != nil {
		return err
	}
	exists, err := p.inspectTarget(path)
	if err != nil {
		return err
	}
	if exists && !p.Force && !hasHash(path, hash) {
		return &ConflictError{Path: path, Reason: DifferentContent}
	}
	return staging.publishFile(name)
}
