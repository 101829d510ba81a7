//go:build unix

package files

import (
	"io/fs"
	"os"
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestPermissionsFollowTheUmask(t *testing.T) {
	originalUmask := syscall.Umask(0o022)
	defer syscall.Umask(originalUmask)
	for umask, expected := range map[int]fs.FileMode{0o077: 0o600, 0o002: 0o664} {
		t.Chdir(t.TempDir())
		syscall.Umask(umask)
		err := Policy{}.WriteFile(t.Context(), NewTextFile("single", ""))
		requireNoError(t, err)
		mustWriteDirectory(t, Policy{}, "results", fitOwner, NewTextFile("a", ""))
		for _, path := range []string{"single", "results/a", "results/" + ManifestName} {
			info, err := os.Stat(path)
			requireNoError(t, err)
			if info.Mode() != expected {
				t.Errorf("umask %03o: %s has mode %v, expected %v", umask, path, info.Mode(), expected)
			}
		}
	}
}

func TestConcurrentCommitsKeepEveryManifestEntry(t *testing.T) {
	const writerCount = 32
	directory := t.TempDir()
	var group errgroup.Group
	var claims []Claim
	for i := range writerCount {
		name := strconv.Itoa(i)
		owner := Owner{Command: "saliency", Input: name}
		claims = append(claims, Claim{owner, []string{name}})
		group.Go(func() error { return Policy{}.WriteDirectory(t.Context(), directory, owner, NewTextFile(name, "")) })
	}
	err := group.Wait()
	requireNoError(t, err)
	requireNoError(t, Policy{}.CheckDirectory(directory, claims...))
}
