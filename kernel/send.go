package kernel

// Message is whatever travels through gates. Send pointers: they cost no
// allocation.
type Message any

type receiver func(Message) bool

// Receive makes handle the receiver of an input gate. A message that is not a
// T fails the run; use an interface type to take several kinds.
func Receive[T Message](g *Gate, handle func(T)) {
	g.receiver = func(message Message) bool {
		typed, ok := message.(T)
		if ok {
			handle(typed)
		}
		return ok
	}
}

// ReceiveLike gives g the receiver of another gate.
func (g *Gate) ReceiveLike(other *Gate) { g.receiver = other.receiver }

// Send schedules the arrival of a message at the end of the gate's path, after
// the path's channels.
func (g *Gate) Send(message Message) { g.SendAfter(0, message) }

// SendAfter is Send, begun after a delay.
func (g *Gate) SendAfter(delay Time, message Message) {
	end, sim := g.End(), g.owner.sim
	if delay < 0 {
		g.owner.Failf("negative delay %v on gate %s", delay, g.Path())
		return
	}
	at := sim.now.plus(delay)
	if g.via != nil {
		at = g.via.arrival(at, message)
	}
	d := sim.newDelivery()
	d.to, d.message, d.timer.owner = end, message, end.owner
	sim.queue.put(&d.timer, at)
}

// HandOver passes a message to the end of the gate's path at once, as a
// function call, whatever channels lie on it. The receiver has finished when
// HandOver returns, so it can answer in the message.
func (g *Gate) HandOver(message Message) { g.End().deliver(message) }

// SendDirect schedules a message for an input gate that needs no connection,
// such as a radio's. Calling HandOver on that gate does the same at once.
func SendDirect(to *Gate, delay Time, message Message) { to.SendAfter(delay, message) }

func (g *Gate) deliver(message Message) {
	switch {
	case g.receiver == nil:
		g.owner.Failf("a message ended at gate %s, which is not connected and has no receiver", g.Path())
	case !g.receiver(message):
		g.owner.Failf("gate %s does not take a %T", g.Path(), message)
	}
}

// delivery is a message in flight. Deliveries are reused.
type delivery struct {
	timer   Timer
	to      *Gate
	message Message
}

func (s *Simulation) newDelivery() *delivery {
	if last := len(s.spare) - 1; last >= 0 {
		d := s.spare[last]
		s.spare = s.spare[:last]
		return d
	}
	d := &delivery{}
	d.timer.fire = func() {
		to, message := d.to, d.message
		d.message = nil
		s.spare = append(s.spare, d)
		to.deliver(message)
	}
	return d
}
