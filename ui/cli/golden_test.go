package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"overlook/ui/golden"
)

// formatFactorialPopulations returns the flags of a 2 × 2 design in which posture lowers C.
func formatFactorialPopulations() string {
	var flags []string
	populations := []string{"near_up:C_mean=70", "near_down:C_mean=30", "far_up:C_mean=70", "far_down:C_mean=30"}
	for _, population := range populations {
		flags = append(flags, "--population "+population+",C_sd=6,w_mean=0.5,w_sd=0.03")
	}
	return strings.Join(flags, " ")
}

func TestCommandOutputMatchesGoldenFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	const ternaryPopulation = "a:w_mean=0.5,w_sd=0.03,C_mean=60,C_sd=9,window_mean=40,window_sd=5"
	for _, testCase := range []struct{ name, arguments string }{
		{"simulate",
			"simulate --participants 4 --soas 0,-60,-30,30,60 --out factorial.csv " + formatFactorialPopulations()},
		{"simulate-ternary",
			"simulate --participants 3 --task ternary --out ternary.csv --population " + ternaryPopulation},
		{"fit", "fit factorial.csv --factors distance,posture --contrast far=far_up-far_down --rope w=0.05 --out fit"},
		{"fit-ternary", "fit ternary.csv --individuals --hdi 0.9 --out fit-ternary"},
		{"fit-paper", "fit factorial.csv --preset paper --shared w --draws 600"},
		{"compare", "compare ternary.csv --out compare"},
		{"power", "power --experiment 3 --participants 3,5 --studies 4 --out power"},
		{"search", "search --ratio 20 --item 1,1=green:45"},
		{"search-json", "search --features pixel --json"},
		{"sweep", "sweep --trials 100 --out sweep"},
	} {
		result := runCommand(t, "", testCase.arguments)
		output := fmt.Sprintf("%s\nexit status %d\n%s", result.stdout, result.status, result.stderr)
		golden.Check(t, testCase.name+"/stdout", output)
		if info, err := os.Stat(testCase.name); err == nil && info.IsDir() {
			golden.CheckDirectory(t, testCase.name, testCase.name)
		}
	}
}
