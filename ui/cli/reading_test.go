package cli

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"overlook/fit/trials"
	"overlook/model/dataset"
	"overlook/ui/flagset"
	"overlook/ui/report"
)

// formatCells writes cells as " soa:first/trials", followed by "=simultaneous" if the task has that response.
func formatCells(cells []dataset.Cell, task dataset.Task) string {
	var text string
	for _, cell := range cells {
		text += fmt.Sprintf(" %g:%d/%d", cell.SOA, cell.ProbeFirstCount, cell.TrialCount)
		if task != dataset.Order {
			text += fmt.Sprintf("=%d", cell.SimultaneousCount)
		}
	}
	return text
}

func formatSeries(data dataset.Dataset) string {
	var parts []string
	for _, condition := range data.Conditions {
		for _, series := range condition.Series {
			parts = append(parts, condition.Name+" "+series.Participant+formatCells(series.Cells, data.Task))
		}
	}
	return strings.Join(parts, ", ")
}

// formatPooled writes the number of participants, and the cells summed over all series.
func formatPooled(data dataset.Dataset) string {
	sums := map[float64]dataset.Cell{}
	for _, series := range data.ListSeries() {
		for _, cell := range series.Cells {
			sum := sums[cell.SOA]
			cell.ProbeFirstCount += sum.ProbeFirstCount
			cell.SimultaneousCount += sum.SimultaneousCount
			cell.TrialCount += sum.TrialCount
			sums[cell.SOA] = cell
		}
	}
	cells := slices.SortedFunc(maps.Values(sums), func(a, b dataset.Cell) int { return cmp.Compare(a.SOA, b.SOA) })
	return fmt.Sprint(data.ComputeTotals().ParticipantCount, formatCells(cells, data.Task))
}

func parseReadingArgs(t *testing.T, args []string) (paths []string, options trials.Options) {
	t.Helper()
	options, paths, err := flagset.Reading.Parse(args)
	err = cmp.Or(err, flagset.ValidateReading(options))
	if err != nil {
		t.Fatal(err)
	}
	return paths, options
}

// describeReading returns the data with their audit and warnings, or the error.
func describeReading(t *testing.T, stdin, line string, format func(dataset.Dataset) string) string {
	t.Helper()
	paths, options := parseReadingArgs(t, strings.Fields(line))
	data, audit, err := trials.Read(t.Context(), paths, strings.NewReader(stdin), options)
	if err != nil {
		return "refused: " + report.ExplainReadError(err).Error()
	}
	source := report.Source{Audit: report.Audit{Audit: audit}}
	return fmt.Sprintf("%s; %v %v",
		format(data), source.FormatAuditLines(data.ComputeTotals()), source.Audit.ListWarnings())
}

// assertReading requires actual to begin with the first part of expected, and to contain the others.
func assertReading(t *testing.T, actual, expected string) {
	t.Helper()
	parts := strings.Split(expected, " … ")
	isMissing := func(part string) bool { return !strings.Contains(actual, part) }
	if !strings.HasPrefix(actual, parts[0]) || slices.ContainsFunc(parts, isMissing) {
		t.Errorf("actual   %s\nexpected %s", actual, expected)
	}
}

const (
	threeParticipants = "3 -90:30/30 -60:27/30 -30:21/30 0:15/30 30:9/30 60:3/30 90:0/30;"
	staircaseArgs     = "tables/staircase-below-zero.csv --response correct --soa-unit 60Hz"
	staircaseLeadArgs = staircaseArgs + " --correct 1 --probe-leads led=left"
	intactWorkbook    = "6 -100:236/240 -60:220/240 -20:161/240 0:119/240 20:71/240 60:19/240 100:5/240;"
)

