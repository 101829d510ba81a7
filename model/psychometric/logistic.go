package psychometric

import (
	"math"

	"overlook/model/compute"
	"overlook/model/prior"
)

// The logistic function's parameters, which TVA derives.
var (
	PSS   = Quantity{Name: "pss", Unit: "ms", Description: "point of subjective simultaneity"}
	Width = Quantity{Name: "width", Unit: "ms", Description: "width from 90% to 10%"}
)

// logOddsRange is 2·ln 9, the decrease in log odds from 90% to 10%.
const logOddsRange = 4.394449154672439

// Logistic is the classical psychometric function,
//
//	G = 1 / (1 + exp(2·ln 9·(s − pss)/width)).
func Logistic() BaseFunction {
	return BaseFunction{
		Name:  "logistic",
		Title: "the logistic function",
		Parameters: []Parameter{
			{
				Quantity: PSS, Link: Identity, Initial: 0,
				Mu: prior.Normal{Mean: 0, SD: 100}, Sigma: prior.HalfNormal{Scale: 50},
			},
			{
				Quantity: Width, Link: Log, Initial: 150,
				Mu: prior.Normal{Mean: math.Log(150), SD: 1}, Sigma: prior.HalfNormal{Scale: 0.5},
			},
		},
		HasLocation:   true,
		Evaluate:      evaluateLogistic,
		Backpropagate: backpropagateLogistic,
	}
}

func evaluateLogistic(values [][]float64, curves *Curves) {
	const maxLogOdds = 600
	for i, points := range curves.Points {
		pss := values[0][i]
		slope := logOddsRange / values[1][i]
		for j := range points {
			point := &points[j]
			logOdds := slope * (pss - point.SOA)
			if logOdds > maxLogOdds {
				logOdds = maxLogOdds
			}
			odds := compute.FastExp(logOdds)
			point.Second = 1 / (1 + odds)
			point.First = odds * point.Second
		}
	}
}

func backpropagateLogistic(values [][]float64, curves *Curves, gradients [][]float64) {
	for i, points := range curves.Points {
		pss := values[0][i]
		width := values[1][i]
		// The sum of the derivatives with respect to the log odds, and that sum weighted by s − pss.
		var sum, moment float64
		for j := range points {
			point := &points[j]
			term := point.Gradient * point.First * point.Second
			sum += term
			moment += term * (point.SOA - pss)
		}
		slope := logOddsRange / width
		gradients[0][i] += slope * sum
		gradients[1][i] += slope * moment / width
		curves.ShiftGradients[i] = -slope * sum
	}
}
