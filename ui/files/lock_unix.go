//go:build unix

package files

import (
	"os"

	"golang.org/x/sys/unix"
)

// lockDirectory takes an advisory lock on path, so that concurrent processes do not lose manifest entries.
func lockDirectory(path string) (unlock func(), err error) {
	directory, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = directory.Close() }
	err = unix.Flock(int(directory.Fd()), unix.LOCK_EX)
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}
