package routing

import (
	"iter"
	"math"
)

// Copies goes through the buffer. Do not change the buffer meanwhile.
func (r *Base) Copies() iter.Seq[*Copy] {
	return func(yield func(*Copy) bool) {
		for _, e := range r.buffer.entries {
			if !yield(e.copy) {
				return
			}
		}
	}
}

// Used is how many bytes the buffer holds.
func (r *Base) Used() int64 { return r.buffer.used }

// BufferSize is how many bytes the buffer has room for. It may be infinite.
func (r *Base) BufferSize() float64 { return r.params.BufferSize }

// Len is how many copies the buffer holds.
func (r *Base) Len() int { return len(r.buffer.entries) }

// Holds reports whether the buffer has a copy of a message.
func (r *Base) Holds(m *Message) bool { return r.buffer.keys.has(m.key) }

// CopyOf finds the buffer's copy of a message, or returns nil.
func (r *Base) CopyOf(m *Message) *Copy {
	if at := r.buffer.find(m.key); at >= 0 {
		return r.buffer.entries[at].copy
	}
	return nil
}

// Find looks for the buffer's copy of the message with an ID, or returns nil.
func (r *Base) Find(id string) *Copy {
	if k, known := r.network.keys[id]; known && r.buffer.keys.has(k) {
		return r.buffer.entries[r.buffer.find(k)].copy
	}
	return nil
}

func (r *Base) knows(k key) bool { return !r.forgetful && (r.buffer.keys.has(k) || r.delivered.has(k)) }

// Create puts a new message into the buffer, even if it does not fit. It needs
// the message's ID, To and Size.
func (r *Base) Create(m *Message) {
	m.From, m.Created, m.TTL = r.host, r.network.World.Now(), r.params.TTL
	r.network.identify(m)
	if destination := r.network.RouterOf(m.To); destination != nil {
		destination.awaited.add(m.key)
	}
	r.makeRoom(m.Size)
	c := &Copy{Message: m, holder: r.address, Received: m.Created}
	r.policy.Originate(c)
	r.store(c)
	r.network.created.From(r.module).Emit(c)
	r.policy.Got(c)
	r.Changed()
}

func (r *Base) store(c *Copy) {
	r.buffer.put(c, &r.network.bufferStock)
	r.bufferChanged()
	if expiry := r.expiryOf(c.Message); expiry < r.nextExpiry && !r.keepsExpired {
		if r.nextExpiry = expiry; r.params.TTLCheckInterval == 0 {
			r.alarm.By(expiry)
		}
	}
}

// Remove takes a message out of the buffer, if it is there.
func (r *Base) Remove(m *Message, dropped bool) {
	if at := r.buffer.find(m.key); at >= 0 {
		r.removeAt(at, dropped)
		r.Changed()
	}
}

func (r *Base) removeAt(at int, dropped bool) {
	if r.options != nil {
		delete(r.options.forwards, r.buffer.entries[at].key)
	}
	r.network.removed.From(r.module).Emit(Removal{r.buffer.take(at), dropped})
	r.bufferChanged()
}

func (r *Base) bufferChanged() {
	if r.network.occupancy.Heard() {
		used := r.buffer.used
		r.network.occupancy.From(r.module).Emit(Occupancy{r.host, len(r.buffer.entries), used, float64(used) / max(r.params.BufferSize, 1)})
	}
}

// makeRoom drops messages, but not one that is being sent, until size bytes are
// free. It drops nothing for what could never fit.
func (r *Base) makeRoom(size int64) bool {
	if float64(size) > r.params.BufferSize {
		return false
	}
	for float64(r.buffer.used+size) > r.params.BufferSize {
		victim := r.policy.Victim()
		if victim == nil {
			return false
		}
		r.removeAt(r.buffer.find(victim.key), true)
	}
	return true
}

func (r *Base) keyBeingSent() key {
	if r.sending == nil {
		return -1
	}
	return copyIn(r.sending).key
}

// margin makes a computed time earlier than any rounding could make it.
const margin = 1e-6

func (r *Base) expired(m *Message) bool {
	if resolution := r.params.TTLResolution; resolution > 0 {
		return m.Lifetime(r.network.World.Now())/resolution < 1
	}
	return r.network.World.Reached(m.Created + m.TTL)
}

// expiryOf is the first time at which a message may count as expired.
func (r *Base) expiryOf(m *Message) float64 {
	if resolution := r.params.TTLResolution; resolution > 0 {
		return m.Created + m.TTL - resolution - margin
	}
	return m.Created + m.TTL
}

func (r *Base) expire() {
	if !r.network.expiring || r.keepsExpired {
		return
	}
	if interval := r.params.TTLCheckInterval; interval == 0 {
		r.dropExpired()
	} else if now := r.network.World.Now(); now-r.lastCheck >= interval {
		on, from := r.host.RadioOn()
		if !on {
			r.alarm.By(from)
		}
		if !on || r.sending != nil {
			return
		}
		r.lastCheck = now
		r.dropExpired()
	}
	r.askForExpiry()
}

func (r *Base) askForExpiry() {
	if interval := r.params.TTLCheckInterval; interval == 0 {
		r.alarm.Retry(r.nextExpiry)
	} else if r.network.expiring {
		r.alarm.Retry(r.lastCheck + interval - margin)
	}
}

func (r *Base) dropExpired() {
	if !r.network.World.Reached(r.nextExpiry) {
		return
	}
	// They are listed first, because a removal can reorder the buffer.
	expired := r.network.entries[:0]
	r.nextExpiry = math.Inf(1)
	for _, e := range r.buffer.entries {
		if r.expired(e.copy.Message) {
			expired = append(expired, e)
		} else {
			r.nextExpiry = min(r.nextExpiry, r.expiryOf(e.copy.Message))
		}
	}
	for _, e := range expired {
		if e.key == r.keyBeingSent() {
			r.sending.Cancel()
		}
		if at := r.buffer.find(e.key); at >= 0 {
			r.removeAt(at, true)
		}
	}
	if r.network.entries = expired; len(expired) > 0 && !r.Busy() {
		r.wakeNeighbors()
	}
}
