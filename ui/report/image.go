package report

import (
	"fmt"

	"overlook/model/plaintext"
)

// ImageSearchNote labels every result of a search in an image.
const ImageSearchNote = "Search in a photograph is our adaptation of the paper's model."

// DescribeTargetRank returns a sentence with the number of the first fixation on the target. targetRank is 0 if none
// of fixationCount fixations is on it.
func DescribeTargetRank(targetRank, fixationCount int) string {
	if targetRank == 0 {
		return fmt.Sprintf("Target not found in %s.", plaintext.FormatCount(fixationCount, "fixation"))
	}
	return fmt.Sprintf("Target found at fixation %d.", targetRank)
}
