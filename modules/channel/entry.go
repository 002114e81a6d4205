package channel

import (
	"cmp"
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/world"
)

// NicEntry is a NIC as its connection manager and its PHY see it.
type NicEntry struct {
	nicState
	motion geo.Motion

	// Index is the NIC's place among those of its host.
	Index   int
	lead    float64  // on the schedule of active times
	spare   *port    // a list
	offset  *geo.Vec // nil for none
	module  *kernel.Module
	manager ConnectionManager
}

// nicState is the part of an entry that its turns and its links use.
type nicState struct {
	// The radio's state is known until a time.
	on           bool
	outage       outage
	until        float64
	params       *AccessParams
	all          *Managers
	alarm        world.Alarm
	registration Registration
	lastScan     float64

	// Host is the host that the NIC is part of.
	Host     *world.Host
	listener Listener
	radioIn  *kernel.Gate
	up, down kernel.Emitter[*Link]
	links    []*Link
	fewLinks [2]*Link // spares most NICs a separate list
}

// NICs lists the entries of a host's NICs.
func NICs(host *world.Host) (entries []*NicEntry) {
	for _, radio := range host.Radios {
		if entry, ok := radio.(*NicEntry); ok {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Range is how far the radio reaches.
func (n *NicEntry) Range() float64 { return n.params.Range }

// Motion is the antenna's present motion. Do not modify it.
func (n *NicEntry) Motion() *geo.Motion { return &n.motion }

// Position is exactly where the antenna is.
func (n *NicEntry) Position() geo.Vec {
	if n.offset == nil {
		return n.Host.Position()
	}
	return n.Host.Position().Add(*n.offset)
}

// Space is the geometry of the NIC's connection manager.
func (n *NicEntry) Space() *Space { return n.manager.Space() }

// ManagerName is the name of the NIC's connection manager.
func (n *NicEntry) ManagerName() string {
	return cmp.Or(n.params.ConnectionManagerName, n.all.names[0])
}

// Listener is the NIC's PHY.
func (n *NicEntry) Listener() Listener { return n.listener }

// Links lists the NIC's links, oldest first. Do not modify the list.
func (n *NicEntry) Links() []*Link { return n.links }

// LinkTo finds the link to another NIC, or returns nil.
func (n *NicEntry) LinkTo(peer *NicEntry) *Link {
	for _, link := range n.links {
		if link.Other(n) == peer {
			return link
		}
	}
	return nil
}

// LookBy asks for the NIC's next [Registration.Look], as [world.Alarm.By] does.
func (n *NicEntry) LookBy(t float64) { n.alarm.By(t) }

func (n *NicEntry) drawPhases() {
	p := n.params
	n.until = math.Inf(-1)
	// The ONE draws a phase for every NIC, which shifts the later ones' draws.
	if p.ScanInterval == 0 && p.ActivenessOffsetJitter == 0 && !n.all.World.SharesStreams() {
		return
	}
	random := n.all.World.Random(n.module, "interfaces", 0)
	if p.ActivenessOffsetJitter > 0 {
		n.lead = float64(random.IntN(p.ActivenessOffsetJitter))
	}
	n.lastScan = random.Float64() * p.ScanInterval
}

// On implements [world.Radio].
func (n *NicEntry) On() (on bool, until float64) {
	if n.all.World.Reached(n.until) {
		n.on, n.until = n.params.Active(n.all.World.Horizon(), n.lead)
	}
	return n.on, n.until
}

// ScanInterval is the time between scans, or 0 if the NIC scans all the time.
func (n *NicEntry) ScanInterval() float64 { return n.params.ScanInterval }

// NextScan is when the next scan is due, for a NIC that has a ScanInterval.
func (n *NicEntry) NextScan() float64 { return world.After(n.lastScan + n.params.ScanInterval) }

// Scanning reports whether the NIC finds new neighbours at this moment.
func (n *NicEntry) Scanning() bool {
	return n.params.ScanInterval == 0 || n.lastScan == n.all.World.Now()
}

// scan begins a scan if one is due, and asks for the next.
func (n *NicEntry) scan() {
	if n.params.ScanInterval == 0 {
		return
	}
	now := n.all.World.Now()
	if n.all.World.Reached(n.NextScan()) {
		n.lastScan = now
	}
	if n.lastScan == now && n.all.World.Placed() < now {
		n.alarm.Wake() // hosts may yet move at this very time
	}
	n.alarm.Retry(n.NextScan())
}
