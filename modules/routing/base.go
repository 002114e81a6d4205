// Package routing stores messages and forwards them over contacts.
//
// A router embeds [Base], which keeps the buffer, expires and drops messages,
// runs transfers, and hands messages to destinations that are in contact. The
// router adds its [Policy]: what else to offer, and to whom.
//
// A host takes part in one transfer at a time. A router is asked to forward
// only when that could lead to something new: when it or a neighbour has got or
// lost a message, a contact, or a transfer.
package routing

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
	"github.com/passerby-sim/passerby/modules/phy"
	"github.com/passerby-sim/passerby/modules/world"
)

// Policy is what a router adds to [Base], which has all of it but Forward.
type Policy interface {
	// Forward may start one transfer. The host is idle, has messages and
	// neighbours, and has nothing to deliver to them or they to it.
	Forward()
	// Accepts can refuse a copy that there is no other reason to refuse.
	Accepts(offered *Copy) bool
	// Originate prepares the copy of a message that is created here.
	Originate(c *Copy)
	// Received prepares a copy that has arrived, before it is stored.
	Received(c *Copy)
	// Sent follows a complete transfer, with the receiver's copy.
	Sent(c *Copy)
	// Got follows the creation or the arrival of a copy, once all know of it.
	Got(c *Copy)
	// Met is called when a contact begins.
	Met(n Neighbor)
	// Parted is called when a contact has ended.
	Parted(n Neighbor)
	// Victim chooses the copy to drop for lack of room from those that are
	// [Base.Droppable]. With nil, no room is made.
	Victim() *Copy
}

// Params are the parameters that all routers have.
type Params struct {
	BufferSize       float64 `unit:"B" default:"inf" min:"0" max:"inf" one:"bufferSize,inf=2147483647" doc:"room for messages"`
	TTL              float64 `param:"ttl" unit:"s" default:"inf" min:"0" max:"inf" one:"msgTtl,unit=min,inf=-1" doc:"lifetime of the messages created here"`
	SendQueue        string  `default:"random" enum:"random,fifo,oldest,newest,mostForwarded,leastForwarded,shortestLife,longestLife,largest,smallest" one:"sendQueue" doc:"which message is offered first; fifo is oldest, which goes by the time of arrival here"`
	DropPolicy       string  `default:"oldest" enum:"oldest,newest,mostForwarded,leastForwarded,shortestLife,longestLife,largest,smallest,random" doc:"which message is dropped first when room is needed"`
	DeleteDelivered  bool    `default:"false" one:"deleteDelivered" doc:"remove a message when its destination says that it has it"`
	TTLCheckInterval float64 `param:"ttlCheckInterval" unit:"s" default:"0s" min:"0" one:"-" oneTicks:"60s" doc:"look for expired messages this often, and only while not sending; at 0 they go on time, even in mid-transfer"`
	TTLResolution    float64 `param:"ttlResolution" unit:"s" default:"0s" min:"0" one:"-" oneTicks:"60s" doc:"a message counts as expired when less than this is left"`
}

// Neighbor is a host in contact. A host that two NICs reach is there twice.
type Neighbor struct {
	Router  *Base
	Contact *phy.Contact
}

// Base is embedded by every router.
type Base struct {
	sending   *phy.Transfer
	receiver  *Base
	receiving int32
	manner
	alarm     world.Alarm
	buffer    buffer
	neighbors []Neighbor // by NIC, then oldest first
	// awaited are the messages for this host that have not reached it, and
	// delivered those that have.
	awaited, delivered keySet

	// partner is the far end of the transfer that has just ended.
	partner               *Base
	nextExpiry, lastCheck float64

	params  *Params
	options *options // nil for most routers
	policy  Policy
	network *Network
	host    *world.Host
	nics    []*kernel.Gate
	apps    []*kernel.Gate
	module  *kernel.Module
	address int32

	// These spare most routers separate lists.
	fewNeighbors [2]Neighbor
	fewNICs      [1]*kernel.Gate
}

// manner is how the oracle and the passive router depart from the others.
type manner struct {
	// A silent router has no turns in which to send.
	silent bool
	// A passive one is never busy, takes anything, and hands nothing over.
	passive bool
	// A forgetful one takes what it already has.
	forgetful    bool
	keepsExpired bool
}

// options are the parts that few routers have.
type options struct {
	orders
	rules   *rules
	battery world.Battery
}

func (r *Base) ensureOptions() *options {
	if r.options == nil {
		r.options = &options{}
	}
	return r.options
}

