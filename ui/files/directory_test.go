package files

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

var (
	fitOwner     = Owner{Command: "fit"}
	compareOwner = Owner{Command: "compare"}
)

func writeLine(t *testing.T, path, line string) {
	t.Helper()
	err := os.WriteFile(path, []byte(line+"\n"), 0o666)
	requireNoError(t, err)
}

func mustWriteDirectory(t *testing.T, policy Policy, directory string, owner Owner, outputs ...File) {
	t.Helper()
	err := policy.WriteDirectory(t.Context(), directory, owner, outputs...)
	requireNoError(t, err)
}

// assertLines checks that directory holds exactly the expected one-line files, apart from a manifest.
func assertLines(t *testing.T, directory string, expected map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(directory)
	requireNoError(t, err)
	actual := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(directory, entry.Name()))
		requireNoError(t, err)
		actual[entry.Name()] = strings.TrimSpace(string(content))
	}
	delete(actual, ManifestName)
	if !maps.Equal(actual, expected) {
		t.Errorf("files = %v, expected %v", actual, expected)
	}
}

func assertConflict(t *testing.T, err error, expected ConflictReason) {
	t.Helper()
	conflict, isConflict := errors.AsType[*ConflictError](err)
	if !isConflict || conflict.Reason != expected {
		t.Errorf("error = %v, expected conflict reason %d", err, expected)
	}
}

func TestWriteFileRejectsOtherContent(t *testing.T) {
	t.Chdir(t.TempDir())
	writeLine(t, "a", "old")
	err := Policy{}.WriteFile(t.Context(), NewTextFile("a", "old"))
	requireNoError(t, err)
	err = Policy{}.WriteFile(t.Context(), NewTextFile("a", "new"))
	assertConflict(t, err, DifferentContent)
	err = NewPolicy(true, "a").WriteFile(t.Context(), NewTextFile("./a", "new"))
	assertConflict(t, err, Input)
	assertLines(t, ".", map[string]string{"a": "old"})
	err = NewPolicy(true).WriteFile(t.Context(), NewTextFile("a", "new"))
	requireNoError(t, err)
	assertLines(t, ".", map[string]string{"a": "new"})
}

func TestConflictsAreRejectedBeforeAnyWriteUnlessForced(t *testing.T) {
	for reason, createConflict := range map[ConflictReason]func(){
		Unlisted: func() { writeLine(t, "b", "old") },
		OtherOwner: func() {
			mustWriteDirectory(t, Policy{}, ".", compareOwner, NewTextFile("b", "old"))
		},
		Modified: func() {
			mustWriteDirectory(t, Policy{}, ".", fitOwner, NewTextFile("b", "original"))
			writeLine(t, "b", "old")
		},
		InvalidManifest: func() {
			writeLine(t, "b", "old")
			writeLine(t, ManifestName, `{"version": 1, "files": {`)
		},
	} {
		t.Chdir(t.TempDir())
		createConflict()
		outputs := []File{NewTextFile("a", "new"), NewTextFile("b", "new")}
		assertConflict(t, Policy{}.CheckDirectory(".", Claim{fitOwner, []string{"a", "b"}}), reason)
		err := Policy{}.WriteDirectory(t.Context(), ".", fitOwner, outputs...)
		assertConflict(t, err, reason)
		assertLines(t, ".", map[string]string{"b": "old"})
		mustWriteDirectory(t, NewPolicy(true), ".", fitOwner, outputs...)
		assertLines(t, ".", map[string]string{"a": "new", "b": "new"})
		requireNoError(t, Policy{}.CheckDirectory(".", Claim{fitOwner, []string{"a", "b"}}))
	}
}

func TestOnlyUnmodifiedOwnFilesAreRemovedAsStale(t *testing.T) {
	t.Chdir(t.TempDir())
	mustWriteDirectory(t, Policy{}, ".", compareOwner, NewTextFile("other", "old"))
	mustWriteDirectory(t, Policy{}, ".", fitOwner,
		NewTextFile("replaced", "old"), NewTextFile("stale", "old"),
		NewTextFile("modified", "old"), NewTextFile("input", "old"))
	writeLine(t, "modified", "edited")
	policy := NewPolicy(true, "input")
	mustWriteDirectory(t, policy, ".", fitOwner, NewTextFile("replaced", "new"))
	assertLines(t, ".", map[string]string{"other": "old", "replaced": "new", "modified": "edited", "input": "old"})
}

func TestEditedManifestCannotReachOutsideItsDirectory(t *testing.T) {
	outside := t.TempDir()
	path := filepath.Join(outside, "data")
	writeLine(t, path, "kept")
	directory := t.TempDir()
	relativePath, err := filepath.Rel(directory, path)
	requireNoError(t, err)
	err = os.Symlink(outside, filepath.Join(directory, "link"))
	requireNoError(t, err)
	for _, name := range []string{path, relativePath, "link/data"} {
		writeLine(t, filepath.Join(directory, ManifestName), fmt.Sprintf(
			`{"version": 1, "files": {%q: {"command": "fit", "sha256": "%x"}}}`, name, sha256.Sum256([]byte("kept\n"))))
		assertConflict(t, Policy{}.CheckDirectory(directory), InvalidManifest)
		mustWriteDirectory(t, NewPolicy(true), directory, fitOwner, NewTextFile("a", "new"))
		assertLines(t, outside, map[string]string{"data": "kept"})
	}
	err = os.Symlink(path, filepath.Join(directory, "b"))
	requireNoError(t, err)
	err = NewPolicy(true).WriteDirectory(t.Context(), directory, fitOwner, NewTextFile("b", "new"))
	assertConflict(t, err, NotRegular)
	assertLines(t, outside, map[string]string{"data": "kept"})
}

func TestFailedWriteLeavesEarlierResults(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, testCase := range []struct {
		expected error
		write    func(io.Writer) error
	}{
		{syscall.ENOSPC, func(io.Writer) error { return syscall.ENOSPC }},
		{context.Canceled, func(io.Writer) error {
			cancel()
			return nil
		}},
	} {
		directory := t.TempDir()
		mustWriteDirectory(t, Policy{}, directory, fitOwner,
			NewTextFile("a", "old"), NewTextFile("b", "old"))
		err := Policy{}.WriteDirectory(ctx, directory, fitOwner, NewTextFile("a", "new"), File{"b", testCase.write})
		if !errors.Is(err, testCase.expected) {
			t.Errorf("error = %v, expected %v", err, testCase.expected)
		}
		assertLines(t, directory, map[string]string{"a": "old", "b": "old"})
	}
}
