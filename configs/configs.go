// Package configs embeds the ready-to-run scenarios with their maps.
package configs

import (
	"embed"

	"github.com/passerby-sim/passerby/ned"
)

//go:embed *.yaml town
var files embed.FS

// Town is the scenario that runs when none is named.
func Town() ned.File { return ned.File{Path: "town.yaml", FS: files} }
