package report

import (
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

// countContacts counts the contacts of each host.
func (r *Base) countContacts() *tally {
	var contacts tally
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) { contacts.addBoth(pairOf(l)) })
	return &contacts
}

// countPeers counts the different hosts that each host has met.
func (r *Base) countPeers() *tally {
	var peers tally
	met := map[hostPair]struct{}{}
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		before := len(met)
		if met[pairOf(l)] = (struct{}{}); len(met) > before {
			peers.addBoth(pairOf(l))
		}
	})
	return &peers
}

func (t *tally) addBoth(hosts hostPair) {
	t.add(int(hosts[0]))
	t.add(int(hosts[1]))
}

func newTotalEncounters(r *Base, _ *FileParams) *Base {
	contacts := r.countContacts()
	return r.Summarize(func() {
		var hosts tally
		for address := range r.Hosts() {
			hosts.add(int(contacts.of(address)))
		}
		r.writeTally(hosts, " ")
	})
}

func newUniqueEncounters(r *Base, _ *FileParams) *Base {
	peers := r.countPeers()
	return r.Summarize(func() {
		hosts := make(tally, 1000)
		for address := range r.Hosts() {
			hosts.add(int(peers.of(address)) * 1000 / len(r.Hosts()))
		}
		r.writeTally(hosts, " ")
	})
}

func newEncountersByHost(r *Base, _ *FileParams) *Base {
	contacts, peers := r.countContacts(), r.countPeers()
	return r.Summarize(func() {
		for address := range r.Hosts() {
			r.Int(int64(address)).Text("\t").Int(contacts.of(address)).Text("\t").Int(peers.of(address)).EndLine()
		}
	})
}

func newContactsInGaps(r *Base, _ *FileParams) *Base {
	var contacts, gaps tally
	// For the pairs that have parted, this has how many contacts each host had had.
	parted := map[hostPair][2]int64{}
	channel.LinkDown.Subscribe(r.Network, func(l *channel.Link) {
		hosts := pairOf(l)
		if _, already := parted[hosts]; !already {
			parted[hosts] = [2]int64{contacts[hosts[0]], contacts[hosts[1]]}
		}
	})
	channel.LinkUp.Subscribe(r.Network, func(l *channel.Link) {
		hosts := pairOf(l)
		if before, metBefore := parted[hosts]; metBefore {
			delete(parted, hosts)
			for i, address := range hosts {
				gaps.add(int(contacts[address] - before[i]))
			}
		}
		contacts.addBoth(hosts)
	})
	return r.Summarize(func() { r.writeTally(gaps, "\t") })
}

type perHourParams struct {
	FileParams
	RoundedClock bool `default:"false" one:"-" oneDefault:"true" doc:"tell the hour by the clock rounded to seconds, as the ONE does"`
}

func newContactsPerHour(r *Base, p *perHourParams) *Base {
	hour := func() int {
		if p.RoundedClock {
			return int(jdk.Round(r.Now()) / 3600)
		}
		return int(r.Now() / 3600)
	}
	var contacts tally
	channel.LinkUp.Subscribe(r.Network, func(*channel.Link) { contacts.add(hour()) })
	return r.Summarize(func() {
		for whole := range hour() {
			r.Int(int64(whole)).Text("\t").Int(contacts.of(whole)).EndLine()
		}
	})
}
