// Package trials interprets tables of temporal judgments: it finds the roles of the columns and the
// meaning of the responses, and sums the rows into a dataset. Where several interpretations fit the
// data, it returns an *AmbiguityError with the choices, and selects none.
package trials

import (
	"cmp"
	"context"
	"io"

	"overlook/model/dataset"
)

// Read reads files, directories and, for the path "-", stdin. Besides I/O errors and those of
// package table, it returns an *AmbiguityError, a *DataError or a *NoTrialsError.
func Read(ctx context.Context, paths []string, stdin io.Reader, options Options) (dataset.Dataset, Audit, error) {
	r := reader{ctx: ctx, options: options, location: joinPaths(paths)}
	data, err := r.readDataset(paths, stdin)
	if err != nil {
		return dataset.Dataset{}, r.audit, cmp.Or(ctx.Err(), err)
	}
	return data, r.audit, nil
}

// reader holds the results of the stages of one call of Read.
type reader struct {
	ctx      context.Context
	options  Options
	location Location // of the whole input
	audit    Audit

	files         []*scannedFile
	unusedColumns []*unusedColumn
	records       []record
	inferredUnit  Unit // empty unless a unit was inferred from the values alone
	coding        *responseCoding
	data          dataset.Dataset
}

func (r *reader) readDataset(paths []string, stdin io.Reader) (dataset.Dataset, error) {
	inputs, err := listInputs(r.ctx, paths, r.options, &r.audit)
	if err != nil {
		return dataset.Dataset{}, err
	}
	r.files, err = scanInputs(r.ctx, inputs, stdin, r.options, &r.audit)
	if err != nil {
		return dataset.Dataset{}, err
	}
	stages := []func() error{
		r.checkFiles, r.parseFiles, r.checkRecords, r.codeResponses, r.mergeNames, r.assembleData, r.checkCurves,
	}
	for _, runStage := range stages {
		stageErr := runStage()
		if err := cmp.Or(stageErr, r.ctx.Err()); err != nil {
			return dataset.Dataset{}, err
		}
	}
	r.audit.addIneffectiveFilters(r.files)
	r.audit.IsSingleFileParticipant = len(r.files) == 1 && !r.files[0].hasRole(ParticipantRole) &&
		r.options.Participant == ""
	return r.data, nil
}

func (r *reader) checkFiles() error {
	return cmp.Or(checkCrossedPaths(r.files, r.options), checkCompatibility(r.files, r.options),
		checkOverlap(r.files), checkPracticeFiles(r.files, r.options))
}

func (r *reader) parseFiles() error {
	for _, file := range r.files {
		err := cmp.Or(file.checkRowMeaning(r.options), file.checkThirdCount(r.options),
			file.checkParticipantColumn(r.options))
		if err != nil {
			return err
		}
		parsed, err := file.parseGroups(r.ctx, r.options)
		if err != nil {
			return err
		}
		isInferred, err := file.convertSOAs(&parsed, r.options)
		if err != nil {
			return err
		}
		if isInferred {
			r.inferredUnit = parsed.unit
		}
		r.audit.addFile(file, parsed)
		r.records = append(r.records, parsed.records...)
	}
	if len(r.records) > 0 {
		return nil
	}
	err := &NoTrialsError{Location: r.location, Skipped: r.audit.Skipped}
	for _, filter := range r.files[0].filters {
		err.FilteredColumns = append(err.FilteredColumns, summarizeMatchedColumn(r.files, filter.matches[0]))
	}
	return err
}

func (r *reader) checkRecords() error {
	r.unusedColumns = collectUnusedColumns(r.files)
	if !r.options.TrustCoding {
		err := cmp.Or(checkPracticeTrials(r.unusedColumns, r.location, r.options),
			checkPracticeLoops(r.files, r.options), checkSPSSFilter(r.unusedColumns, r.location, r.options),
			checkOutlierSOAs(r.records, r.options), checkMixedUnits(r.records, r.options))
		if err != nil {
			return err
		}
	}
	if err := normalizeSOASigns(r.records, r.options); err != nil {
		return err
	}
	return checkTrialCode(r.records, r.options)
}

func (r *reader) codeResponses() error {
	var err error
	r.coding, err = findCoding(r.records, r.options)
	if err != nil {
		return err
	}
	r.audit.Coding = Coding{Options: r.options, Task: r.coding.task, HasCounts: r.coding.file.hasCounts()}
	if r.coding.task != dataset.Simultaneity && r.options.ProbeFirstColumn == "" && r.options.Correct == "" {
		r.audit.Coding.ProbeFirst = r.coding.positive
	}
	if err := r.coding.assignJudgments(&r.audit); err != nil {
		return err
	}
	if len(r.coding.records) == 0 {
		return &NoTrialsError{Location: r.location, Skipped: r.audit.Skipped}
	}
	return nil
}

func (r *reader) mergeNames() error {
	if err := mergeSpellings(r.coding.records, ConditionRole, r.options, &r.audit); err != nil {
		return err
	}
	return mergeSpellings(r.coding.records, ParticipantRole, r.options, &r.audit)
}

func (r *reader) assembleData() error {
	var err error
	r.data, err = assembleDataset(r.coding, r.location)
	return err
}

func (r *reader) checkCurves() error {
	if err := checkPooledColumns(r.ctx, r.unusedColumns, r.coding, &r.audit); err != nil {
		return err
	}
	checker := newCurveChecker(r.data, r.coding)
	checker.auditParticipants(&r.audit)
	if r.options.TrustCoding {
		return nil
	}
	if err := checker.checkShape(); err != nil {
		err.Location = r.location
		return err.addSkipValidationChoice()
	}
	if r.inferredUnit != "" {
		return checker.checkSlope(r.inferredUnit)
	}
	return nil
}
