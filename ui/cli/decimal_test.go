package cli

import (
	"strings"
	"testing"
)

func TestIntegerFlagsAreDecimal(t *testing.T) {
	actual := mustRunCommand(t, "",
		"simulate --experiment 03 --participants 010 --seed 08 --soas 0,9 --repetitions 010,09")
	expected := mustRunCommand(t, "",
		"simulate --experiment 3 --participants 10 --seed 8 --soas 0,9 --repetitions 10,9")
	if actual != expected {
		t.Error("leading zeros changed the result")
	}
	for _, line := range []string{"--seed 0x10", "fit - --chains 0b11", "sweep --trials 1_0", "search --display 1.5"} {
		result := runCommand(t, "", line)
		if result.status != ExitUsage || !strings.Contains(result.stderr, "expected a decimal integer") {
			t.Errorf("%s: %+v", line, result)
		}
	}
}