var fileCases = []struct{ args, expected string }{
	{"tables/simultaneity.csv", "refused … peaks … --simultaneous 1"},
	{"tables/simultaneity.csv --simultaneous 1",
		"3 -300:0/30=6 -150:0/30=24 -70:0/30=27 0:0/30=30 70:0/30=27 150:0/30=21 300:0/30=6;"},
	{"tables/simultaneity.csv --simultaneous 0", "refused … --simultaneous 1 in place of --simultaneous 0"},
	{"tables/ternary.csv", "refused … ternary … --simultaneous same"},
	{"tables/ternary.csv --simultaneous same", "refused … --probe-first left … --probe-first right"},
	{"tables/ternary.csv --probe-first left --simultaneous same",
		"3 -90:27/30=3 -60:21/30=9 -30:12/30=15 0:6/30=18 30:3/30=15 60:0/30=9 90:0/30=3;"},
	{"tables/accuracy.csv --response accuracy", "refused … --correct 1 --probe-leads … w cannot be estimated"},
	{"tables/accuracy.csv --response accuracy --correct 1", "refused … --probe-leads … w cannot be estimated"},
	{staircaseArgs, "refused … accuracy.\n  --correct 1 --probe-leads led=left"},
	{staircaseArgs + " --correct 1", "refused … staircase … --probe-leads led=left"},
	{staircaseLeadArgs, "refused … 120 trials … --negative-soa zero … --negative-soa reversed"},
	{staircaseLeadArgs + " --negative-soa zero",
		"3 -66.667:30/30 -33.333:27/30 -16.667:21/30 0:90/180 16.667:9/30 33.333:3/30 66.667:0/30;"},
	{staircaseLeadArgs + " --negative-soa reversed",
		"3 -66.667:30/30 -33.333:42/60 -16.667:36/60 0:30/60 16.667:24/60 33.333:18/60 66.667:0/30;"},
	{"tables/participant-column.csv", threeParticipants},
	{"tables/second-factor.csv",
		`3 -90:102/120 -60:96/120 -30:78/120 0:60/120 30:42/120 60:24/120 90:18/120;` +
			` … Pooled over "posture" … clearly differ between the values of "posture"`},
	{"tables/practice.csv", "refused … --where 'block!=practice'"},
	{"tables/practice.csv --where block!=practice", "1 -50:19/20 50:1/20;"},
	{"tables/file-per-block", "refused … --path-pattern '{participant}_{condition}.csv'"},
	{"tables/file-per-block --path-pattern {participant}_{condition}.csv",
		"3 -90:60/60 -60:57/60 -30:48/60 0:36/60 30:24/60 60:9/60 90:3/60; … 2 conditions: adapted, baseline"},
	{"tables/file-per-block --path-pattern {participant}/*_{condition}.csv",
		"3 -90:60/60 -60:57/60 -30:48/60 0:36/60 30:24/60 60:9/60 90:3/60; … 2 conditions"},
	{"tables/frequencies.csv", "refused … --trials count"},
	{"tables/frequencies.csv --response response", "refused … --trials count"},
	{"tables/frequencies.csv --trials count", "1 -50:35/40 50:5/40;"},
	{"tables/frames.csv", "refused … steeper … --soa-unit 60Hz"},
	{"tables/frames.csv --soa-unit 100Hz", "1 -240:40/40 -120:38/40 -40:30/40 0:20/40 40:10/40 120:2/40 240:0/40;"},
	{"tables/subtotal.csv", "2 -50:35/40 50:6/40; … 2 rows: totals"},
	{"tables/commented.csv", "1 -50:18/20 0:10/20 50:2/20; … 3 rows: comments"},
	{"tables/pasted-twice.csv", "1 -50:18/20 50:2/20; … 2 rows: an exact repeat"},
	{"tables/codebook", threeParticipants + " … codebook.txt (no SOA"},
	{"tables/which-second.csv --response judgement --probe-first tall", "refused … --reverse-where question=second"},
	{"tables/which-second.csv --response judgement --probe-first tall --reverse-where question=second",
		threeParticipants},
	{"tables/headerless.txt", "refused … no header … --soa COLUMN"},
	{"tables/headerless.txt --soa 1 --count 2 --trials 3",
		"1 -90:10/10 -60:9/10 -30:7/10 0:5/10 30:3/10 60:1/10 90:0/10;"},
	{"tables/failures.csv --count n_left", "refused … --failures COLUMN"},
	{"tables/failures.csv --count n_left --failures n_right", threeParticipants},
	{"tables/proportions.csv", "refused … --proportion COLUMN"},
	{"tables/proportions.csv --proportion proportion --trials n", threeParticipants},
	{"tables/wide.csv", "refused … wide format … pivot_longer"},
	{"tables/archive.zip", "refused … zip archive … Unpack"},
	{"tables/matlab", "refused … MATLAB … writetable"},
	{"tables/matlab/p1.mat", "refused … MATLAB … writetable"},
	{"tables/shift-jis.csv",
		"1 -100:40/40 -60:37/40 -20:25/40 0:18/40 20:11/40 60:4/40 100:2/40; … windows-1252 … --encoding"},
	{"tables/shift-jis.csv --encoding shift_jis",
		"1 -100:40/40 -60:37/40 -20:25/40 0:18/40 20:11/40 60:4/40 100:2/40; … 中立, 手掛 … as shift_jis"},
	{"tables/shell-text.csv", "refused … --where 'response!=$HOME'"},
	{"workbooks/control-character.xlsx", `refused … sheet "d" is damaged`},
	{"workbooks/truncated.xlsx", `refused … sheet "d" is damaged`},
	{"workbooks/hidden-sheet.xlsx", `refused … sheet "final" … hidden sheets "old"`},
	{"workbooks/hidden-sheet.xlsx --participant who --soa lag --response first",
		intactWorkbook + ` … sheet "final" … Ignored the hidden sheet "old"`},
	{"workbooks/hidden-rows.xlsx", "refused … --hidden-rows include … --hidden-rows skip"},
	{"workbooks/hidden-rows.xlsx --hidden-rows include", intactWorkbook},
	{"workbooks/hidden-rows.xlsx --hidden-rows skip",
		"4 -100:157/160 -60:146/160 -20:108/160 0:79/160 20:45/160 60:10/160 100:2/160; … 560 rows: hidden"},
	{"workbooks/formulas-without-values.xlsx", "refused … uncalculated formulas"},
	{"workbooks/formulas-zero.xlsx", "refused … uncalculated formulas"},
	{"workbooks/rounding.xlsx",
		"6 -100:1180/1200 -60:1100/1200 -20:805/1200 0:595/1200 20:355/1200 60:95/1200 100:25/1200; … 8400 trials"},
	{"workbooks/dates.xlsx --condition day", intactWorkbook + " … 2025-12-10"},
}

