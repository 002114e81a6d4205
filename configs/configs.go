// Package configs embeds the ready-to-run scenarios with their maps.
package configs

import (
	"bytes"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

//go:embed *.yaml town
var files embed.FS

const extension = ".yaml"

// Town is the scenario that runs when none is named.
func Town() ned.File { return ned.File{Path: "town" + extension, FS: files} }

// Example is an embedded scenario.
type Example struct {
	Name string
	// About is the first sentence of the comment that its file starts with.
	About string
	// Files has the scenario and all that it names, by path.
	Files map[string][]byte
}

// Examples lists the scenarios by name.
func Examples() (examples []Example, err error) {
	all := map[string][]byte{}
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[path], err = files.ReadFile(path)
		}
		return err
	})
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if name, isScenario := strings.CutSuffix(path, extension); isScenario {
			about, _, _ := strings.Cut(string(all[path]), ".")
			e := Example{name, strings.Join(strings.Fields(strings.ReplaceAll(about, "#", "")), " "), map[string][]byte{}}
			e.add(path, all)
			examples = append(examples, e)
		}
	}
	return examples, err
}

func (e *Example) add(path string, all map[string][]byte) {
	e.Files[path] = all[path]
	for other := range all {
		if e.Files[other] == nil && bytes.Contains(all[path], []byte(other)) {
			e.add(other, all)
		}
	}
}
