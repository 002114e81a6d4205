package channel

import "math"

// outage says whether a NIC has been switched off for good, and whether its
// neighbours can tell. As with [Grid.seenToBeOff], that only decides which end
// is first to break a link.
type outage uint8

const (
	powered outage = iota
	unnoticed
	noticed
)

// SwitchOff turns the radio off for good. It drops its links in its next turn.
// A neighbour whose turn comes first does so instead, if the outage is evident
// or a scan nearby has shown it.
//
// It may be called while links are being made.
func (n *NicEntry) SwitchOff(evident bool) {
	if n.on, n.until, n.outage = false, math.Inf(1), unnoticed; evident {
		n.outage = noticed
	}
	n.alarm.Wake()
	s, inGrid := n.registration.(*station)
	if !inGrid || s.grid.laidOutFor == 0 {
		return
	}
	n.all.dying = append(n.all.dying, n)
	for _, w := range s.watches {
		s.grid.askForLooks(w.pair)
	}
	for _, near := range s.grid.cells.appendNear(nil, s.cell, nil) {
		near.nic.alarm.Wake()
	}
}

// noticeOutages follows the NIC's look.
func (n *NicEntry) noticeOutages(nics []*NicEntry) {
	s, inGrid := n.registration.(*station)
	if !inGrid || !n.Scanning() {
		return
	}
	for _, dying := range nics {
		if other := dying.registration.(*station); other.grid == s.grid && s.grid.cells.adjacent(s.cell, other.cell) {
			for _, nic := range NICs(dying.Host) {
				nic.outage = noticed
			}
		}
	}
}
