package hosts

// Gaps averages the distance between successive meetings with the same host, on
// any scale that does not run backwards. The zero Gaps has seen none.
type Gaps struct {
	// Mean is 0 until some host has been met twice.
	Mean float64

	count float64
	last  Table[float64]
}

// Meet notes a meeting, and reports whether the host had been met before.
func (g *Gaps) Meet(address int, at float64) (again bool) {
	last, again := g.last.Get(address)
	if *g.last.At(address) = at; again {
		g.count++
		g.Mean = float64((g.count-1)/g.count*g.Mean) + float64(1/g.count*(at-last))
	}
	return again
}
