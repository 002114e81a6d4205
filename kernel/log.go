package kernel

import (
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// Logger returns a logger whose entries carry the simulation time and the
// module's path. Making one allocates, so keep it if you log often.
func (m *Module) Logger() *zap.Logger {
	return m.sim.log.With(zap.String("module", m.Path()))
}

func withSimulationTime(log *zap.Logger, s *Simulation) *zap.Logger {
	return log.WithOptions(zap.WrapCore(func(core zapcore.Core) zapcore.Core {
		return timedCore{core, s}
	}))
}

// timedCore adds the time as an entry is written; zap's With would freeze it.
type timedCore struct {
	zapcore.Core
	sim *Simulation
}

func (c timedCore) With(fields []zapcore.Field) zapcore.Core {
	return timedCore{c.Core.With(fields), c.sim}
}

func (c timedCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if c.Enabled(entry.Level) {
		return checked.AddCore(entry, c)
	}
	return checked
}

func (c timedCore) Write(entry zapcore.Entry, fields []zapcore.Field) error {
	return c.Core.Write(entry, append([]zapcore.Field{zap.Stringer("t", c.sim.now)}, fields...))
}