func TestFilesAreReadOrRefused(t *testing.T) {
	t.Chdir("testdata")
	for _, c := range fileCases {
		t.Run(c.args, func(t *testing.T) { assertReading(t, describeReading(t, "", c.args, formatPooled), c.expected) })
	}
}

// The explorer lists the choices, and prints the flags of the selected one.
func TestAmbiguityChoicesRoundTripThroughFlags(t *testing.T) {
	t.Chdir("testdata")
	var choiceCount int
	for _, c := range fileCases {
		paths, options := parseReadingArgs(t, strings.Fields(c.args))
		_, _, err := trials.Read(t.Context(), paths, nil, options)
		ambiguity, isAmbiguous := errors.AsType[*trials.AmbiguityError](err)
		if !isAmbiguous {
			continue
		}
		for _, choice := range ambiguity.Choices {
			choiceCount++
			_, parsed := parseReadingArgs(t, flagset.Reading.FormatArgs(choice.Options))
			if fmt.Sprint(parsed) != fmt.Sprint(choice.Options) || fmt.Sprint(parsed) == fmt.Sprint(options) {
				t.Errorf("%s: choice %q gives %+v", c.args, choice.Label, parsed)
			}
		}
	}
	if choiceCount == 0 {
		t.Error("no case offered a choice")
	}
}

