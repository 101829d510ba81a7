package screen

import "overlook/model/display"

// RoleMarks holds the letter that marks an item, by display.Role.
var RoleMarks = [...]string{display.Distractor: "", display.Target: "T", display.Singleton: "S"}

// LocateItemLabels returns the x of label in the top row of an item's square of width cells, and the x of the
// color's letter in its bottom row. These are the corners that a tilted bar leaves free.
func LocateItemLabels(appearance display.Appearance, label string, width int) (labelX, letterX int) {
	if appearance.Shape == display.Bar && appearance.Angle < 0 {
		return max(0, width-len(label)), 0
	}
	return 0, width - 1
}
