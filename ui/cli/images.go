package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"overlook/ui/files"
)

// listImagePaths replaces each directory in args by its image files, and reports skipped entries on standard error.
func (a *app) listImagePaths(args []string) (paths []string, err error) {
	for _, arg := range args {
		entries, err := os.ReadDir(arg)
		if err != nil {
			paths = append(paths, arg)
			continue
		}
		previousCount := len(paths)
		for _, entry := range entries {
			path := filepath.Join(arg, entry.Name())
			switch {
			case entry.IsDir():
				a.printStderr("Skipped " + path + ": it is a subdirectory.")
			case strings.HasPrefix(entry.Name(), "."):
				a.printStderr("Skipped " + path + ": it is a hidden file.")
			case !files.IsImagePath(path):
				a.printStderr("Skipped " + path + ": its extension is not that of a " +
					files.ImageFormatNames + " image.")
			default:
				paths = append(paths, path)
			}
		}
		if len(paths) == previousCount {
			return nil, fmt.Errorf("%s contains no %s image", arg, files.ImageFormatNames)
		}
	}
	return paths, nil
}
