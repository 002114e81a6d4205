// Package replay moves hosts as a file says.
//
// Each file starts with a line of bounds. Its least time, x and y are subtracted
// from all that follows.
package replay

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the models.
var Module = fx.Options(
	fx.Provide(newArchive),
	ned.RegisterGroup(mobility.Declare("ExternalMovement", "Follows a file of sampled positions."), prepareSampled),
	ned.RegisterGroup(mobility.Declare("ExternalPathMovement", "Follows a file of timed paths."), preparePaths),
)

type services struct {
	fx.In
	Movers  *mobility.Movers
	Archive *archive
}

// archive lets the groups of a run share files.
type archive struct {
	samples  map[string]*samples
	paths    map[string]*paths
	activity map[[2]string]activity
}

func newArchive() *archive {
	return &archive{map[string]*samples{}, map[string]*paths{}, map[[2]string]activity{}}
}

func readOnce[K comparable, V any](known map[K]V, key K, read func() (V, error)) (value V, err error) {
	value, found := known[key]
	if !found {
		if value, err = read(); err == nil {
			known[key] = value
		}
	}
	return value, err
}
