package trace

import (
	"fmt"
	"slices"

	"github.com/passerby-sim/passerby/modules/routing"
)

// allMessages stands for an ID in DR and R lines.
const allMessages = "*"

// passage names a transfer that an S line has begun.
type passage struct {
	id       string
	from, to int
}

// applyToMessage does what a line other than CONN says.
func (p *player) applyToMessage(e *event, from, to *routing.Base) error {
	at := passage{e.name, e.from, e.to}
	switch e.action {
	case create:
		from.Create(&routing.Message{ID: e.name, To: to.Host(), Size: e.size, ResponseSize: e.responseSize})
	case arrive, abort:
		t, begun := p.passages[at]
		if !begun {
			return fmt.Errorf("%s is not on its way from host %d to host %d: no S line began that, or the host refused it", e.name, e.from, e.to)
		}
		if delete(p.passages, at); e.action == arrive {
			t.Complete()
		} else {
			t.Abort()
		}
	case send, drop, remove:
		c := from.Find(e.name)
		switch {
		case e.name == allMessages && e.action != send:
			for _, each := range slices.Collect(from.Copies()) {
				from.Remove(each.Message, e.action == drop)
			}
		case c == nil:
			return fmt.Errorf("host %d does not have the message %s", e.from, e.name)
		case e.action != send:
			from.Remove(c.Message, e.action == drop)
		default:
			if t, accepted := from.BeginWithoutLink(c, to); accepted {
				p.passages[at] = t
			}
		}
	}
	return nil
}
