package channel

import "slices"

// AllPairs is the connection manager that keeps nothing but a list of NICs. It
// is the reference for tests, and an example of how to write one.
type AllPairs struct {
	space *Space
	nics  []*NicEntry
}

// NewAllPairs makes the manager and adds it to the run's.
func NewAllPairs(p *SpaceParams, all *Managers, rule RangeRule) (*AllPairs, error) {
	space, err := NewSpace(p, all.World, rule)
	if err != nil {
		return nil, err
	}
	m := &AllPairs{space: space}
	return m, all.Add(p.Name, m)
}

// Space implements [ConnectionManager].
func (m *AllPairs) Space() *Space { return m.space }

// Register implements [ConnectionManager].
func (m *AllPairs) Register(nic *NicEntry) Registration {
	if nic.Range() == 0 {
		return Unmanaged{}
	}
	m.nics = append(m.nics, nic)
	return member{m, nic}
}

type member struct {
	*AllPairs
	nic *NicEntry
}

func (m member) Changed() {
	for _, peer := range m.nics {
		if peer != m.nic {
			m.askForLooks(peer)
		}
	}
}

func (m member) Look() {
	for _, peer := range m.nics {
		if peer == m.nic {
			continue
		}
		var f Forecast
		m.space.Forecast(&f, m.nic, peer)
		switch link, inRange := m.nic.LinkTo(peer), m.space.InRange(&f, m.nic, peer); {
		case link != nil && !inRange:
			Disconnect(m.nic, link)
		case link == nil && inRange && CanOpen(m.nic, peer):
			Connect(m.nic, peer)
		}
		m.askForLooks(peer)
	}
}

func (m member) askForLooks(peer *NicEntry) {
	var f Forecast
	m.space.Forecast(&f, m.nic, peer)
	linked := m.nic.LinkTo(peer) != nil
	m.nic.LookBy(m.space.NextLook(&f, m.nic, peer, linked))
	peer.LookBy(m.space.NextLook(&f, peer, m.nic, linked))
}

func (m member) Leave() {
	m.nics = slices.DeleteFunc(m.nics, func(each *NicEntry) bool { return each == m.nic })
}

// Unmanaged is the registration of a NIC whose links only [Force] changes.
type Unmanaged struct{}

// Changed implements [Registration].
func (Unmanaged) Changed() {}

// Look implements [Registration].
func (Unmanaged) Look() {}

// Leave implements [Registration].
func (Unmanaged) Leave() {}
