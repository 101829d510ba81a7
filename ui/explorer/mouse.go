package explorer

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"overlook/ui/widget"
)

var wheelKeys = map[tea.MouseButton]string{tea.MouseWheelUp: "up", tea.MouseWheelDown: "down"}

func (m *Model) handleMouse(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	position := image.Pt(mouse.X, mouse.Y)
	switch msg.(type) {
	case tea.MouseClickMsg:
		m.dragged = nil
		if mouse.Button == tea.MouseLeft {
			m.handleClick(position)
		}
	case tea.MouseMotionMsg:
		if m.dragged != nil {
			m.dragged.Handle(position)
		}
	case tea.MouseReleaseMsg:
		m.dragged = nil
	case tea.MouseWheelMsg:
		regions := m.findRegions()
		m.focusPane(regions.FindPane(position))
		if key, isVertical := wheelKeys[mouse.Button]; isVertical {
			m.handleKey(key)
		}
	}
}

func (m *Model) focusPane(id widget.PaneID) {
	if id != widget.NoPane {
		m.currentScreen().Viewport().Focus = id
	}
}

func (m *Model) handleClick(position image.Point) {
	regions := m.findRegions()
	m.focusPane(regions.FindPane(position))
	region, isFound := regions.FindRegion(position)
	if !isFound {
		return
	}
	if region.IsDraggable {
		m.dragged = &region
	}
	region.Handle(position)
}
