package screen

import (
	"fmt"
	"strings"

	"overlook/fit"
	"overlook/fit/posterior"
	"overlook/model/plaintext"
	"overlook/ui/canvas"
	"overlook/ui/figure"
	"overlook/ui/report"
	"overlook/ui/widget"
	"overlook/ui/workspace"
)

// SamplerKeys control the shared sampler, on any screen that shows it.
var SamplerKeys = struct{ Data, Pause, Step, Restart, Speed widget.Key }{
	Data:    widget.NewKey("d", "data", "pick the data, or open a file"),
	Pause:   widget.NewKey("x", "", "pause or resume the sampler"),
	Step:    widget.NewKey(".", "step", "take one step of the sampler"),
	Restart: widget.NewKey("R", "restart", "restart the sampler"),
	Speed: widget.Key{
		Groups: [][]string{{"-", "_"}, {"+", "="}}, Label: "-/+", Summary: "speed",
		Help: "sampler speed, up to flat out",
	},
}

// BindPacing returns the keys that step, restart and pace the sampler.
func BindPacing(run *workspace.PacedRun, restart func()) widget.Bindings {
	return widget.Bindings{
		SamplerKeys.Step.Bind(run.Step),
		SamplerKeys.Restart.Bind(restart),
		SamplerKeys.Speed.BindDirection(run.ChangeSpeed),
	}
}

// DrawLoadingState says why the sampler has no result.
func DrawLoadingState(c canvas.Canvas, f *workspace.Fit) {
	if f.NeedsAnswer() {
		c.PrintParagraph(0, c.DimStyle(), "The files need an answer: press d, then enter.")
	} else {
		c.Print(0, 0, c.DimStyle(), "starting the chains…")
	}
}

func describeProgress(run *workspace.PacedRun, theme *canvas.Theme) (string, canvas.Style) {
	status := run.Result.Sampler
	state := "sampling"
	style := theme.DimStyle()
	switch {
	case status.IsDone && run.Result.IsConverged:
		return "✓ converged", canvas.Style{Fg: theme.Good.Full, Bold: true}
	case status.IsDone:
		return "! not converged", canvas.Style{Fg: theme.Warning, Bold: true}
	case run.IsPaused:
		state = "paused"
		style = theme.AccentStyle()
	case status.StepCount <= status.WarmupStepCount:
		state = "warming up"
	}
	if run.Speed != workspace.NormalSpeed {
		state += " " + run.Speed.String()
	}
	return state, style
}

// DrawProgress writes as much of the sampler's state as fits into the top border, after minX.
func DrawProgress(frame widget.Frame, run *workspace.PacedRun, minX int) {
	const barWidth = 12
	state, style := describeProgress(run, frame.Theme)
	if !run.HasResult() || frame.W-1-minX < canvas.Width(state)+2 {
		return
	}
	status := run.Result.Sampler
	count := fmt.Sprintf(" %d/%d ", status.StepCount, status.TargetStepCount)
	if status.IsDone {
		count = fmt.Sprintf(" %d chains × %d draws ", status.ChainCount, status.DrawCount)
	}
	if run.Result.DivergenceCount > 0 {
		count += fmt.Sprintf("· %d divergent ", run.Result.DivergenceCount)
	}
	end := frame.PrintRight(frame.W-1, 0, style, " "+state+" ")
	if end-minX > canvas.Width(count) {
		end = frame.PrintRight(end, 0, frame.DimStyle(), count)
	}
	if !status.IsDone && end-minX > barWidth+1 {
		filledWidth := barWidth * status.StepCount / status.TargetStepCount
		frame.Print(end-barWidth, 0, canvas.Style{Fg: frame.Good.Full}, strings.Repeat("━", filledWidth))
	}
}

// PrintCondition writes the key and name of an estimate's condition in its color, and returns the x after them.
func PrintCondition(row canvas.Canvas, x int, estimate fit.Estimate) int {
	style := figure.SelectConditionStyle(estimate.ConditionRank)
	const keyWidth = 2
	text := string(style.Marker()) + " " + canvas.Abbreviate(figure.FormatCondition(estimate), row.W-x-keyWidth)
	return row.Print(x, 0, style.NewTextStyle(row.Theme), text)
}

// Diagnostic is a formatted convergence statistic.
type Diagnostic struct {
	Value        string
	IsSufficient bool
	IsPending    bool // during warm-up, when there are no draws to judge
}

func (d Diagnostic) String() string {
	if d.IsPending {
		return "– "
	}
	if d.IsSufficient {
		return d.Value + "✓"
	}
	return d.Value + "!"
}

// Style returns a warning style for a statistic that is not sufficient.
func (d Diagnostic) Style(theme *canvas.Theme) canvas.Style {
	if d.IsSufficient || d.IsPending {
		return theme.DimStyle()
	}
	return canvas.Style{Fg: theme.Warning}
}

// FormatDiagnostics formats an estimate's R-hat and the smaller of its effective sample sizes.
func FormatDiagnostics(estimate fit.Estimate, minESS float64) (rHat, ess Diagnostic) {
	const maxShownRHat, minAbbreviatedESS = 9.999, 10_000
	if trace := estimate.Trace; len(trace.Chains) > 0 && len(trace.Chains[0]) <= trace.WarmupStepCount {
		return Diagnostic{IsPending: true}, Diagnostic{IsPending: true}
	}
	size := min(estimate.ESSBulk, estimate.ESSTail)
	rHat = Diagnostic{
		Value: report.FormatRHat(min(estimate.RHat, maxShownRHat)), IsSufficient: estimate.RHat <= posterior.MaxRHat,
	}
	ess = Diagnostic{Value: report.FormatESS(size), IsSufficient: size >= minESS}
	if size >= minAbbreviatedESS {
		ess.Value = plaintext.FormatFixed(size/1000, 0) + "k"
	}
	return rHat, ess
}