func TestNoncharactersGiveWellFormedSVG(t *testing.T) {
	directory := t.TempDir()
	runCommand(t, "", "fit testdata/tables/noncharacter.csv --draws 20 --chains 1 --out", directory)
	paths, err := filepath.Glob(filepath.Join(directory, "*.svg"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no SVG file: %v", err)
	}
	for _, path := range paths {
		err := xml.Unmarshal([]byte(readFile(t, path)), new(struct{}))
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func createInputFiles(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666))
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestDirectoriesAreReadOnce(t *testing.T) {
	check := func(line, expected string) { assertReading(t, describeReading(t, "", line, formatSeries), expected) }
	first, second := trialHeader+"-50,1\n50,0", trialHeader+"-50,1\n50,1"
	createInputFiles(t, map[string]string{
		"lab/p10.csv": second, "lab/p2.csv": first, "lab/p2_copy.csv": first, "lab/.p3.csv": first + "\n0,1",
		"lab/run.log": "1", "lab/notes.txt": "tired, today", "lab/p4.csv": trialHeader, "again/p2.csv": first + "\n0,1",
	})
	check("lab lab/p10.csv", "all p2 -50:1/1 50:0/1, all p10 -50:1/1 50:1/1; … .p3.csv (hidden) … run.log … "+
		"named twice … notes.txt … (a copy of … p4.csv (only a header)")
	check("lab/p2.csv again", "refused … same name … --path-pattern")
	check("lab again", "refused … --path-pattern")
	createInputFiles(t, map[string]string{"main.csv": countHeader + twoRows, "practice.csv": countHeader + "1,a,0,1,2"})
	check(".", "refused: practice.csv … practice trials")
	const header, rows = "id,soa,response\n", "1,-50,1\n1,50,0\n1,0,1\n"
	createInputFiles(t, map[string]string{
		"1.csv": header + strings.Repeat(rows, 20), "all.csv": header + "2,50,0\n" + strings.Repeat(rows, 20),
		"backup.csv": header + strings.Repeat(rows, 13),
	})
	check("1.csv all.csv", "refused … count twice")
	check("1.csv backup.csv", "refused … backup.csv … count twice")
	check("lost.csv", "refused … lost.csv")
}

func TestSheetsAreSelected(t *testing.T) {
	t.Chdir(t.TempDir())
	check := func(line, expected string) { assertReading(t, describeReading(t, "", line, formatSeries), expected) }
	book := excelize.NewFile()
	addSheet := func(sheet string, soa float64) {
		rounded, styleErr := book.NewStyle(&excelize.Style{NumFmt: 1})
		_, sheetErr := book.NewSheet(sheet)
		err := cmp.Or(styleErr, sheetErr, book.SetCellStr(sheet, "A1", "A title"),
			book.SetSheetRow(sheet, "B3", &[]string{"SOA", "Response"}),
			book.SetSheetRow(sheet, "B4", &[]float64{-0.05, 1}),
			book.SetSheetRow(sheet, "B6", &[]float64{soa, 0, 99}), book.SetCellStyle(sheet, "B4", "B6", rounded),
			book.SaveAs("p.xlsx"))
		if err != nil {
			t.Fatal(err)
		}
	}
	addSheet("Monday", 0.05)
	check("p.xlsx", "all p -50:1/1 50:0/1;")
	addSheet("Tuesday", 0.07)
	check("p.xlsx", "refused … --sheet Monday --sheet Tuesday")
	check("p.xlsx --sheet tuesday", "all p -50:1/1 70:0/1;")
	check("p.xlsx --sheet Monday --sheet Tuesday", "all Monday -50:1/1 50:0/1, all Tuesday -50:1/1 70:0/1;")
}
