package workspace

// The names of the screens that other screens ask for, as the command line takes them.
const (
	ExploreScreenName = "explore"
	FitScreenName     = "fit"
)

// OnScreenRequest sets the function that RequestScreen calls.
func (w *Workspace) OnScreenRequest(showScreen func(name string)) { w.showScreen = showScreen }

// RequestScreen asks the root model to show the screen with the given name.
func (w *Workspace) RequestScreen(name string) { w.showScreen(name) }
