package channel

// seenToBeOff decides who is named first when a radio goes off: its own host,
// or a neighbour that has its turn earlier.
//
// In the ONE a host's first radio loses its range as soon as anyone asks whether
// the host is on, and a scanning NIC asks that of all hosts in the cells around
// it. From then on, neighbours find their links to that radio out of range.
func (g *Grid) seenToBeOff(peer, observer *station) bool {
	if on, _ := peer.nic.On(); on || peer.nic.Index != 0 || peer.nic.Position() == observer.nic.Position() {
		return false
	}
	if peer.nic.outage != powered {
		return peer.nic.outage == noticed
	}
	asked := false
	for _, nic := range NICs(peer.nic.Host) {
		s, inGrid := nic.registration.(*station)
		if !inGrid || s.grid.laidOutFor == 0 {
			continue
		}
		for _, other := range s.grid.cells.appendNear(nil, s.cell, nil) {
			asker := other.nic
			earlier := g.world.Engine().Updated(asker.Host) || asker.Host == observer.nic.Host && asker.Index < observer.nic.Index
			on, _ := asker.On()
			asked = asked || earlier && on && asker.Scanning()
		}
	}
	return asked
}
