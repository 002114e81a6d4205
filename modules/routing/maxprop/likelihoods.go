package maxprop

import "slices"

// likelihoods say whom a host will meet next. They never change, so all who have
// heard of them share them.
type likelihoods struct {
	at float64
	// next has the most likely first.
	next []likelihood
}

type likelihood struct {
	address int
	p       float64
}

// after gives the likelihoods that follow a meeting. They are nil before the first.
func (l *likelihoods) after(address int, now, alpha float64, limit int) *likelihoods {
	if l == nil {
		return &likelihoods{now, []likelihood{{address, 1}}}
	}
	met, next := likelihood{address, alpha / (1 + alpha)}, make([]likelihood, 0, len(l.next)+1)
	for _, old := range l.next {
		if old.address == address {
			met.p = (old.p + alpha) / (1 + alpha)
		} else {
			next = append(next, likelihood{old.address, old.p / (1 + alpha)})
		}
	}
	at := 0
	for at < len(next) && next[at].p > met.p {
		at++
	}
	if next = slices.Insert(next, at, met); limit > 0 {
		next = next[:min(len(next), limit)]
	}
	return &likelihoods{now, next}
}
