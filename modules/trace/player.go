// Package trace replays the ONE's event files: recorded contacts and messages.
package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// Module offers the connection manager ContactTrace and the traffic source
// ExternalEventsQueue.
var Module = fx.Options(
	ned.Register(channel.Declare("ContactTrace", "Has the links of a recorded trace, wherever the hosts are."), newManager),
	ned.Register(ned.Declaration{
		Name: "ExternalEventsQueue", Like: "ITraffic", Doc: "Replays an event file: contacts, and messages that are created, sent and deleted.",
	}, newQueue),
)

type services struct {
	fx.In
	Managers *channel.Managers
	Network  *routing.Network
}

type queueParams struct {
	File ned.File `one:"filePath" doc:"the event file"`
}

func newQueue(m *kernel.Module, p *queueParams, s services) (*player, error) {
	return newPlayer(m, p.File, "", s)
}

// player applies the events of a file at their times. It reads the file twice:
// before the run to find any fault, and then as the run needs it. Only a file
// whose times are out of order is held in memory.
type player struct {
	module  *kernel.Module
	file    ned.File
	network *routing.Network
	alarm   world.Alarm
	// manager is the connection manager for lines that name none. If it is empty,
	// they mean each host's first NIC.
	manager string

	reader   *reader
	sorted   []event
	next     event
	passages map[passage]routing.Linkless
}

func newPlayer(m *kernel.Module, file ned.File, manager string, s services) (*player, error) {
	engine := s.Network.World.Engine()
	if engine == nil {
		return nil, world.ErrNoEngine
	}
	p := &player{module: m, file: file, manager: manager, network: s.Network, passages: map[passage]routing.Linkless{}}
	p.alarm = engine.NewAlarm(m, nil, world.External, p.ring)
	return p, nil
}

// Start checks the whole file, now that the hosts exist.
func (p *player) Start() error {
	if p.file.Path == "" {
		return nil
	}
	if strings.EqualFold(filepath.Ext(p.file.Path), ".binee") {
		return ned.Invalid("file", "Java-serialised event files are not supported, since only the ONE's own classes can read them; use the text file that %s was made from", p.file.Path)
	}
	inOrder, last := true, 0.0
	err := p.readAll(func(e event) error {
		inOrder, last = inOrder && e.time >= last, e.time
		return p.check(&e)
	})
	if err == nil && inOrder {
		p.reader, err = openReader(p.file)
	} else if err == nil {
		err = p.readAll(func(e event) error {
			p.sorted = append(p.sorted, e)
			return nil
		})
		slices.SortStableFunc(p.sorted, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	}
	if err != nil {
		return ned.Invalid("file", "%w", err)
	}
	p.advance()
	p.alarm.By(p.next.time)
	return nil
}

func (p *player) readAll(each func(event) error) error {
	r, err := openReader(p.file)
	if err != nil {
		return err
	}
	for err == nil {
		var e event
		if e, err = r.next(); err == nil {
			if err = each(e); err != nil {
				err = p.file.Origin(e.line).Errorf("%w", err)
			}
		}
	}
	closeErr := r.text.Close()
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case r.events == 0 && r.skipped > 0:
		return p.file.Origin(r.skipped).Errorf("%w", errFields)
	}
	return closeErr
}

func (p *player) check(e *event) error {
	hosts := p.network.World.Hosts()
	for _, address := range [...]int{e.from, e.to} {
		switch {
		case address >= len(hosts):
			return fmt.Errorf("there is no host %d: the %d hosts are numbered from 0", address, len(hosts))
		case !e.isLink() && p.network.RouterOf(hosts[address]) == nil:
			return fmt.Errorf("host %d has no router", address)
		case e.isLink() && p.nicOf(hosts[address], e) == nil:
			return fmt.Errorf("host %d has no interface %s", address, cmp.Or(e.name, p.manager))
		}
	}
	return nil
}

func (p *player) nicOf(host *world.Host, e *event) *channel.NicEntry {
	name := cmp.Or(e.name, p.manager)
	for _, radio := range host.Radios {
		if nic, ok := radio.(*channel.NicEntry); ok && (name == "" || nic.ManagerName() == name) {
			return nic
		}
	}
	return nil
}

func (p *player) advance() {
	err := io.EOF
	if p.reader != nil {
		p.next, err = p.reader.next()
	} else if len(p.sorted) > 0 {
		p.next, p.sorted, err = p.sorted[0], p.sorted[1:], nil
	}
	if err == nil {
		err = p.check(&p.next)
	}
	if err != nil {
		if p.next.time = math.Inf(1); !errors.Is(err, io.EOF) {
			p.module.Failf("the file has changed since the run began: %w", err)
		}
	}
}

func (p *player) ring() {
	if p.network.World.Reached(p.next.time) {
		p.apply(&p.next)
		p.advance()
	}
	p.alarm.By(p.next.time)
}

func (p *player) apply(e *event) {
	hosts := p.network.World.Hosts()
	switch from, to := hosts[e.from], hosts[e.to]; {
	case from.Module.Deleted() || to.Module.Deleted():
	case e.isLink():
		channel.Force(p.nicOf(from, e), p.nicOf(to, e), e.action == linkUp)
	default:
		if err := p.applyToMessage(e, p.network.RouterOf(from), p.network.RouterOf(to)); err != nil {
			p.module.Failf("%w", p.file.Origin(e.line).Errorf("%w", err))
		}
	}
}

// Close lets go of the file.
func (p *player) Close() error {
	if p.reader == nil {
		return nil
	}
	return p.reader.text.Close()
}
