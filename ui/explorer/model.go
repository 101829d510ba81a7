// Package explorer is the root of the full-screen terminal program. It routes input to the visible
// screen, and draws what all screens share: the header, the footer, dialogs and the tour.
package explorer

import (
	"context"
	"image"
	"image/color"
	"slices"

	tea "charm.land/bubbletea/v2"

	"overlook/ui/canvas"
	"overlook/ui/screen"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// Config is what the command line decides.
type Config struct {
	workspace.Config
	Screen                string // one of ListScreenNames
	Theme                 string // "dark", "light" or "auto"
	Depth                 canvas.Depth
	HasBraille, UsesMouse bool
	// AllowsGraphics draws in pixels if the terminal can show images.
	AllowsGraphics bool
	Sliders        []workspace.SliderValue
	// Notice, unless empty, is shown in a dialog at the start.
	Notice string
}

// Model implements tea.Model.
type Model struct {
	config     Config
	workspace  *workspace.Workspace
	size       image.Point
	isDark     bool
	theme      *canvas.Theme
	background color.Color     // the terminal's; nil unless it has said
	surface    *canvas.Surface // nil without graphics
	limiter    frameLimiter
	redrawJob  workspace.Job

	screens     []screen.Screen // in the order of tabDefinitions
	screenIndex int
	isEnlarged  bool
	tour        tour
	dragged     *widget.Region // nil unless the mouse button is down on a draggable region
}

// New returns an explorer. Its background work ends with ctx.
func New(ctx context.Context, config Config) *Model {
	m := &Model{config: config, workspace: workspace.New(ctx, config.Config)}
	m.setTheme(config.Theme != "light")
	for _, definition := range tabDefinitions {
		m.screens = append(m.screens, definition.newScreen(m.workspace))
	}
	m.workspace.Fit.OnFilesRead(func() { m.showScreen(slices.Index(ListScreenNames(), dataScreenName)) })
	m.workspace.OnScreenRequest(func(name string) { m.showScreen(slices.Index(ListScreenNames(), name)) })
	for _, stored := range config.Sliders {
		m.restoreSlider(stored)
	}
	if config.Notice != "" {
		m.workspace.ShowMessage("Workspace", config.Notice)
	}
	m.tour = newTour(m.screens)
	m.screenIndex = max(0, slices.Index(ListScreenNames(), config.Screen))
	m.currentScreen().SetVisible(true)
	m.normalizeViewport()
	return m
}

// Notes returns what is worth printing after the explorer has left the screen.
func (m *Model) Notes() []string {
	return slices.Concat(m.workspace.Notes, m.workspace.Search.ListUnsavedNotes())
}

func (m *Model) currentScreen() screen.Screen { return m.screens[m.screenIndex] }

func (m *Model) setTheme(isDark bool) {
	m.isDark = isDark
	m.theme = canvas.NewTheme(isDark, m.config.Depth, m.config.HasBraille)
	if m.background != nil && m.config.Depth != canvas.NoColor {
		rgba := color.RGBAModel.Convert(m.background).(color.RGBA)
		m.theme.WindowBackground = m.theme.QuantizeColor(rgba.R, rgba.G, rgba.B)
	}
}

func (m *Model) showScreen(index int) {
	m.isEnlarged = false
	if index == m.screenIndex {
		return
	}
	m.currentScreen().SetVisible(false)
	m.screenIndex = index
	m.dragged = nil
	m.currentScreen().SetVisible(true)
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd {
	m.workspace.QueueCommand(tea.RequestBackgroundColor)
	if m.config.AllowsGraphics && m.config.Depth != canvas.NoColor {
		m.workspace.QueueCommand(tea.RequestImageSupport)
	}
	return m.workspace.TakeCommands()
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.size = image.Pt(max(0, msg.Width), max(0, msg.Height))
		m.limiter = frameLimiter{}
	case tea.BackgroundColorMsg:
		m.background = msg.Color
		m.setTheme(m.config.Theme == "auto" && msg.IsDark() || m.config.Theme != "auto" && m.isDark)
	case tea.ImageSupportMsg:
		m.setImageSupport(msg)
	case tea.KeyPressMsg:
		m.handleKey(msg.String())
	case tea.MouseMsg:
		m.handleMouse(msg)
	case workspace.JobResult:
		m.workspace.FinishJob(msg)
	}
	m.normalizeViewport()
	m.limitFrameRate()
	return m, m.workspace.TakeCommands()
}

// normalizeViewport keeps the focus on a pane that exists, and carries out a request to scroll.
func (m *Model) normalizeViewport() {
	viewport := m.currentScreen().Viewport()
	viewport.NormalizeFocus(m.layOutPages())
	if viewport.HasPendingScroll() {
		viewport.ApplyScroll(m.findRegions())
	}
}

// View implements tea.Model.
func (m *Model) View() tea.View {
	if m.limiter.isHolding {
		return m.limiter.view
	}
	window := canvas.New(m.size.X, m.size.Y, m.theme).WithSurface(m.surface)
	m.render(window)
	tiles := window.ListTiles()
	view := tea.View{Content: window.String(), AltScreen: true, WindowTitle: "overlook", Images: listImages(tiles)}
	if m.config.UsesMouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	m.limiter.recordFrame(view, tiles)
	return view
}
