package chains

import (
	"slices"

	"overlook/fit"
	"overlook/fit/posterior"
)

// history holds the diagnostics of the population means at draw counts that grow geometrically, so that it
// is the same at any speed of the sampler.
type history []checkpoint

// checkpoint holds the diagnostics of the first drawCount draws of each chain.
type checkpoint struct {
	drawCount int
	summaries []posterior.Summary // by the index of the result's estimate; zero for all but means
}

// extend returns a copy of h with the checkpoints that result has reached since.
func (h history) extend(result fit.Result) history {
	const firstDrawCount, growthDivisor = 8, 4
	extended := slices.Clone(h)
	var summarizer posterior.Summarizer
	for {
		next := checkpoint{drawCount: firstDrawCount}
		if len(extended) > 0 {
			previousCount := extended[len(extended)-1].drawCount
			next.drawCount = previousCount + previousCount/growthDivisor
		}
		if next.drawCount > result.Sampler.DrawCount {
			return extended
		}
		next.summaries = make([]posterior.Summary, len(result.Estimates))
		for i, estimate := range result.Estimates {
			if estimate.Kind == fit.Mean {
				next.summaries[i] = summarizer.Summarize(truncateChains(estimate.Trace.Draws(), next.drawCount))
			}
		}
		extended = append(extended, next)
	}
}

func truncateChains(chains [][]float64, drawCount int) [][]float64 {
	truncated := make([][]float64, len(chains))
	for i, draws := range chains {
		truncated[i] = draws[:drawCount]
	}
	return truncated
}
