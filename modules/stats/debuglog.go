package stats

import (
	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/routing"
)

// newDebugLog subscribes only if the level is on, so other runs pay nothing.
func newDebugLog(m *kernel.Module, _ *struct{}, log *zap.Logger) (*struct{}, error) {
	if !log.Core().Enabled(zap.DebugLevel) {
		return nil, nil
	}
	network := m.Parent()
	for _, signal := range []kernel.Signal[*channel.Link]{channel.LinkUp, channel.LinkDown} {
		signal.Subscribe(network, func(l *channel.Link) {
			l.First.Host.Module.Logger().Debug(signal.Name(), zap.Stringer("peer", l.Second.Host))
		})
	}
	message := func(event string, c *routing.Copy, fields ...zap.Field) {
		c.Holder().Module.Logger().Debug(event, append(fields, zap.String("message", c.ID))...)
	}
	routing.Created.Subscribe(network, func(c *routing.Copy) { message(routing.Created.Name(), c, zap.Stringer("to", c.To)) })
	routing.Removed.Subscribe(network, func(r routing.Removal) { message(routing.Removed.Name(), r.Copy, zap.Bool("dropped", r.Dropped)) })
	for _, signal := range []kernel.Signal[routing.Transfer]{routing.Started, routing.Aborted, routing.Relayed, routing.Delivered} {
		signal.Subscribe(network, func(t routing.Transfer) { message(signal.Name(), t.Copy, zap.Stringer("from", t.Sender())) })
	}
	return nil, nil
}
