package explorer

import (
	"strings"

	"overlook/ui/screen"
	"overlook/ui/screen/chains"
	"overlook/ui/screen/experiments"
	"overlook/ui/screen/explore"
	"overlook/ui/screen/fitting"
	"overlook/ui/screen/photo"
	"overlook/ui/screen/race"
	"overlook/ui/workspace"
)

// tabDefinition is one entry of the header.
type tabDefinition struct {
	name      string
	newScreen func(*workspace.Workspace) screen.Screen
}

// tabDefinitions lists the screens, in the order of their number keys.
var tabDefinitions = []tabDefinition{
	{"Explore", explore.New},
	{"Fit", fitting.New},
	{"Experiments", experiments.New},
	{"Race", race.New},
	{"Chains", chains.New},
	{"Image", photo.New},
}

// dataScreenName names the screen that opens once the user's files have been read.
const dataScreenName = "fit"

// ListScreenNames returns the screens' names, as the command line takes them.
func ListScreenNames() []string {
	var names []string
	for _, definition := range tabDefinitions {
		names = append(names, strings.ToLower(definition.name))
	}
	return names
}
