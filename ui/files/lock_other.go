//go:build !unix

package files

// lockDirectory does nothing, because this platform cannot lock a directory. A manifest entry that is lost to a
// concurrent process makes a later run reject the file; it never causes an overwrite.
func lockDirectory(string) (unlock func(), err error) { return func() {}, nil }
