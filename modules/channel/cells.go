package channel

import (
	"math"
	"math/bits"

	"github.com/passerby-sim/passerby/modules/geo"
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
	stays = min(staysX, staysY, staysZ)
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

// around gives the first and last index next to one, without repeats; wrap
// brings each into range.
func (a axis) around(index int32) (first, last int32) {
	if a.count > 0 && a.count <= 3 {
		return 0, a.count - 1
	}
	return index - 1, index + 1
}

func (a axis) wrap(index int32) int32 {
	if a.count == 0 {
		return index
	}
	return (index + a.count) % a.count
}

func (a axis) adjacent(i, j int32) bool {
	gap := int64(i) - int64(j)
	return gap*gap <= 1 || a.count > 0 && max(gap, -gap) == int64(a.count-1)
}

func (t *cellTable) adjacent(a, b cell) bool {
	return t.axes[0].adjacent(a.x, b.x) && t.axes[1].adjacent(a.y, b.y) && t.axes[2].adjacent(a.z, b.z)
}

// near visits the stations in and around a cell. If skip is set, it leaves out
// those that are also around that one.
func (t *cellTable) near(center cell, skip *cell, visit func(*station)) {
	ax, ay, az := t.axes[0], t.axes[1], t.axes[2]
	firstX, lastX := ax.around(center.x)
	firstY, lastY := ay.around(center.y)
	firstZ, lastZ := az.around(center.z)
	if az.count == 0 {
		firstZ, lastZ = max(firstZ, t.lowZ), min(lastZ, t.highZ)
	}
	for z := firstZ; z <= lastZ; z++ {
		for y := firstY; y <= lastY; y++ {
			c := cell{y: ay.wrap(y), z: az.wrap(z)}
			rowSeen := skip != nil && ay.adjacent(c.y, skip.y) && az.adjacent(c.z, skip.z)
			for x := firstX; x <= lastX; x++ {
				if c.x = ax.wrap(x); rowSeen && ax.adjacent(c.x, skip.x) {
					continue
				}
				for s := *t.bucket(c); s != nil; s = s.next {
					if s.cell == c {
						visit(s)
					}
				}
			}
		}
	}
}
