package files

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"overlook/model/compute"
)

// Transaction is a set of writes to one directory. No existing file changes before Commit.
type Transaction struct {
	policy  Policy
	staging stagingArea

	mutex  sync.Mutex
	staged map[string]manifestEntry // by file name
}

// BeginTransaction creates directory if necessary. The caller must close the result.
func (p Policy) BeginTransaction(directory string) (*Transaction, error) {
	staging, err := createStagingArea(directory)
	if err != nil {
		return nil, wrapWriteError(directory, err)
	}
	return &Transaction{policy: p, staging: staging, staged: map[string]manifestEntry{}}, nil
}

// Close discards the files that were not committed.
func (t *Transaction) Close() { t.staging.remove() }

// Stage adds all of outputs to the transaction or, on an error, none. It is safe for concurrent use.
func (t *Transaction) Stage(ctx context.Context, owner Owner, outputs ...File) error {
	hashes := make([]string, len(outputs))
	err := compute.ParallelFor(ctx, len(outputs), nil, func(i int) (err error) {
		hashes[i], err = t.staging.writeFile(ctx, outputs[i])
		return err
	})
	if err != nil {
		return err
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for i, file := range outputs {
		t.staged[file.Name] = manifestEntry{Owner: owner, Hash: hashes[i]}
	}
	return nil
}

// Commit publishes the staged files, removes their owners' stale outputs, and updates the manifest. It checks
// for conflicts first, because the directory may have changed since CheckDirectory.
func (t *Transaction) Commit() error {
	if len(t.staged) == 0 {
		return nil
	}
	directory := t.staging.outputDirectory
	unlock, err := lockDirectory(directory)
	if err != nil {
		return wrapWriteError(directory, err)
	}
	defer unlock()

	current, err := t.policy.readManifest(directory)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(t.staged))
	for _, name := range names {
		if err := t.policy.checkOwnership(directory, current, name, t.staged[name].Owner); err != nil {
			return err
		}
	}
	staleNames := t.listStaleNames(current)
	updated := manifest{Version: manifestVersion, Entries: maps.Clone(current.Entries)}
	for _, name := range staleNames {
		delete(updated.Entries, name)
	}
	for name, entry := range t.staged {
		updated.Entries[encodeName(name)] = entry
	}
	// The manifest is staged before the first change, so that a full disk leaves the directory as it was.
	_, err = t.staging.writeFile(context.Background(), NewJSONFile(ManifestName, updated))
	if err != nil {
		return err
	}

	for _, name := range staleNames {
		if err := t.removeIfUnmodified(name, current.Entries[name]); err != nil {
			return err
		}
	}
	for _, name := range append(names, ManifestName) {
		if err := t.staging.publishFile(name); err != nil {
			return err
		}
	}
	return nil
}

// listStaleNames returns the entries that belong to an owner in the transaction and were not staged again.
func (t *Transaction) listStaleNames(current manifest) []string {
	owners := map[Owner]bool{}
	for _, entry := range t.staged {
		owners[entry.Owner] = true
	}
	var names []string
	for name, entry := range current.Entries {
		_, isStaged := t.staged[name]
		if owners[entry.Owner] && !isStaged {
			names = append(names, name)
		}
	}
	return names
}

// removeIfUnmodified removes the file name only if it is a regular file, not an input, and has entry's hash.
func (t *Transaction) removeIfUnmodified(name string, entry manifestEntry) error {
	path := filepath.Join(t.staging.outputDirectory, name)
	exists, conflict := t.policy.inspectTarget(path)
	if exists && conflict == nil && hasHash(path, entry.Hash) {
		return os.Remove(path)
	}
	return nil
}
