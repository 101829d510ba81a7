package dataset

import "slices"

// FindConnectedConditions partitions the condition indices into sets that share participants,
// directly or through other conditions. Sets and their indices are in ascending order.
func (d Dataset) FindConnectedConditions() [][]int {
	// labels[k] is the smallest condition index known to be connected to condition k.
	labels := make([]int, len(d.Conditions))
	firstConditions := map[string]int{}
	for k, condition := range d.Conditions {
		labels[k] = k
		for _, series := range condition.Series {
			if first, isKnown := firstConditions[series.Participant]; isKnown {
				mergeLabels(labels[:k+1], labels[first], labels[k])
			} else {
				firstConditions[series.Participant] = k
			}
		}
	}
	sets := make([][]int, len(labels))
	for k, label := range labels {
		sets[label] = append(sets[label], k)
	}
	return slices.DeleteFunc(sets, func(set []int) bool { return set == nil })
}

// mergeLabels replaces the larger of two labels by the smaller.
func mergeLabels(labels []int, a, b int) {
	if a == b {
		return
	}
	for k, label := range labels {
		if label == max(a, b) {
			labels[k] = min(a, b)
		}
	}
}

// SharesParticipants reports whether any participant served in both conditions.
func (c Condition) SharesParticipants(other Condition) bool {
	participants := map[string]bool{}
	for _, series := range c.Series {
		participants[series.Participant] = true
	}
	return slices.ContainsFunc(other.Series, func(series Series) bool { return participants[series.Participant] })
}
