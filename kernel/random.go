package kernel

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// NewRand returns a random stream that depends only on the run's seed, the
// module's path and the purpose. Adding a module, or drawing more in one,
// therefore never changes what another draws.
func (m *Module) NewRand(purpose string) *rand.Rand {
	return NewRand(m.sim.seed, m.Path(), purpose)
}

// NewRand is [Module.NewRand] for a module that does not exist yet.
func NewRand(seed int64, path, purpose string) *rand.Rand {
	key := binary.LittleEndian.AppendUint64(make([]byte, 0, 128), uint64(seed))
	key = append(append(append(key, path...), 0), purpose...)
	state := sha256.Sum256(key)
	return rand.New(rand.NewPCG(binary.LittleEndian.Uint64(state[:]), binary.LittleEndian.Uint64(state[8:])))
}
