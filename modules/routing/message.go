package routing

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
)

// Message is the part of a message that all its copies share.
type Message struct {
	ID       string
	From, To *world.Host
	Size     int64
	// ResponseSize, unless zero, asks the destination for a response.
	ResponseSize int64
	// Request is the message that this one responds to, or nil.
	Request *Message
	// Content is for applications to use.
	Content kernel.Message

	// The source's router sets the rest. TTL is in seconds, and may be infinite.
	Created, TTL float64
	key          key
	network      *Network
}

// key numbers message IDs from 0, so that sets of them can be bits.
type key int32

// Key numbers the IDs of a run from 0, for use as an index.
func (m *Message) Key() int { return int(m.key) }

// Lifetime is the time left, in seconds.
func (m *Message) Lifetime(now float64) float64 { return m.TTL - (now - m.Created) }

// Expires reports whether the message has a TTL.
func (m *Message) Expires() bool { return !math.IsInf(m.TTL, 1) }

// Copy is a message as one host has it. A run makes millions, so it is kept to
// 32 bytes.
type Copy struct {
	*Message
	// Previous is the copy that this one was made from, or nil at the source.
	Previous *Copy
	// Received is when the holder got it.
	Received float64
	// Tickets is for routers to use. A new copy starts with its sender's.
	Tickets int32
	holder  int32
}

// Holder is the host that has the copy, or is getting it.
func (c *Copy) Holder() *world.Host { return c.network.World.Hosts()[c.holder] }

// Hops counts the transfers from the source.
func (c *Copy) Hops() (hops int) {
	for ; c.Previous != nil; c = c.Previous {
		hops++
	}
	return hops
}

// Bytes implements phy.Payload.
func (c *Copy) Bytes() int64 { return c.Size }

// Path lists the hosts from the source to the holder.
func (c *Copy) Path() []*world.Host {
	var path []*world.Host
	for ; c != nil; c = c.Previous {
		path = append(path, c.Holder())
	}
	slices.Reverse(path)
	return path
}

// Transfer is a copy on its way to its Holder.
type Transfer struct {
	*Copy
	// First says that this is the destination, and that it had no copy before.
	// It is only set on arrival.
	First bool
}

// Sender is the host that the copy comes from.
func (t Transfer) Sender() *world.Host { return t.Previous.Holder() }

// Latency is the message's age on arrival, in seconds.
func (t Transfer) Latency() float64 { return t.Received - t.Created }

// Occupancy is how full a buffer is.
type Occupancy struct {
	Host     *world.Host
	Messages int
	// Used is in bytes, and Fill is its share of the buffer's size.
	Used int64
	Fill float64
}

// Removal is a copy that leaves a buffer.
type Removal struct {
	*Copy
	// Dropped means for lack of room or of lifetime, not because it was done with.
	Dropped bool
}

// The signals of routers. Each is emitted by the router of the copy's Holder.
var (
	Created = kernel.NewSignal[*Copy]("messageCreated")
	Started = kernel.NewSignal[Transfer]("transferStarted")
	Aborted = kernel.NewSignal[Transfer]("transferAborted")
	// Relayed is emitted for every transfer that completes.
	Relayed = kernel.NewSignal[Transfer]("messageRelayed")
	// Delivered follows Relayed when a message first reaches its destination.
	Delivered = kernel.NewSignal[Transfer]("messageDelivered")
	Removed   = kernel.NewSignal[Removal]("messageRemoved")
	// BufferChanged is emitted at the start, and whenever a copy comes or goes.
	BufferChanged = kernel.NewSignal[Occupancy]("bufferChanged")
)
