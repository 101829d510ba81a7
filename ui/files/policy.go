package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Policy is the overwrite rule: an output replaces an existing file only if that has the same content, is an
// unmodified output of the same owner in the manifest, or Force is set. The zero value does not force.
type Policy struct {
	// Inputs are never replaced or removed, even with Force.
	Inputs []fs.FileInfo
	// Force permits replacing any other regular file that has the name of an output.
	Force bool
}

// NewPolicy returns a policy that protects the files at inputPaths. It ignores paths that do not exist.
func NewPolicy(force bool, inputPaths ...string) Policy {
	policy := Policy{Force: force}
	for _, path := range inputPaths {
		info, err := os.Stat(path)
		if err == nil {
			policy.Inputs = append(policy.Inputs, info)
		}
	}
	return policy
}

// inspectTarget reports whether path exists. It returns a *ConflictError if not even Force may replace it.
func (p Policy) inspectTarget(path string) (exists bool, err error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, wrapWriteError(path, err)
	}
	if !info.Mode().IsRegular() {
		return true, &ConflictError{Path: path, Reason: NotRegular}
	}
	if slices.ContainsFunc(p.Inputs, func(input fs.FileInfo) bool { return os.SameFile(info, input) }) {
		return true, &ConflictError{Path: path, Reason: Input}
	}
	return true, nil
}

// ConflictReason is the reason why an existing file may not be replaced.
type ConflictReason int

// The reasons. Policy.Force overrides all but Input and NotRegular.
const (
	Input            ConflictReason = iota // the command reads the file
	NotRegular                             // it is a directory, a symbolic link or a device
	DifferentContent                       // a single output file exists with other content
	Unlisted                               // the manifest has no entry for it
	OtherOwner                             // its entry belongs to another command or input
	Modified                               // its hash differs from that of its entry
	InvalidManifest                        // it is a manifest that cannot be parsed
)

// ConflictError is an existing file that prevents a write.
type ConflictError struct {
	Path   string
	Reason ConflictReason
	Owner  Owner // set for OtherOwner
}

func (e *ConflictError) Error() string {
	cause := [...]string{
		Input:            "it is an input",
		NotRegular:       "it is a directory, a symbolic link or a device",
		DifferentContent: "it exists with other content",
		Unlisted:         "it exists, and is not listed in the directory's manifest of outputs",
		OtherOwner:       fmt.Sprintf("it is an output of '%s'", e.Owner),
		Modified:         "it was modified after overlook wrote it",
		InvalidManifest:  "it is not a valid manifest of outputs",
	}[e.Reason]
	advice := "Choose another --out, or add --force to replace it"
	if e.Reason == Input || e.Reason == NotRegular {
		advice = "Choose another --out"
	}
	return fmt.Sprintf("will not overwrite %s: %s. %s", e.Path, cause, advice)
}

// wrapWriteError replaces any temporary path in err by path. It returns nil if err is nil.
func wrapWriteError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, isMatch := errors.AsType[*fs.PathError](err); isMatch {
		err = pathError.Err
	}
	if linkError, isMatch := errors.AsType[*os.LinkError](err); isMatch {
		err = linkError.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
