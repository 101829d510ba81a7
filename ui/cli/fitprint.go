package cli

import "overlook/ui/report"

func printAnalysis(p textPrinter, analysis report.Analysis, printsIndividuals bool) {
	p.printAudit(analysis.FormatAuditLines(analysis.Data))
	p.printLabeled("Model    ", analysis.FormatRunSummary())
	tables := report.NewFitTables(analysis.Result)
	if printsIndividuals {
		tables = append(tables, report.NewIndividualsTable(analysis.Result))
	}
	for _, table := range tables {
		if len(table.Rows) > 0 {
			p.printBlankLine()
			p.printTable(table)
		}
	}
}

func printComparison(p textPrinter, result comparison) {
	p.printAudit(result.FormatAuditLines(result.Data))
	p.printBlankLine()
	p.printTable(report.NewComparisonTable(result.Comparison))
	p.printBlankLine()
	p.printf("A higher elpd predicts better. A difference of less than two standard errors is inconclusive. "+
		"Cells with a Pareto k above %.2g have unreliable scores.", result.Models[0].ParetoKThreshold)
}
