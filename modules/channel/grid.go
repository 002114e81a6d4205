package channel

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/pool"
	"github.com/passerby-sim/passerby/modules/world"
)

// GridParams are the parameters of NicGrid.
type GridParams struct {
	SpaceParams
	CellSizeMult int  `default:"0" min:"0" one:"/Optimization.cellSizeMult,ticks" oneTicks:"5" doc:"cell size in ranges; at 0 it follows the density of NICs. It only decides the order of links that come up together"`
	Once         bool `default:"false" one:"/Optimization.simulateConnectionsOnce" doc:"find links at the first update only, and keep them"`
}

// Grid is the connection manager NicGrid. It files NICs in cubic cells at least
// as large as the longest range, and forecasts only pairs in adjacent cells.
//
// A NIC changes its cell in its own turn, and until its first turn it counts as
// being in the cell of the origin. Links that it finds in one turn come up in
// order of cell, then of arrival in the cell. All this is as in the ONE.
type Grid struct {
	space  *Space
	world  *world.World
	params *GridParams

	cells    cellTable
	stations []*station // may also hold some that have left
	left     int        // how many
	unfiled  []*station // may also hold some that have since been filed
	waiting  int        // how many of those have not
	// stale says that the cells no longer suit the NICs.
	stale        bool
	longestRange float64
	laidOutFor   int
	firstLook    float64

	arrivals uint64
	marks    uint64
	spare    pool.Pool[pair]
	changes  []*pair
	nearby   []*station
}

// NewGrid makes the manager and adds it to the run's. Register a constructor
// that calls it with a rule of your own to change what counts as in range.
func NewGrid(p *GridParams, all *Managers, rule RangeRule) (*Grid, error) {
	space, err := NewSpace(&p.SpaceParams, all.World, rule)
	if err != nil {
		return nil, err
	}
	g := &Grid{space: space, world: all.World, params: p, firstLook: math.Inf(1)}
	return g, all.Add(p.Name, g)
}

// Space implements [ConnectionManager].
func (g *Grid) Space() *Space { return g.space }

// Register implements [ConnectionManager].
func (g *Grid) Register(nic *NicEntry) Registration {
	if nic.Range() == 0 {
		return Unmanaged{}
	}
	g.arrivals++
	s := &station{grid: g, nic: nic, arrival: g.arrivals, motion: nic.motion}
	g.stations, g.unfiled = append(g.stations, s), append(g.unfiled, s)
	g.waiting++
	s.watches = s.few[:0]
	nic.Host.Footprint(world.Interfaces).Add(s)
	if reach := min(nic.Range(), g.space.longest); reach > g.longestRange {
		g.longestRange, g.stale = reach, true
	}
	g.stale = g.stale || len(g.stations)-g.left > 2*g.laidOutFor
	return s
}

// layOut sizes the cells for the NICs that there are, and has all filed anew.
func (g *Grid) layOut() {
	g.dropLeft()
	size := math.Ceil(g.longestRange * float64(g.params.CellSizeMult))
	if size == 0 {
		size = max(2*g.longestRange, 1.5*g.spacing())
	}
	g.cells.reset(size, g.space.torus, len(g.stations))
	g.stale, g.laidOutFor = false, len(g.stations)
	for _, s := range g.stations {
		if s.filed {
			s.filed, s.cell = false, cell{}
			s.nic.alarm.Wake()
			g.unfiled = append(g.unfiled, s)
			g.waiting++
		}
	}
}

func (g *Grid) dropLeft() {
	g.stations, g.left = slices.DeleteFunc(g.stations, func(s *station) bool { return s.left }), 0
}

// spacing is the typical distance between neighbours. Cells of about that size balance
// the cost of crossing them against that of the pairs in them.
func (g *Grid) spacing() float64 {
	// The middle half of each axis, so that a few far-off NICs do not count.
	var widths [3]float64
	coordinates := make([]float64, 0, 1024)
	for axis := range widths {
		coordinates = coordinates[:0]
		for i := 0; i < len(g.stations); i += len(g.stations)/cap(coordinates) + 1 {
			coordinates = append(coordinates, g.stations[i].motion.PositionAt(g.world.Placed()).Axes()[axis])
		}
		slices.Sort(coordinates)
		widths[axis] = 2 * (coordinates[len(coordinates)*3/4] - coordinates[len(coordinates)/4])
	}
	slices.Sort(widths[:])
	count := float64(len(g.stations))
	// Whether they lie along a line, in a plane or in space, the right one is largest.
	return max(widths[2]/count, math.Sqrt(widths[2]*widths[1]/count), math.Cbrt(widths[2]*widths[1]*widths[0]/count))
}

func (g *Grid) file(s *station, in cell) {
	if s.filed {
		g.cells.remove(s)
	} else {
		g.leaveUnfiled(s)
	}
	// The ONE's NICs start in the cell of the origin, and keep their place in it.
	if in != s.cell {
		g.arrivals++
		s.arrival = g.arrivals
	}
	s.cell = in
	g.cells.insert(s)
}

func (g *Grid) leaveUnfiled(s *station) {
	s.filed = true
	if g.waiting--; g.waiting <= len(g.unfiled)/2 {
		g.unfiled = slices.DeleteFunc(g.unfiled, func(each *station) bool { return each.filed })
	}
}

// frozen reports whether links are only found once, and that is past.
func (g *Grid) frozen(s *station) bool {
	if !g.params.Once {
		return false
	}
	g.firstLook = min(g.firstLook, g.world.Now())
	return s.filed || g.world.Now() > g.firstLook
}

// locate finds a NIC's cell, and the first time at which it may have left it.
func (g *Grid) locate(s *station) (in cell, leaves float64) {
	m, now := &s.motion, g.world.Placed()
	position := m.PositionAt(now)
	in, wait, doubtful := g.cells.locate(position, m.Velocity, m.Slack)
	if doubtful {
		in, _, _ = g.cells.locate(s.nic.Position(), geo.Vec{}, 0)
	}
	if m.Slack == 0 { // a fast host may be closer to the border than the clock can tell
		wait = max(wait, g.world.Grain())
	}
	return in, now + wait
}
