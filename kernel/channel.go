package kernel

// Channel delays the messages on one connection. Its fields must not change
// once it is connected.
type Channel struct {
	// Delay is the propagation delay.
	Delay Time
	// DataRate is in bits per second; 0 takes no time. Packets are sent one
	// after another and arrive with their last bit.
	DataRate float64

	busyUntil Time
}

// Packet is a message that takes time on a channel with a data rate.
type Packet interface {
	Bits() int64
}

// followedBy merges two stretches of a path: delays add up and the slower rate
// counts. Either may be nil.
func (c *Channel) followedBy(next *Channel) *Channel {
	if c == nil {
		return next
	}
	if next == nil {
		return c
	}
	merged := Channel{Delay: c.Delay.plus(next.Delay), DataRate: c.DataRate}
	if c.DataRate == 0 || next.DataRate > 0 && next.DataRate < c.DataRate {
		merged.DataRate = next.DataRate
	}
	return &merged
}

// arrival is when a message sent at the given time reaches the far end.
func (c *Channel) arrival(sent Time, message Message) Time {
	if c.DataRate > 0 {
		if packet, ok := message.(Packet); ok {
			sent = max(sent, c.busyUntil).plus(FromSeconds(float64(packet.Bits()) / c.DataRate))
			c.busyUntil = sent
		}
	}
	return sent.plus(c.Delay)
}
