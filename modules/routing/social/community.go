package social

import (
	"slices"

	"github.com/passerby-sim/passerby/modules/routing/hosts"
)

// community is one host's view, found as in Hui, Yoneki, Chan and Crowcroft,
// "Distributed Community Detection in Delay Tolerant Networks" (2007).
type community struct {
	// familiar is ascending. It is replaced rather than changed, so others share it.
	familiar []int32
	// members has what is known of whom each member is familiar with.
	members hosts.Table[[]int32]
}

func (c *community) size() int { return len(c.members.Addresses()) }

func (c *community) has(address int) bool {
	_, member := c.members.Get(address)
	return member
}

func (c *community) isFamiliar(address int) bool {
	_, found := slices.BinarySearch(c.familiar, int32(address))
	return found
}

// join adds a member, or news of one. Such lists only grow, so the longer is the newer.
func (c *community) join(address int, familiar []int32) {
	if known := c.members.At(address); len(familiar) > len(*known) {
		*known = familiar
	}
}

func (c *community) befriend(address int, theirs *community, cliqueSize int) {
	at, _ := slices.BinarySearch(c.familiar, int32(address))
	c.familiar = slices.Insert(slices.Clip(c.familiar), at, int32(address))
	c.join(address, theirs.familiar)
	c.consider(address, theirs, cliqueSize)
}

// consider admits a host that has been met if it is familiar with enough members,
// and then those of its community that are. It reports whether any was new.
func (c *community) consider(address int, theirs *community, cliqueSize int) (grew bool) {
	before := c.size()
	admit := func(address int, familiar []int32) bool {
		fits := c.has(address) || hosts.Common(c.members.Addresses(), familiar) >= cliqueSize-1
		if fits {
			c.join(address, familiar)
		}
		return fits
	}
	if admit(address, theirs.familiar) {
		for i, member := range theirs.members.Addresses() {
			admit(int(member), theirs.members.Values()[i])
		}
	}
	return c.size() > before
}
