package hierarchy

import (
	"slices"

	"overlook/model/psychometric"
)

// participantIndex numbers participants in the order of their first appearance.
type participantIndex map[string]int

func (p participantIndex) add(participant string) int {
	index, isKnown := p[participant]
	if !isKnown {
		index = len(p)
		p[participant] = index
	}
	return index
}

func (t *Target) addHyperparameter(h hyperparameter) int {
	t.hyperparameters = append(t.hyperparameters, h)
	return len(t.hyperparameters) - 1
}

func (t *Target) addNode() int {
	t.nodeCount++
	return t.nodeCount - 1
}

// addColumn adds a column without values. The factor of a Common group has no hyperparameters.
func (t *Target) addColumn(g *group) *column {
	c := &column{index: t.columnCount, group: g, mu: noIndex, sigma: noIndex, firstLatent: len(t.sites)}
	t.columnCount++
	g.columns = append(g.columns, c)
	return c
}

func (t *Target) addPopulationColumn(g *group, parameter psychometric.Parameter) *column {
	c := t.addColumn(g)
	c.mu = t.addHyperparameter(newMu(parameter))
	if g.structure != SingleParticipant {
		c.sigma = t.addHyperparameter(newSigma(parameter))
	}
	return c
}

// addValue appends a participant's value to the latest column. Its site may depend on parentNodes.
func (t *Target) addValue(c *column, node, participant int, parentNodes []int) {
	c.nodes = append(c.nodes, node)
	c.participants = append(c.participants, participant)
	if c.group.structure != SingleParticipant {
		t.sites = append(t.sites, newSite(parentNodes))
	}
}

// addParticipantGroup gives b one value per participant and, for an unshared lapse rate, one
// offset per condition.
func (t *Target) addParticipantGroup(b *block) {
	participants := participantIndex{}
	var firstSeries []int
	for seriesIndex, series := range t.series {
		participant := participants.add(series.Participant)
		if participant == len(firstSeries) {
			firstSeries = append(firstSeries, seriesIndex)
		}
	}
	g := &group{structure: selectStructure(len(participants), 1)}
	c := t.addPopulationColumn(g, b.parameter)
	for participant, seriesIndex := range firstSeries {
		var parentNodes []int
		for _, earlier := range t.blocks {
			parentNodes = append(parentNodes, earlier.sourceNodes[seriesIndex])
		}
		node := t.addNode()
		t.addValue(c, node, participant, parentNodes)
	}
	for _, series := range t.series {
		b.sourceNodes = append(b.sourceNodes, c.nodes[participants[series.Participant]])
	}
	b.groups = []*group{g}
	conditionCount := len(b.columns)
	b.columns = slices.Repeat([]*column{c}, conditionCount)
	if b.parameter.IsShared || conditionCount == 1 {
		return
	}
	for range conditionCount {
		offset := t.addHyperparameter(newLapseOffset())
		b.offsets = append(b.offsets, offset)
	}
}

func selectStructure(participantCount, conditionCount int) Structure {
	switch {
	case participantCount == 1:
		return SingleParticipant
	case conditionCount <= MaxFullCorrelationSize:
		return Full
	default:
		return Common
	}
}

// addConditionGroup gives b a column for each of a set of connected conditions.
func (t *Target) addConditionGroup(b *block, conditions []int) {
	participants := participantIndex{}
	for _, k := range conditions {
		for _, series := range t.series[t.seriesOffsets[k]:t.seriesOffsets[k+1]] {
			participants.add(series.Participant)
		}
	}
	g := &group{structure: selectStructure(len(participants), len(conditions))}
	b.groups = append(b.groups, g)
	if g.structure == Common {
		factor := t.addColumn(g)
		for participant := range len(participants) {
			node := t.addNode()
			t.addValue(factor, node, participant, nil)
		}
	}
	for _, k := range conditions {
		b.columns[k] = t.addPopulationColumn(g, b.parameter)
		t.addConditionValues(b, k, participants)
	}
	g.correlationStart = len(t.hyperparameters)
	switch g.structure {
	case Common:
		t.addHyperparameter(newCommonCorrelation())
	case Full:
		for row := range conditions {
			for givenCount := range row {
				t.addHyperparameter(newPartialCorrelation(len(conditions), givenCount))
			}
		}
	}
}

// addConditionValues fills a condition's column. Under Full, later columns depend on every
// participant's value, so those who missed the condition get one without data.
func (t *Target) addConditionValues(b *block, conditionIndex int, participants participantIndex) {
	c := b.columns[conditionIndex]
	if c.group.structure != Full {
		for i := t.seriesOffsets[conditionIndex]; i < t.seriesOffsets[conditionIndex+1]; i++ {
			t.addValue(c, t.linkedNode(b.parameterIndex, i), participants[t.series[i].Participant],
				t.listParentNodes(i))
		}
		return
	}
	seriesIndices := slices.Repeat([]int{noIndex}, len(participants))
	for i := t.seriesOffsets[conditionIndex]; i < t.seriesOffsets[conditionIndex+1]; i++ {
		seriesIndices[participants[t.series[i].Participant]] = i
	}
	for participant, i := range seriesIndices {
		if i == noIndex {
			node := t.addNode()
			t.addValue(c, node, participant, nil)
		} else {
			t.addValue(c, t.linkedNode(b.parameterIndex, i), participant, t.listParentNodes(i))
		}
	}
}

// listParentNodes returns a series' values of the parameters added so far. The lapse rate enters
// on its natural scale, on which its effect on the other parameters is nearly linear.
func (t *Target) listParentNodes(seriesIndex int) []int {
	var nodes []int
	for _, b := range t.blocks {
		if b.parameter.Link == psychometric.LapseLogit {
			nodes = append(nodes, t.naturalNode(b.parameterIndex, seriesIndex))
		} else {
			nodes = append(nodes, t.linkedNode(b.parameterIndex, seriesIndex))
		}
	}
	return nodes
}
