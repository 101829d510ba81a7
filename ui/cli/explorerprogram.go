package cli

import (
	"context"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"overlook/ui/canvas"
	"overlook/ui/explorer"
)

var colorProfiles = map[string]colorprofile.Profile{
	"truecolor": colorprofile.TrueColor,
	"256":       colorprofile.ANSI256,
	"none":      colorprofile.ASCII,
}

// runProgram runs the explorer until it quits, and then prints its notes.
func (a *app) runProgram(ctx context.Context, config explorer.Config, colorMode string) error {
	profile, isExplicit := colorProfiles[colorMode]
	if !isExplicit {
		profile = colorprofile.Detect(a.stdout, os.Environ())
	}
	if profile <= colorprofile.ASCII || !isExplicit && os.Getenv("NO_COLOR") != "" {
		config.Depth = canvas.NoColor
		profile = colorprofile.ASCII
	} else if profile < colorprofile.TrueColor {
		config.Depth = canvas.Colors256
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	model := explorer.New(ctx, config)
	program := tea.NewProgram(model,
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithOutput(a.stdout), tea.WithColorProfile(profile))
	_, err := program.Run()
	cancel()
	model.WaitForSave()
	for _, note := range model.Notes() {
		a.printStderr(note)
	}
	return err
}
