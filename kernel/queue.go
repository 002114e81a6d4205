package kernel

// event is a timer's place in the queue. The keys are kept beside the pointer
// so that comparing never leaves the queue's own memory.
type event struct {
	at    Time
	order uint64 // priority in the top byte, then the insertion count
	timer *Timer
}

func (e *event) before(other *event) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

// arity 4 halves the depth of the heap and keeps siblings close in memory.
const arity = 4

// queue is a min-heap in which each timer knows its position.
type queue struct {
	events   []event
	inserted uint64
}

// put schedules a timer, or moves it if it is already queued.
func (q *queue) put(t *Timer, at Time) {
	q.inserted++
	e := event{at: at, order: uint64(uint8(t.priority)^0x80)<<56 | q.inserted, timer: t}
	if t.Pending() {
		q.settle(t.position-1, e)
		return
	}
	q.events = append(q.events, e)
	q.siftUp(len(q.events)-1, e)
}

func (q *queue) remove(t *Timer) {
	hole, last := t.position-1, len(q.events)-1
	moved := q.events[last]
	q.events[last].timer = nil
	q.events = q.events[:last]
	t.position = 0
	if hole != last {
		q.settle(hole, moved)
	}
}

func (q *queue) settle(hole int, e event) {
	if hole > 0 && e.before(&q.events[(hole-1)/arity]) {
		q.siftUp(hole, e)
	} else {
		q.siftDown(hole, e)
	}
}

func (q *queue) siftUp(hole int, e event) {
	for hole > 0 {
		parent := (hole - 1) / arity
		if !e.before(&q.events[parent]) {
			break
		}
		q.place(hole, q.events[parent])
		hole = parent
	}
	q.place(hole, e)
}

func (q *queue) siftDown(hole int, e event) {
	events := q.events
	for first := hole*arity + 1; first < len(events); first = hole*arity + 1 {
		least := first
		for child := first + 1; child < min(first+arity, len(events)); child++ {
			if events[child].before(&events[least]) {
				least = child
			}
		}
		if !events[least].before(&e) {
			break
		}
		q.place(hole, events[least])
		hole = least
	}
	q.place(hole, e)
}

func (q *queue) place(index int, e event) {
	q.events[index] = e
	e.timer.position = index + 1
}
