package workspace

import (
	"slices"

	"overlook/model/plaintext"
	"overlook/ui/report"
	"overlook/ui/widget"
)

// askIfAmbiguous asks the question that keeps the user's files from being read, if there is one.
func (f *Fit) askIfAmbiguous() {
	if f.Files.Question != nil {
		f.askQuestion(f.Files, "")
	}
}

// askQuestion lists the choices of files.Question, and reads the files again with the answer.
// errorMessage, unless empty, says why the latest answer failed.
func (f *Fit) askQuestion(files *Files, errorMessage string) {
	dialog := &widget.Dialog{
		Title: "A question about " + files.formatName(),
		Text:  report.DescribeAmbiguity(files.Question) + "\n",
	}
	if errorMessage != "" {
		dialog.Text = "! That answer did not work: " + errorMessage + "\n\n" + dialog.Text
	}
	for _, choice := range files.Question.Choices {
		dialog.Choices = append(dialog.Choices, plaintext.Sanitize(choice.Label))
	}
	dialog.OnChoose = func(index int) {
		choice := files.Question.Choices[index]
		candidate := &Files{Paths: files.Paths, Options: choice.Options, previous: files, answer: choice.Label}
		f.readFiles(candidate, func(message string) { f.askQuestion(files, message) })
	}
	if files.previous != nil {
		dialog.AddAction("← undo “"+plaintext.Sanitize(files.answer)+"”", func() { f.revertTo(files.previous) })
	}
	f.workspace.Dialog = dialog
}

// revertTo asks the question of an earlier state again or, if it had none, fits its data.
func (f *Fit) revertTo(files *Files) {
	if files.Question != nil {
		f.askQuestion(files, "")
	} else {
		f.adoptFiles(files)
	}
}

// HasAnswers reports whether the present data were read with answers or exclusions given in the explorer.
func (f *Fit) HasAnswers() bool { return f.Source == UserFiles && f.Files.previous != nil }

// ReviseAnswers opens a dialog that undoes an answer or an exclusion, and all that followed it.
func (f *Fit) ReviseAnswers() {
	var states []*Files
	for files := f.Files; files.previous != nil; files = files.previous {
		states = append(states, files)
	}
	slices.Reverse(states)
	dialog := &widget.Dialog{
		Title: "Answers about " + f.Files.formatName(), Cursor: len(states) - 1,
		Text: "Pick the answer to undo. The answers after it are undone too.\n",
	}
	for _, files := range states {
		dialog.AddAction(plaintext.Sanitize(files.answer), func() { f.revertTo(files.previous) })
	}
	f.workspace.Dialog = dialog
}
