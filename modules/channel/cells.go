package channel

import (
	"math"
	"math/bits"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/prefetch"
)

// cell is a place in the grid. Coordinates are cut toward zero, as in the ONE,
// so the cells around the origin are twice as wide; on a torus they are not.
type cell struct{ x, y, z int32 }

// cellTable is a hash table from cells to the stations in them, so its memory
// follows the number of NICs and not the size of the world.
type cellTable struct {
	buckets []*station
	axes    [3]axis
	// Only layers from lowZ to highZ have ever held a NIC.
	lowZ, highZ int32
	probes      []probe
}

type axis struct {
	size  float64
	count int32 // of cells around a torus; 0 if the axis does not wrap
}

func (t *cellTable) reset(size float64, torus geo.Vec, stations int) {
	t.buckets, t.lowZ, t.highZ = make([]*station, 1<<bits.Len(uint(max(4*stations, 1024)))), 0, 0
	for i, around := range torus.Axes() {
		if t.axes[i] = (axis{size: size}); around > 0 {
			count := min(max(math.Floor(around/size), 1), farthestCell)
			t.axes[i] = axis{around / count, int32(count)}
		}
	}
}

func (t *cellTable) bucket(c cell) **station {
	// Cells of a row are next to each other; the odd factors spread the rows.
	return &t.buckets[(uint32(c.x)+uint32(c.y)*0x9E3779B1+uint32(c.z)*0x85EBCA6B)&uint32(len(t.buckets)-1)]
}

func (t *cellTable) insert(s *station) {
	bucket := t.bucket(s.cell)
	s.next, *bucket = *bucket, s
	t.lowZ, t.highZ = min(t.lowZ, s.cell.z), max(t.highZ, s.cell.z)
}

func (t *cellTable) remove(s *station) {
	link := t.bucket(s.cell)
	for *link != s {
		link = &(*link).next
	}
	*link = s.next
}

// locate finds the cell of a moving point and how long it surely stays there.
// It is doubtful if the slack reaches into another cell.
func (t *cellTable) locate(position, velocity geo.Vec, slack float64) (in cell, stays float64, doubtful bool) {
	x, staysX := t.axes[0].locate(position.X, velocity.X, slack)
	y, staysY := t.axes[1].locate(position.Y, velocity.Y, slack)
	z, staysZ := t.axes[2].locate(position.Z, velocity.Z, slack)
	if stays = staysX; staysY < stays {
		stays = staysY
	}
	if staysZ < stays {
		stays = staysZ
	}
	return cell{x, y, z}, stays, stays == 0
}

const (
	// Beyond the farthest cell all is one cell, which keeps indices in range.
	farthestCell = 1 << 30
	// overshoot makes sure that a point without slack has crossed a border when
	// it is next looked at.
	overshoot = 1e-6
)

func (a axis) locate(position, speed, slack float64) (index int32, stays float64) {
	if position == 0 && speed == 0 { // the third axis of a flat world
		return 0, math.Inf(1)
	}
	n := math.Trunc(position / a.size)
	if a.count > 0 {
		n = math.Floor(position / a.size)
		index = int32(n - math.Floor(n/float64(a.count))*float64(a.count))
	} else if index = int32(n); math.Abs(n) >= farthestCell {
		index = int32(math.Copysign(farthestCell, n))
	}
	if speed == 0 {
		return index, math.Inf(1)
	}
	low, high := n*a.size, (n+1)*a.size
	if a.count == 0 && n <= 0 {
		if low -= a.size; n < 0 {
			high -= a.size
		}
	}
	ahead, behind := high-position, position-low
	if speed < 0 {
		ahead, behind, speed = behind, ahead, -speed
	}
	switch {
	case slack == 0:
		return index, (math.Abs(ahead) + overshoot) / speed
	case ahead <= slack || behind <= slack:
		return index, 0
	}
	return index, (ahead - slack) / speed
}

// around lists an index and those next to it, without repeats, in memory that
// the caller gives.
func (a axis) around(index int32, indices *[3]int32) []int32 {
	*indices = [3]int32{index, index + 1, index - 1}
	if a.count == 0 {
		return indices[:]
	}
	indices[1], indices[2] = (index+1)%a.count, (index-1+a.count)%a.count
	return indices[:min(a.count, 3)]
}

func (a axis) adjacent(i, j int32) bool {
	return uint32(i-j+1) <= 2 || a.count > 0 && max(i-j, j-i) == a.count-1
}

func (t *cellTable) adjacent(a, b cell) bool {
	return t.axes[0].adjacent(a.x, b.x) && t.axes[1].adjacent(a.y, b.y) && t.axes[2].adjacent(a.z, b.z)
}

// probe is a station to compare with the cell whose bucket it is in.
type probe struct {
	station *station
	wanted  cell
}

// appendNear appends the stations in and around a cell. If skip is set, it leaves
// out those that are also around that one.
func (t *cellTable) appendNear(found []*station, center cell, skip *cell) []*station {
	var xs, ys, zs [3]int32
	columns, rows := t.axes[0].around(center.x, &xs), t.axes[1].around(center.y, &ys)
	probes := t.probes[:0]
	for _, z := range t.axes[2].around(center.z, &zs) {
		if z < t.lowZ || z > t.highZ {
			continue
		}
		for _, y := range rows {
			rowSeen := skip != nil && t.axes[1].adjacent(y, skip.y) && t.axes[2].adjacent(z, skip.z)
			for _, x := range columns {
				if c := (cell{x, y, z}); !rowSeen || !t.axes[0].adjacent(x, skip.x) {
					probes = appendProbe(probes, *t.bucket(c), c)
				}
			}
		}
	}
	// The chains advance side by side, so that their cache misses overlap.
	for i := 0; i < len(probes); i++ {
		p := probes[i]
		if probes = appendProbe(probes, p.station.next, p.wanted); p.station.cell == p.wanted {
			found = append(found, p.station)
		}
	}
	t.probes = probes
	return found
}

func appendProbe(probes []probe, s *station, wanted cell) []probe {
	if s == nil {
		return probes
	}
	prefetch.Object(&s.motion)
	return append(probes, probe{s, wanted})
}
