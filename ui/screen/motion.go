package screen

import (
	"time"

	"overlook/ui/canvas"
	"overlook/ui/workspace"
)

// Motion detects that a slider is moving, as under a held key or a drag. Encoding large plots as images
// takes several frames, so they are drawn in cells until the slider rests.
type Motion struct {
	workspace    *workspace.Workspace
	restDelay    time.Duration // without a move, after which the motion ends
	minMoveCount int           // from which the motion is active
	moveCount    int           // since the latest rest
	restJob      workspace.Job
}

// NewImmediateMotion returns a motion that is active from the first move on.
func NewImmediateMotion(w *workspace.Workspace) *Motion {
	return &Motion{workspace: w, restDelay: 150 * time.Millisecond, minMoveCount: 1}
}

// NewBurstMotion returns a motion that is active only during moves in quick succession, so that a single
// move is drawn in pixels.
func NewBurstMotion(w *workspace.Workspace) *Motion {
	return &Motion{workspace: w, restDelay: 100 * time.Millisecond, minMoveCount: 2}
}

// RecordMove notes one move of a slider.
func (m *Motion) RecordMove() {
	m.moveCount++
	m.workspace.Schedule(&m.restJob, m.restDelay, func() { m.moveCount = 0 })
}

// IsActive reports whether a slider counts as moving.
func (m *Motion) IsActive() bool { return m.moveCount >= m.minMoveCount }

// SelectCanvas returns c, without graphics while the motion is active.
func (m *Motion) SelectCanvas(c canvas.Canvas) canvas.Canvas {
	if m.IsActive() {
		return c.WithoutGraphics()
	}
	return c
}
