package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"overlook/fit/trials"
	"overlook/model/dataset"
	"overlook/model/plaintext"
	"overlook/ui/report"
	"overlook/ui/widget"
)

const stdinPath = "-"

// Files is the user's data, either read or waiting for the answer to Question.
type Files struct {
	Paths    []string
	Options  trials.Options
	Dataset  dataset.Dataset
	Audit    report.Audit
	Question *trials.AmbiguityError

	previous *Files // the state before the latest answer or exclusion; nil without one
	answer   string // that led here from previous
}

func (f *Files) formatName() string {
	switch {
	case len(f.Paths) > 1:
		return plaintext.FormatCount(len(f.Paths), "file")
	case f.Paths[0] == stdinPath:
		return "standard input"
	default:
		return plaintext.Sanitize(filepath.Base(f.Paths[0]))
	}
}

// formatQualifiedName is like formatName, but includes the parent directory if a single path names one.
func (f *Files) formatQualifiedName() string {
	parent := filepath.Base(filepath.Dir(filepath.Clean(f.Paths[0])))
	if len(f.Paths) > 1 || parent == "." {
		return f.formatName()
	}
	return filepath.Join(plaintext.Sanitize(parent), f.formatName())
}

// read sets either the data or, if the reader offers choices, the next question.
func (f *Files) read(ctx context.Context) error {
	var err error
	f.Dataset, f.Audit.Audit, err = trials.Read(ctx, f.Paths, nil, f.Options)
	if question, isAmbiguous := errors.AsType[*trials.AmbiguityError](err); isAmbiguous && len(question.Choices) > 0 {
		f.Question = question
		return nil
	}
	return report.ExplainReadError(err)
}

// NeedsAnswer reports whether the user's files are selected, and cannot be read without an answer.
func (f *Fit) NeedsAnswer() bool {
	return f.Source == UserFiles && f.Files.Question != nil && !f.readingJob.IsRunning()
}

// OnFilesRead calls listener when the last question about the user's files has been answered.
func (f *Fit) OnFilesRead(listener func()) { f.filesListeners = append(f.filesListeners, listener) }

// readFiles reads candidate off the update loop, and asks the questions that arise. The present data
// and their run stay until candidate has been read in full. onError gets the message of a read error.
func (f *Fit) readFiles(candidate *Files, onError func(message string)) {
	dialog := &widget.Dialog{
		Title: "Data", Text: "Reading " + candidate.formatName() + "…",
		Hint: "esc cancels", OnCancel: f.readingJob.Stop,
	}
	f.workspace.Dialog = dialog
	f.workspace.StartJob(&f.readingJob, 0, func(ctx context.Context) (func(), error) {
		err := candidate.read(ctx)
		return func() {
			dialog.Close()
			switch {
			case err != nil:
				onError(err.Error())
			case candidate.Question != nil:
				f.askQuestion(candidate, "")
			default:
				f.adoptFiles(candidate)
			}
		}, nil
	})
}

// adoptFiles fits files that have been read. It drops the options that name conditions, unless
// the conditions are the same as before.
func (f *Fit) adoptFiles(files *Files) {
	if f.Files == nil || !f.Files.hasConditionsOf(files) {
		f.Options.Baseline = ""
		f.Options.Factors = nil
		f.Options.WeightedSums = nil
	}
	f.Files = files
	f.SetSource(UserFiles)
	for _, listener := range f.filesListeners {
		listener()
	}
	if files.previous == nil {
		return
	}
	command := report.FormatShellCommand(files.formatArgs()...)
	text := "Read so that " + files.Audit.DescribeCoding() + ".\n" +
		"Press a to undo “" + plaintext.Sanitize(files.answer) + "”, or an earlier answer.\n" +
		"Next time, this command reads the same data:\n\n"
	f.workspace.ShowMessage("Read "+files.formatName(), text+command)
	f.workspace.Notes = append(f.workspace.Notes, "To read these data again: "+command)
}

// hasConditionsOf reports whether options that name the conditions of f apply to other.
func (f *Files) hasConditionsOf(other *Files) bool {
	if f.Question != nil { // the conditions are not known yet
		return slices.Equal(f.Paths, other.Paths)
	}
	hasSameName := func(a, b dataset.Condition) bool { return a.Name == b.Name }
	return slices.EqualFunc(f.Dataset.Conditions, other.Dataset.Conditions, hasSameName)
}

// CanExcludeParticipant reports whether the data are files that can be read again with a filter.
func (f *Fit) CanExcludeParticipant() bool {
	return f.Source == UserFiles && len(f.Participants) > 1 && !slices.Contains(f.Files.Paths, stdinPath)
}

// ExcludeParticipant reads the user's files again without one participant. ReviseAnswers undoes that.
func (f *Fit) ExcludeParticipant(name string) {
	exclusion := trials.Match{Column: "participant", Value: name, IsNegated: true}
	options := f.Files.Options
	options.Where = append(slices.Clone(options.Where), exclusion)
	candidate := &Files{
		Paths: f.Files.Paths, Options: options, previous: f.Files, answer: "exclude participant " + name,
	}
	f.readFiles(candidate, func(message string) { f.workspace.ShowMessage("Not excluded", message) })
}
