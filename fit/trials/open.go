package trials

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"overlook/fit/table"
	"overlook/model/compute"
)

// noJudgmentsError marks a file that holds no table of judgments. Within a directory it is excluded.
type noJudgmentsError struct{ error }

func (e noJudgmentsError) Unwrap() error { return e.error }

// scanInputs scans the inputs in parallel, and excludes those without trials of their own.
func scanInputs(
	ctx context.Context, inputs []input, stdin io.Reader, options Options, audit *Audit,
) ([]*scannedFile, error) {
	files := make([]*scannedFile, len(inputs))
	failures := make([]error, len(inputs))
	err := compute.ParallelFor(ctx, len(inputs), nil, func(i int) error {
		files[i], failures[i] = scanInput(ctx, inputs[i], stdin, options)
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	var kept []*scannedFile
	var lastExclusion error
	originals := map[uint64]string{}
	for i, file := range files {
		path := inputs[i].path
		switch {
		case inputs[i].isFromDirectory && errors.As(failures[i], new(noJudgmentsError)):
			audit.excludeFile(path, NoJudgments)
			lastExclusion = failures[i]
		case failures[i] != nil:
			return nil, failures[i]
		case file.rowCount == 0 && len(file.skipped) == len(file.filters):
			audit.excludeFile(path, HeaderOnly)
			lastExclusion = newDataError(InsufficientData, file.location, "there is a header but no trials")
		case file.rowCount > 0 && originals[file.contentHash] != "":
			duplicate := ExcludedFile{Path: path, Reason: DuplicateFile, Original: originals[file.contentHash]}
			audit.ExcludedFiles = append(audit.ExcludedFiles, duplicate)
		default:
			originals[file.contentHash] = path
			kept = append(kept, file)
		}
	}
	if kept == nil {
		return nil, lastExclusion
	}
	return kept, nil
}

// openInput returns the content of path. A read from a pipe may block indefinitely, so it runs in
// its own goroutine, and cancellation does not wait for it.
func openInput(ctx context.Context, path string, stdin io.Reader) (io.ReadCloser, error) {
	if info, err := os.Stat(path); path != stdinPath && err == nil && info.Mode().IsRegular() {
		return os.Open(path)
	}
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		err := copyStream(writer, path, stdin)
		writer.CloseWithError(err)
	}()
	return reader, nil
}

func copyStream(target io.Writer, path string, stdin io.Reader) error {
	source := stdin
	if path != stdinPath {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source = file
	}
	_, err := io.Copy(target, source)
	return err
}

func scanInput(ctx context.Context, file input, stdin io.Reader, options Options) (*scannedFile, error) {
	content, err := openInput(ctx, file.path, stdin)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	location := file.getLocation()
	decoding := table.Options{Encoding: options.Encoding, Sheet: file.requestedSheet, ScoreHeader: options.scoreHeader}
	source, err := table.Open(ctx, content, decoding)
	if err != nil {
		return nil, convertOpenError(err, location, options)
	}
	location.Sheet = source.Sheet
	columns, err := resolveColumns(source, location, file.fields, options)
	if err != nil && (source.HeaderScore < table.PartialHeaderScore || isFreeText(source)) {
		return nil, noJudgmentsError{err}
	}
	if err != nil {
		return nil, err
	}
	scanned, err := scanRows(ctx, source, file, location, columns, options)
	if err != nil && source.Separator == ' ' && isFreeText(source) {
		return nil, noJudgmentsError{err}
	}
	return scanned, err
}

// isFreeText recognizes a codebook or notes, which may mention column names but have few numbers.
func isFreeText(source *table.Table) bool {
	var numericRowCount int
	for _, row := range source.Preview {
		if slices.ContainsFunc(row, table.IsNumeric) {
			numericRowCount++
		}
	}
	return 2*numericRowCount <= len(source.Preview)
}

func convertOpenError(err error, location Location, options Options) error {
	if sheetErr, isSheetError := errors.AsType[*table.SheetError](err); isSheetError && sheetErr.Requested == "" {
		sheets := sheetErr.Candidates
		ambiguity := newAmbiguityError(AmbiguousSheet, location, options,
			"several sheets hold trials: %s", quoteAll(sheets))
		if sheetErr.AreHidden {
			ambiguity.Message = "only hidden sheets have content: " + quoteAll(sheets)
		}
		for _, sheet := range sheets {
			ambiguity.addChoice("read "+quote(sheet), func(o *Options) { o.Sheets = []string{sheet} })
		}
		if len(sheets) > 1 {
			ambiguity.addChoice("read all of them", func(o *Options) { o.Sheets = sheets })
		}
		return ambiguity
	}
	located := fmt.Errorf("%s: %w", location, err)
	if errors.Is(err, table.ErrEmpty) || errors.As(err, new(*table.FormatError)) {
		return noJudgmentsError{located}
	}
	return located
}
