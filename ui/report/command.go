package report

import (
	"regexp"
	"strconv"
	"strings"

	"overlook/model/plaintext"
)

var unquotedWordPattern = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// FormatShellCommand returns an overlook command for a POSIX shell, in which every argument stays one word.
func FormatShellCommand(args ...string) string {
	return quoteArgs(append([]string{"overlook"}, args...))
}

// quoteArgs joins args so that a POSIX shell takes each literally.
func quoteArgs(args []string) string {
	var words []string
	for _, arg := range args {
		switch {
		case unquotedWordPattern.MatchString(arg):
		case plaintext.Sanitize(arg) != arg:
			quoted := strconv.Quote(arg)
			arg = "$'" + strings.ReplaceAll(quoted[1:len(quoted)-1], "'", `\'`) + "'"
		default:
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
