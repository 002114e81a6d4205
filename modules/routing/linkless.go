package routing

// Linkless is a transfer that uses no link and keeps nobody busy. It lasts until
// whoever began it ends it, once. Scripts and oracles use it.
type Linkless struct {
	copy     *Copy
	receiver *Base
}

// BeginWithoutLink starts sending a copy to any router that accepts it.
func (r *Base) BeginWithoutLink(c *Copy, to *Base) (t Linkless, accepted bool) {
	if to.Busy() || to.knows(c.key) || !to.admits(c) {
		return t, false
	}
	t = Linkless{c.copyFor(to), to}
	r.network.started.From(to.module).Emit(Transfer{Copy: t.copy})
	return t, true
}

// Complete has the copy arrive.
func (t Linkless) Complete() {
	t.receiver.arrive(t.copy)
	t.receiver.Changed()
}

// Abort gives the transfer up.
func (t Linkless) Abort() {
	t.receiver.network.aborted.From(t.receiver.module).Emit(Transfer{Copy: t.copy})
}
