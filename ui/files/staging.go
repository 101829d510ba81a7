package files

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"

	"overlook/model/compute"
)

// stagingArea is a temporary subdirectory of an output directory. Every output is written there and then
// renamed, so a reader never sees a partial file. The umask determines the permissions.
type stagingArea struct {
	outputDirectory string
	path            string
}

// createStagingArea also creates outputDirectory, which is the working directory if it is empty.
func createStagingArea(outputDirectory string) (stagingArea, error) {
	outputDirectory = cmp.Or(outputDirectory, ".")
	if err := os.MkdirAll(outputDirectory, os.ModePerm); err != nil {
		return stagingArea{}, err
	}
	path, err := os.MkdirTemp(outputDirectory, ".overlook-staging-")
	return stagingArea{outputDirectory: outputDirectory, path: path}, err
}

// writeFile writes file into the staging area, and returns the hash of its content.
func (s stagingArea) writeFile(ctx context.Context, file File) (hash string, err error) {
	const bufferSize = 64 << 10
	targetPath := filepath.Join(s.outputDirectory, file.Name)
	staged, err := os.Create(filepath.Join(s.path, file.Name))
	if err != nil {
		return "", wrapWriteError(targetPath, err)
	}
	// Closing the file on cancellation makes the next write fail.
	stopWatching := context.AfterFunc(ctx, func() { _ = staged.Close() })
	defer stopWatching()

	digest := sha256.New()
	buffered := bufio.NewWriterSize(io.MultiWriter(staged, digest), bufferSize)
	// A figure may render for a long time before its first write.
	writeError := compute.CallUntilCanceled(ctx, func() error {
		err := file.Write(buffered)
		if err != nil {
			return err
		}
		return buffered.Flush()
	})
	closeError := staged.Close()
	err = cmp.Or(ctx.Err(), writeError, closeError)
	if err != nil {
		return "", wrapWriteError(targetPath, err)
	}
	return hex.EncodeToString(digest.Sum(nil)), nil
}

// publishFile atomically moves a staged file into the output directory.
func (s stagingArea) publishFile(name string) error {
	targetPath := filepath.Join(s.outputDirectory, name)
	err := os.Rename(filepath.Join(s.path, name), targetPath)
	return wrapWriteError(targetPath, err)
}

// remove deletes the staging area and its unpublished files.
func (s stagingArea) remove() { _ = os.RemoveAll(s.path) }

// hasHash reports whether the file at path is readable and has the given hexadecimal SHA-256 hash.
func hasHash(path, hash string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return err == nil && hex.EncodeToString(digest.Sum(nil)) == hash
}
