// Package figure builds the plots of fits, searches and simulated studies.
package figure

// SimulatedLabel is the footnote of a figure of simulated data.
const SimulatedLabel = "simulated data"
