package report

import (
	"bytes"
	_ "embed"
	"html/template"
	"io"
	"sync"

	"overlook/ui/figure"
	"overlook/ui/files"
	"overlook/ui/plot"
)

//go:embed report.html
var reportTemplate string

// NewFigureFiles returns an SVG file for each of figures.
func NewFigureFiles(figures ...plot.Figure) []files.File {
	var outputs []files.File
	for _, f := range figures {
		outputs = append(outputs, newSVGFile(f.Name, f.RenderSVG))
	}
	return outputs
}

func newSVGFile(stem string, renderSVG func() []byte) files.File {
	return files.File{Name: stem + ".svg", Write: func(w io.Writer) error {
		_, err := w.Write(renderSVG())
		return err
	}}
}

// renderedFigure is a figure whose SVG is rendered once, for both its own file and report.html.
type renderedFigure struct {
	plot.Figure
	renderSVG func() []byte // memoized
}

// InlineSVG returns the svg element, without the XML prolog. gonum has escaped the text in it.
func (f renderedFigure) InlineSVG() template.HTML {
	document := f.renderSVG()
	return template.HTML(document[bytes.Index(document, []byte("<svg")):])
}

// templateData is the input of reportTemplate.
type templateData struct {
	Analysis
	Tables      []Table
	Individuals Table
	Figures     []renderedFigure
}

func (d templateData) writeHTML(w io.Writer) error {
	return template.Must(template.New("").Parse(reportTemplate)).Execute(w, d)
}

// ListFigures returns the figures of a finished fit, with figure.SimulatedLabel if the data are simulated.
func (a Analysis) ListFigures() []plot.Figure {
	figures := figure.NewFitFigures(a.Result)
	if a.Simulated {
		for i := range figures {
			figures[i].Footnote = figure.SimulatedLabel
		}
	}
	return figures
}

// ListFiles returns the files that `fit --out` writes.
func (a Analysis) ListFiles() []files.File {
	data := templateData{Analysis: a, Tables: NewFitTables(a.Result), Individuals: NewIndividualsTable(a.Result)}
	outputs := []files.File{
		{Name: "draws.csv", Write: a.writeDraws},
		{Name: "participant-draws.csv", Write: a.writeParticipantDraws},
		{Name: "summary.csv", Write: a.writeSummary},
		files.NewJSONFile("fit.json", a),
	}
	for _, f := range a.ListFigures() {
		rendered := renderedFigure{Figure: f, renderSVG: sync.OnceValue(f.RenderSVG)}
		data.Figures = append(data.Figures, rendered)
		outputs = append(outputs, newSVGFile(f.Name, rendered.renderSVG))
	}
	return append(outputs, files.File{Name: "report.html", Write: data.writeHTML})
}

// ListFitFileNames returns every name that Analysis.ListFiles may return, so that `fit --out` can check its
// directory before sampling.
func ListFitFileNames() []string {
	names := []string{"fit.json", "summary.csv", "draws.csv", "participant-draws.csv", "report.html"}
	for _, name := range figure.FitFigureNames() {
		names = append(names, name+".svg")
	}
	return names
}
