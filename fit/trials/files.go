package trials

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"overlook/fit/table"
	"overlook/model/plaintext"
)

const stdinPath = "-"

var tableExtensions = []string{".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm"}

// IsTablePath reports whether path has the extension of a file that Read takes from a directory.
func IsTablePath(path string) bool {
	return slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(path)))
}

// input is a file, or one sheet of it, that is to be read.
type input struct {
	path            string
	isFromDirectory bool
	requestedSheet  string
	fields          []pathField
}

func (i input) getLocation() Location {
	if i.path == stdinPath {
		return Location{File: "standard input"}
	}
	return Location{File: plaintext.Sanitize(i.path)}
}

// inputLister expands directories into files, and workbooks into the requested sheets.
type inputLister struct {
	ctx       context.Context
	options   Options
	pattern   pathPattern
	audit     *Audit
	inputs    []input
	isListed  map[string]bool // by resolved path
	byteCount int64
}

func listInputs(ctx context.Context, paths []string, options Options, audit *Audit) ([]input, error) {
	pattern, err := compilePathPattern(options.PathPattern)
	if err != nil {
		return nil, err
	}
	lister := inputLister{ctx: ctx, options: options, pattern: pattern, audit: audit, isListed: map[string]bool{}}
	for _, path := range paths {
		if err := lister.addPath(path); err != nil {
			return nil, err
		}
	}
	if lister.inputs == nil {
		return nil, lister.newNoInputError(paths)
	}
	return lister.inputs, nil
}

func (l *inputLister) addPath(path string) error {
	if path == stdinPath {
		if !l.isListed[path] {
			l.inputs = append(l.inputs, input{path: path, requestedSheet: cmp.Or(l.options.Sheets...)})
		}
		l.isListed[path] = true
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return l.addDirectory(path)
	}
	return l.addFile(input{path: path})
}

func (l *inputLister) addDirectory(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(relative string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", root, err)
		}
		path := filepath.Join(root, relative)
		name := entry.Name()
		switch {
		case relative == ".":
		case strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX":
			l.audit.excludeFile(path, HiddenFile)
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
		case IsTablePath(name):
			return l.addFile(input{path: path, isFromDirectory: true})
		default:
			l.audit.excludeFile(path, UnsupportedFile)
		}
		return l.ctx.Err()
	})
}

func (l *inputLister) addFile(file input) error {
	info, err := os.Stat(file.path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", file.path, fs.ErrNotExist)
	}
	if err != nil {
		return err
	}
	if resolved, err := filepath.EvalSymlinks(file.path); err == nil && info.Mode().IsRegular() {
		resolved = makeAbsolute(resolved)
		if l.isListed[resolved] {
			l.audit.excludeFile(file.path, RepeatedPath)
			return nil
		}
		l.isListed[resolved] = true
	}
	var isMatch bool
	file.fields, isMatch = l.pattern.matchPath(file.path)
	if !isMatch {
		l.audit.excludeFile(file.path, UnmatchedPath)
		return nil
	}
	l.byteCount += info.Size()
	if l.byteCount > table.MaxByteCount {
		return fmt.Errorf("%s: %w", file.path, table.ErrInputTooLarge)
	}
	sheets := []string{cmp.Or(l.options.Sheets...)}
	if len(l.options.Sheets) > 1 && strings.HasPrefix(strings.ToLower(filepath.Ext(file.path)), ".xls") {
		sheets = l.options.Sheets
	}
	for _, sheet := range sheets {
		file.requestedSheet = sheet
		l.inputs = append(l.inputs, file)
	}
	return l.ctx.Err()
}

func (l *inputLister) newNoInputError(paths []string) error {
	for _, file := range l.audit.ExcludedFiles {
		if file.Reason == UnmatchedPath {
			return newDataError(UnmatchedValue, input{path: file.Path}.getLocation(),
				"neither this path nor any other matches the pattern %s", quote(l.options.PathPattern))
		}
	}
	for _, file := range l.audit.ExcludedFiles {
		if format, isKnown := table.FindFormatByExtension(file.Path); isKnown && file.Reason == UnsupportedFile {
			return fmt.Errorf("%s: %w", file.Path, &table.FormatError{Format: format})
		}
	}
	return newDataError(InsufficientData, joinPaths(paths), "found no CSV, text or xlsx file")
}

func joinPaths(paths []string) Location {
	return input{path: plaintext.JoinTruncated(paths)}.getLocation()
}
