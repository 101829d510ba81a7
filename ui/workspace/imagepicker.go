package workspace

import (
	"cmp"
	"context"
	"path/filepath"

	"overlook/model/plaintext"
	"overlook/ui/files"
	"overlook/ui/widget"
)

// PickImage opens a file picker for an image to view freely.
func (s *ImageSearch) PickImage() {
	s.pickImage("Open an image", ImageSettings{Ratio: s.Settings.Ratio, Method: s.Settings.Method})
}

// PickImageForTarget opens a file picker for another image, which is then searched for the present target.
func (s *ImageSearch) PickImageForTarget() {
	settings := s.Settings
	settings.TargetPath = cmp.Or(settings.TargetPath, settings.Path)
	s.pickImage("Search another image for this target", settings)
}

// pickImage opens the picked file with settings.
func (s *ImageSearch) pickImage(title string, settings ImageSettings) {
	picker := &filePicker{workspace: s.workspace, title: title, isListed: files.IsImagePath}
	picker.openPaths = func(paths []string, onError func(message string)) {
		settings.Path = paths[0]
		s.openImage(settings, onError)
	}
	picker.browse(cmp.Or(s.Settings.Path, "."))
}

// openImage loads the files of settings off the update loop. onError gets the message of a load error.
func (s *ImageSearch) openImage(settings ImageSettings, onError func(message string)) {
	dialog := &widget.Dialog{
		Title: "Image", Text: "Reading " + plaintext.Sanitize(filepath.Base(settings.Path)) + "…",
		Hint: "esc cancels", OnCancel: s.loadingJob.Stop,
	}
	s.workspace.Dialog = dialog
	s.workspace.StartJob(&s.loadingJob, 0, func(ctx context.Context) (func(), error) {
		opened, err := LoadImage(ctx, settings)
		return func() {
			dialog.Close()
			if err != nil {
				onError(plaintext.Sanitize(err.Error()))
				return
			}
			s.setImage(*opened)
		}, nil
	})
}