// Init is called by a router's constructor, with the router.
func (r *Base) Init(m *kernel.Module, p *Params, n *Network, policy Policy) error {
	host, err := world.HostOf(m)
	if err != nil {
		return err
	}
	*r = Base{
		params: p, policy: policy, network: n, host: host, address: int32(host.Address), module: m, nextExpiry: math.Inf(1),
		nics: m.GateVector("nic$o"), apps: m.GateVector("app$o"),
	}
	r.neighbors, r.nics = r.fewNeighbors[:0], append(r.fewNICs[:0], r.nics...)
	host.Footprint(world.Routing).Add(r)
	r.alarm = host.NewAlarm(m, world.Routing, r.update)
	for _, g := range m.GateVector("nic$i") {
		kernel.Receive(g, r.fromNIC)
	}
	for _, g := range m.GateVector("app$i") {
		kernel.Receive(g, r.Create)
	}
	r.chooseOrders()
	n.join(r)
	n.expiring = n.expiring || !math.IsInf(p.TTL, 1)
	return nil
}

// Start begins the checks for expired messages.
func (r *Base) Start() error {
	if r.host.Battery != nil {
		r.ensureOptions().battery = r.host.Battery
	}
	r.askForExpiry()
	r.bufferChanged()
	return nil
}

// Host is the router's host.
func (r *Base) Host() *world.Host { return r.host }

// Policy is the router that embeds this base.
func (r *Base) Policy() Policy { return r.policy }

// Now is the time.
func (r *Base) Now() float64 { return r.network.World.Now() }

// Neighbors lists the contacts NIC by NIC, oldest first. Do not modify the list.
func (r *Base) Neighbors() []Neighbor { return r.neighbors }

// Busy reports whether the host is sending or receiving.
func (r *Base) Busy() bool { return r.sending != nil || r.receiving > 0 }

// Accepts implements [Policy] by accepting.
func (*Base) Accepts(*Copy) bool { return true }

// Originate implements [Policy] by doing nothing.
func (*Base) Originate(*Copy) {}

// Received implements [Policy] by doing nothing.
func (*Base) Received(*Copy) {}

// Sent implements [Policy] by doing nothing.
func (*Base) Sent(*Copy) {}

// Got implements [Policy] by doing nothing.
func (*Base) Got(*Copy) {}

// Met implements [Policy] by doing nothing.
func (*Base) Met(Neighbor) {}

// Parted implements [Policy] by doing nothing.
func (*Base) Parted(Neighbor) {}

// Changed has the router and its neighbours asked to forward again. A policy
// calls it when its own state, such as a table of scores, has changed.
func (r *Base) Changed() {
	if !r.Busy() {
		r.wake()
		r.wakeNeighbors()
	}
}

// RefusesUntil has the router and its neighbours asked to forward again by a
// time. A policy calls it whenever it refuses something only until then.
func (r *Base) RefusesUntil(t float64) {
	r.alarm.By(t)
	for _, n := range r.neighbors {
		n.Router.alarm.By(t)
	}
}

func (r *Base) couldSend() bool {
	return !r.Busy() && !r.silent && len(r.buffer.entries) > 0 && len(r.neighbors) > 0
}

func (r *Base) wake() {
	if r.couldSend() {
		r.alarm.Wake()
	}
}

func (r *Base) wakeNeighbors() {
	for _, n := range r.neighbors {
		n.Router.wake()
	}
}

func (r *Base) update() {
	partner := r.partner
	if r.partner = nil; partner != nil {
		r.makeRoom(0) // what was being sent could not be dropped until now
	}
	r.expire()
	if r.couldSend() && !r.exchangeDeliverables() {
		r.policy.Forward()
	}
	// Most often the two are busy again by now, and nobody else need wake.
	if partner != nil {
		partner.Changed()
		if !r.Busy() {
			r.wakeNeighbors()
		}
	}
}

func (r *Base) fromNIC(message kernel.Message) {
	switch m := message.(type) {
	case *phy.Contact:
		r.contactChanged(m)
	case *phy.Transfer:
		if m == r.sending {
			r.sendingEnded(m)
		} else {
			r.receivingEnded(m)
		}
	default:
		r.module.Failf("a NIC handed up a %T", message)
	}
}

func (r *Base) contactChanged(c *phy.Contact) {
	if !c.Up() {
		if at := slices.IndexFunc(r.neighbors, func(n Neighbor) bool { return n.Contact == c }); at >= 0 {
			n := r.neighbors[at]
			r.neighbors = slices.Delete(r.neighbors, at, at+1)
			r.policy.Parted(n)
		}
		if t := c.Transfer(); t != nil && t.Via != c && !r.passive {
			r.receiving--
			r.Changed()
		}
		return
	}
	n := Neighbor{r.network.RouterOf(c.Peer()), c}
	if n.Router == nil {
		return
	}
	at := len(r.neighbors)
	for len(r.nics) > 1 && at > 0 && r.neighbors[at-1].Contact.NIC().Index > c.NIC().Index {
		at--
	}
	r.neighbors = slices.Insert(r.neighbors, at, n)
	r.prefetchBuffer()
	r.policy.Met(n)
	r.wake()
}

func (r *Base) prefetchBuffer() {
	if r.network.World.Crowded() {
		prefetch.Slice(r.buffer.keys.words)
		prefetch.Slice(r.awaited.words)
		prefetch.Slice(r.buffer.entries)
	}
}
