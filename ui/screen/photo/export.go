package photo

import (
	"slices"

	"overlook/sim/search"
	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/flagset"
	"overlook/ui/report"
	"overlook/ui/workspace"
)

// Export implements screen.Screen.
func (s *Screen) Export() workspace.Export {
	switch {
	case !s.search.HasImage():
		return workspace.Export{NotReadyReason: "No image is open: press o."}
	case s.search.Trial == nil || s.search.IsBusy():
		return workspace.Export{NotReadyReason: "The map is being made."}
	}
	opened := s.search.Image
	result := s.search.Trial.Saliency
	scanpath := s.listShownFixations()
	return workspace.Export{
		Commands: []string{s.formatCommand()},
		BuildFiles: func() []files.File {
			targetBox := opened.Target.LocateInScaledImage()
			heatmap := result.ComputeHeatmap(0)
			overlay := files.NewOverlayPNG("overlay.png", opened.Image, heatmap, scanpath, targetBox)
			slide := figure.NewImageSlide(opened.Image, heatmap, scanpath, targetBox, formatCaption(opened))
			return append(report.NewSlideFiles(slide), overlay, files.NewNPYFile("map.npy", result.Map))
		},
	}
}

func formatCaption(opened workspace.Image) string {
	method := report.DescribeMethod(opened.Settings.SelectMethod(), opened.Settings.Ratio)
	if opened.Target == nil {
		return method + " Free viewing."
	}
	return method + " Search for a target, by overlook's adaptation of the model to photographs."
}

// formatCommand returns the command that reproduces the map and the shown fixations.
func (s *Screen) formatCommand() string {
	settings := s.search.Settings
	settings.Method = settings.SelectMethod()
	args := flagset.SaliencyArgs{
		ImageArgs: settings.ToArgs(), FixationCount: new(s.playback.ShownCount),
		BasisPath: s.workspace.Config.BasisPath,
	}
	if settings.Method != search.Unified {
		args.Ratio = nil
	}
	return report.FormatShellCommand(slices.Concat(
		[]string{"saliency"}, flagset.Saliency.FormatArgs(args), flagset.FormatOutputArgs("maps"),
		[]string{"--", settings.Path},
	)...)
}
