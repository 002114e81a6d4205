package social

// acquaintance is the history of the contacts with one host.
type acquaintance struct {
	// together is the time in contact, apart from that since the open contacts began.
	together, since float64
	open            int32
	// windows counts those with a contact, up to and including the window last.
	windows, last int64
}

func (a *acquaintance) meet(now float64, window int64) {
	if a.open++; a.open > 1 {
		return
	}
	if a.since = now; a.windows == 0 || a.last < window {
		a.windows, a.last = a.windows+1, window
	}
}

func (a *acquaintance) part(now float64, window int64) {
	if a.open--; a.open == 0 {
		a.together, a.windows, a.last = a.together+now-a.since, a.windows+window-a.last, window
	}
}

// windowsBefore counts the windows with a contact before the present one.
func (a *acquaintance) windowsBefore(window int64) int64 {
	if a.open > 0 || a.last == window {
		return a.windows + window - a.last - 1
	}
	return a.windows
}

// ranks are the mean numbers of hosts, and of members of the community, met in a
// window. They hold until a time, or until the community has more members.
type ranks struct {
	global, local float64
	until         float64
	members       int
}

// window numbers the present window from 0.
func (b *bubbleRap) window() int64 {
	window := int64(b.Now() / b.params.Window)
	if b.Reached(float64(window+1) * b.params.Window) { // the division may round down
		window++
	}
	return window
}

func (b *bubbleRap) centrality() ranks {
	if b.ranks.members == b.community.size() && !b.Reached(b.ranks.until) {
		return b.ranks
	}
	window, everyone := b.window(), b.network.World.Hosts()
	var global, local int64
	for i, address := range b.acquaintances.Addresses() {
		met := b.acquaintances.Values()[i].windowsBefore(window)
		if global += met; b.includes(everyone[address]) {
			local += met
		}
	}
	past := float64(max(window, 1))
	b.ranks = ranks{float64(global) / past, float64(local) / past, float64(window+1) * b.params.Window, b.community.size()}
	return b.ranks
}
