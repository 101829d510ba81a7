package display

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Operation is what an Edit does to its cell.
type Operation int

// The operations.
const (
	SetAppearance Operation = iota // adds a distractor if the cell is empty
	DeleteItem
	MoveItem // swaps two items if the destination is occupied
	SetRole  // the previous target or singleton becomes a distractor
)

// Edit changes one cell of a display. Each operation has at most one operand.
type Edit struct {
	Cell        Cell
	Operation   Operation
	Appearance  Appearance // of SetAppearance
	Destination Cell       // of MoveItem
	Role        Role       // of SetRole
}

// The keywords of an edit's text form.
const (
	deleteKeyword = "none"
	movePrefix    = "to:"
)

var errEditSyntax = errors.New(
	"expected ROW,COL= and then COLOR:ANGLE[:SHAPE], none, to:ROW,COL, target, singleton or distractor, " +
		"such as 2,3=green:45")

// ParseEdit parses ROW,COL=VALUE, where VALUE is an appearance, none, to:ROW,COL or a role. Rows and
// columns count from 1.
func ParseEdit(text string) (Edit, error) {
	cellText, value, hasValue := strings.Cut(text, "=")
	cell, err := parseCell(cellText)
	if err != nil || !hasValue {
		return Edit{}, errEditSyntax
	}
	edit := Edit{Cell: cell}
	keyword := strings.ToLower(strings.TrimSpace(value))
	switch {
	case keyword == deleteKeyword:
		edit.Operation = DeleteItem
	case strings.HasPrefix(keyword, movePrefix):
		edit.Operation = MoveItem
		edit.Destination, err = parseCell(keyword[len(movePrefix):])
	case slices.Contains(roleNames, keyword):
		edit.Operation = SetRole
		edit.Role = Role(slices.Index(roleNames, keyword))
	case strings.Contains(keyword, ":"):
		edit.Appearance, err = ParseAppearance(value)
	default:
		err = errEditSyntax
	}
	return edit, err
}

func parseCell(text string) (Cell, error) {
	rowText, columnText, _ := strings.Cut(text, ",")
	row, rowErr := strconv.Atoi(strings.TrimSpace(rowText))
	column, columnErr := strconv.Atoi(strings.TrimSpace(columnText))
	if rowErr != nil || columnErr != nil {
		return Cell{}, errEditSyntax
	}
	return Cell{Row: row - 1, Column: column - 1}, nil
}

func formatCell(cell Cell) string { return fmt.Sprintf("%d,%d", cell.Row+1, cell.Column+1) }

// String is the inverse of ParseEdit.
func (e Edit) String() string {
	values := [...]string{
		SetAppearance: e.Appearance.String(),
		DeleteItem:    deleteKeyword,
		MoveItem:      movePrefix + formatCell(e.Destination),
		SetRole:       e.Role.String(),
	}
	return formatCell(e.Cell) + "=" + values[e.Operation]
}

// Errors for edits whose result cannot be searched.
var (
	ErrNoTarget     = errors.New("a display needs a target")
	ErrNoDistractor = errors.New("a display needs at least one distractor")
)

// ApplyEdits returns a copy of d after edits, in order. Only the final result needs a target and a distractor.
func (d Display) ApplyEdits(edits ...Edit) (Display, error) {
	d = d.Clone()
	for _, edit := range edits {
		err := d.applyEdit(edit)
		if err != nil {
			return Display{}, fmt.Errorf("%s: %w", edit, err)
		}
	}
	if d.TargetIndex() < 0 {
		return Display{}, ErrNoTarget
	}
	if d.FindRoleIndex(Distractor) < 0 {
		return Display{}, ErrNoDistractor
	}
	if slices.ContainsFunc(d.Items, func(item Item) bool { return item.Color.IsGray }) {
		d.HasGrayBackground = true
	}
	return d, nil
}

// applyEdit changes d in place. It returns an error if a cell is outside the layout, or lacks a required item.
func (d *Display) applyEdit(edit Edit) error {
	for _, cell := range []Cell{edit.Cell, edit.Destination} {
		if !d.Layout.Contains(cell) {
			return fmt.Errorf("the layout %s has no row %d, column %d", d.Layout, cell.Row+1, cell.Column+1)
		}
	}
	index := d.FindItemIndex(edit.Cell)
	if index < 0 && edit.Operation != SetAppearance {
		return fmt.Errorf("the display has no item in row %d, column %d", edit.Cell.Row+1, edit.Cell.Column+1)
	}
	switch edit.Operation {
	case SetAppearance:
		if index < 0 {
			index = d.addDistractor(edit.Cell)
		}
		d.Items[index].Appearance = edit.Appearance
	case DeleteItem:
		d.Items = slices.Delete(d.Items, index, index+1)
	case MoveItem:
		if otherIndex := d.FindItemIndex(edit.Destination); otherIndex >= 0 {
			d.Items[otherIndex].Cell = edit.Cell
		}
		d.Items[index].Cell = edit.Destination
	case SetRole:
		if previousIndex := d.FindRoleIndex(edit.Role); previousIndex >= 0 {
			d.Items[previousIndex].Role = Distractor
		}
		d.Items[index].Role = edit.Role
	}
	return nil
}

// addDistractor returns the index of a new item in cell.
func (d *Display) addDistractor(cell Cell) int {
	item := Item{Cell: cell}
	item.Randomize(d.NoiseSeed.DeriveSeed(d.Layout.ComputeIndex(cell)).Rand())
	d.Items = append(d.Items, item)
	return len(d.Items) - 1
}
