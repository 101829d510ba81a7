package cli

import (
	"context"

	"overlook/fit/trials"
	"overlook/model/compute"
	"overlook/model/dataset"
	"overlook/sim/study"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

const pathHelp = "A PATH is a CSV, text or xlsx file of counts or trials, a directory of them, " +
	"or - for standard input. A negative SOA means that the probe came first."

// readDataset returns the data, and a description of where they came from.
func (a *app) readDataset(
	ctx context.Context, paths []string, options trials.Options,
) (dataset.Dataset, report.Source, error) {
	source := report.Source{Command: report.FormatShellCommand(a.args...)}
	if err := flagset.ValidateReading(options); err != nil {
		return dataset.Dataset{}, source, wrapUsageError(err)
	}
	type readResult struct {
		data  dataset.Dataset
		audit trials.Audit
	}
	result, err := computeWithProgress(a, "Reading", func(compute.Progress) (readResult, error) {
		data, audit, err := trials.Read(ctx, paths, a.stdin, options)
		return readResult{data: data, audit: audit}, err
	})
	source.Audit.Audit = result.audit
	source.Simulated = study.IsSimulated(result.data)
	return result.data, source, report.ExplainReadError(err)
}
