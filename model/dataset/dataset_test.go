package dataset

import (
	"fmt"
	"strings"
	"testing"
)

func TestFindConnectedConditionsFollowsIndirectLinks(t *testing.T) {
	var data Dataset
	for _, participants := range []string{"a b", "x", "c d", "y x", "d a", "z"} {
		var condition Condition
		for participant := range strings.FieldsSeq(participants) {
			condition.Series = append(condition.Series, Series{Participant: participant})
		}
		data.Conditions = append(data.Conditions, condition)
	}
	const expected = "[[0 2 4] [1 3] [5]]"
	if actual := fmt.Sprint(data.FindConnectedConditions()); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
	if data.Conditions[0].SharesParticipants(data.Conditions[2]) ||
		!data.Conditions[0].SharesParticipants(data.Conditions[4]) {
		t.Error("expected condition 0 to share participants with 4, and not with 2")
	}
}
