package kernel

// Message is whatever travels through gates. Send pointers: they cost no
// allocation.
type Message any

// receiver reports whether it takes messages of that type.
type receiver interface {
	receive(Message) bool
}

type receiverOf[T Message] func(T)

func (handle receiverOf[T]) receive(message Message) bool {
	typed, ok := message.(T)
	if ok {
		handle(typed)
	}
	return ok
}

// Receive makes handle the receiver of an input gate, which must be the end of
// its path. A message that is not a T fails the run; use an interface type to
// take several kinds.
func Receive[T Message](g *Gate, handle func(T)) { g.setReceiver(receiverOf[T](handle)) }

// ReceiveLike gives g the receiver at the end of another gate's path.
func (g *Gate) ReceiveLike(other *Gate) { g.setReceiver(other.End().receiver) }

func (g *Gate) setReceiver(r receiver) {
	g.forgetPaths()
	g.receiver = r
}

// Send schedules the arrival of a message at the end of the gate's path, after
// the path's channels.
func (g *Gate) Send(message Message) { g.SendAfter(0, message) }

// SendAfter is Send, begun after a delay.
func (g *Gate) SendAfter(delay Time, message Message) {
	if g.addressee == nil {
		g.resolve()
	}
	sim := g.sim
	if delay < 0 {
		g.owner.Failf("negative delay %v on gate %s", delay, g.Path())
		return
	}
	at := sim.now.plus(delay)
	if g.via != nil {
		at = g.via.arrival(at, message)
	}
	d := sim.newDelivery()
	d.from, d.receiver, d.message, d.timer.owner = g, g.receiver, message, g.addressee
	sim.queue.put(&d.timer, at)
}

// HandOver passes a message to the end of the gate's path at once, as a
// function call, whatever channels lie on it. The receiver has finished when
// HandOver returns, so it can answer in the message.
func (g *Gate) HandOver(message Message) {
	if g.addressee == nil {
		g.resolve()
	}
	if g.receiver == nil || !g.receiver.receive(message) {
		g.End().refuse(message)
	}
}

// SendDirect schedules a message for an input gate that needs no connection,
// such as a radio's. Calling HandOver on that gate does the same at once.
func SendDirect(to *Gate, delay Time, message Message) { to.SendAfter(delay, message) }

func (g *Gate) refuse(message Message) {
	if g.receiver == nil {
		g.owner.Failf("a message ended at gate %s, which is not connected and has no receiver", g.Path())
	} else {
		g.owner.Failf("gate %s does not take a %T", g.Path(), message)
	}
}

// delivery is a message in flight. Deliveries are reused.
type delivery struct {
	timer    Timer
	from     *Gate
	receiver receiver
	message  Message
}

func (s *Simulation) newDelivery() *delivery {
	if last := len(s.spare) - 1; last >= 0 {
		d := s.spare[last]
		s.spare = s.spare[:last]
		return d
	}
	d := &delivery{}
	d.timer.sim, d.timer.handler = s, d
	return d
}

func (d *delivery) Fire() {
	from, receiver, message := d.from, d.receiver, d.message
	d.message = nil
	d.timer.sim.spare = append(d.timer.sim.spare, d)
	if receiver == nil { // it may have been set since
		from.HandOver(message)
	} else if !receiver.receive(message) {
		from.End().refuse(message)
	}
}
