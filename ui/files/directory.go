package files

import (
	"context"
	"path/filepath"
)

// Claim lists the names of the files that an owner may write.
type Claim struct {
	Owner Owner
	Names []string
}

// CheckDirectory returns a *ConflictError if a claimed name cannot be written in directory. It changes nothing,
// so that a command can call it before its computation.
func (p Policy) CheckDirectory(directory string, claims ...Claim) error {
	current, err := p.readManifest(directory)
	if err != nil {
		return err
	}
	for _, claim := range claims {
		for _, name := range claim.Names {
			if err := p.checkOwnership(directory, current, name, claim.Owner); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkOwnership returns a *ConflictError unless owner may write the file name.
func (p Policy) checkOwnership(directory string, current manifest, name string, owner Owner) error {
	path := filepath.Join(directory, name)
	exists, err := p.inspectTarget(path)
	if err != nil || !exists || p.Force {
		return err
	}
	entry, isListed := current.Entries[encodeName(name)]
	switch {
	case !isListed:
		return &ConflictError{Path: path, Reason: Unlisted}
	case entry.Owner != owner:
		return &ConflictError{Path: path, Reason: OtherOwner, Owner: entry.Owner}
	case !hasHash(path, entry.Hash):
		return &ConflictError{Path: path, Reason: Modified}
	}
	return nil
}

// WriteDirectory replaces owner's outputs in directory by outputs, in one Transaction.
func (p Policy) WriteDirectory(ctx context.Context, directory string, owner Owner, outputs ...File) error {
	transaction, err := p.BeginTransaction(directory)
	if err != nil {
		return err
	}
	defer transaction.Close()
	if err := transaction.Stage(ctx, owner, outputs...); err != nil {
		return err
	}
	return transaction.Commit()
}
