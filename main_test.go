package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLayersImportOnlyLowerLayers(t *testing.T) {
	layers := []string{"ui", "sim", "fit", "model"}
	for layerIndex, layer := range layers {
		err := filepath.WalkDir(layer, func(directory string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			pkg, _ := build.ImportDir(directory, 0) // a directory without Go files has no imports
			for _, path := range pkg.Imports {
				parts := strings.Split(path, "/")
				if parts[0] == "overlook" && slices.Contains(layers[:layerIndex], parts[1]) {
					t.Errorf("%s imports %s", directory, path)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
