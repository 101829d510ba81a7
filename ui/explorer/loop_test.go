package explorer

import (
	"context"
	"image"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// loop is Bubble Tea's update loop, without a terminal. It knows the explorer only as a tea.Model.
type loop struct {
	model        *Model
	size         image.Point
	cancel       context.CancelFunc
	results      chan tea.Msg
	pendingCount int // commands whose results have not been delivered
	commands     sync.WaitGroup
}

func newLoop(config Config, width, height int) *loop {
	const resultCapacity = 10_000
	ctx, cancel := context.WithCancel(context.Background())
	l := &loop{model: New(ctx, config), cancel: cancel, results: make(chan tea.Msg, resultCapacity)}
	l.runCommand(l.model.Init())
	l.deliver(tea.WindowSizeMsg{Width: width, Height: height})
	return l
}

func (l *loop) runCommand(command tea.Cmd) {
	if command != nil {
		l.pendingCount++
		l.commands.Go(func() { l.results <- command() })
	}
}

// deliver passes one message to the model, and starts the commands that it returns.
func (l *loop) deliver(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, command := range msg {
			l.runCommand(command)
		}
		return
	case tea.WindowSizeMsg:
		l.size = image.Pt(msg.Width, msg.Height)
	}
	_, command := l.model.Update(msg)
	l.runCommand(command)
}

func (l *loop) deliverResult(msg tea.Msg) {
	l.pendingCount--
	l.deliver(msg)
}

// deliverReadyResults delivers the results that have arrived, without waiting for others.
func (l *loop) deliverReadyResults() {
	for len(l.results) > 0 {
		l.deliverResult(<-l.results)
	}
}

// runUntilIdle delivers results until no command is left.
func (l *loop) runUntilIdle() {
	for l.pendingCount > 0 {
		l.deliverResult(<-l.results)
	}
}

// runFor delivers results for a duration. In a synctest bubble that takes no real time.
func (l *loop) runFor(duration time.Duration) {
	deadline := time.After(duration)
	for {
		select {
		case msg := <-l.results:
			l.deliverResult(msg)
		case <-deadline:
			return
		}
	}
}

var namedKeys = map[string]rune{
	"left": tea.KeyLeft, "right": tea.KeyRight, "up": tea.KeyUp, "down": tea.KeyDown, "tab": tea.KeyTab,
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "space": tea.KeySpace, "backspace": tea.KeyBackspace,
}

// pressKeys takes key names that are separated by spaces.
func (l *loop) pressKeys(keys string) {
	for name := range strings.FieldsSeq(keys) {
		if code, isNamed := namedKeys[name]; isNamed {
			l.deliver(tea.KeyPressMsg{Code: code})
		} else {
			l.deliver(tea.KeyPressMsg{Code: rune(name[0]), Text: name})
		}
	}
}

func (l *loop) renderText() string { return ansi.Strip(l.model.View().Content) }

func (l *loop) close() {
	l.cancel()
	l.commands.Wait()
}
