package mobility

import (
	"errors"
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// roamer goes in straight lines through open space.
type roamer struct {
	Base
	last geo.Vec
	next func(*roamer) geo.Vec
}

// roam makes roamers that draw their first point and their later ones like this.
func roam(p *Params, movers *Movers, first, next func(*roamer) geo.Vec) ned.Factory[*roamer] {
	return func(m *kernel.Module) (*roamer, error) {
		r := &roamer{next: next}
		if err := r.Init(m, p, movers, r); err != nil {
			return nil, err
		}
		r.last = first(r)
		r.PlaceAt(r.last)
		return r, nil
	}
}

func (r *roamer) NextPath(_ float64, path *Path) {
	from := r.last
	path.Speed = r.DrawSpeed()
	r.last = r.next(r)
	path.Waypoints = append(path.Waypoints, from, r.last)
}

var (
	errNoWorldSize = errors.New("this model needs the network's worldSize, such as [1km, 1km]")
	errNoArea      = errors.New("this model needs a worldSize whose width and height are above 0, such as [1km, 1km]")
)

func needArea(size geo.Vec) error {
	if size.X == 0 || size.Y == 0 {
		return errNoArea
	}
	return nil
}

func prepareRandomWaypoint(p *Params, movers *Movers) (ned.Factory[*roamer], error) {
	if movers.World.Size == (geo.Vec{}) {
		return nil, errNoWorldSize
	}
	return roam(p, movers, (*roamer).DrawPoint, (*roamer).DrawPoint), nil
}

type clusterParams struct {
	Params
	ClusterCenter []float64 `unit:"m" default:"[100m, 100m]" len:"2,3" doc:"the middle of the disc"`
	ClusterRange  float64   `unit:"m" default:"100m" min:"0" max:"1e12" doc:"the radius of the disc"`
}

func prepareCluster(p *clusterParams, movers *Movers) (ned.Factory[*roamer], error) {
	center, radius := geo.VecOf(p.ClusterCenter), p.ClusterRange
	inDisc := func(r *roamer) geo.Vec {
		for {
			offset := geo.Vec{X: 2*r.Random.Float64() - 1, Y: 2*r.Random.Float64() - 1}.Scale(radius)
			if offset.Dot(offset) <= radius*radius {
				return center.Add(offset)
			}
		}
	}
	return roam(&p.Params, movers, inDisc, inDisc), nil
}

type randomWalkParams struct {
	Params
	HopLength ned.Range `unit:"m" default:"[0m, 50m]" min:"0" doc:"each hop's length is drawn from this range"`
}

// maxHopInWorlds bounds how often a hop is redrawn because it leaves the world.
const maxHopInWorlds = 100

func prepareRandomWalk(p *randomWalkParams, movers *Movers) (ned.Factory[*roamer], error) {
	size := movers.World.Size
	if err := needArea(size); err != nil {
		return nil, err
	}
	if side := min(size.X, size.Y); p.HopLength.Min > side/2 || p.HopLength.Max > maxHopInWorlds*side {
		return nil, ned.Invalid("hopLength", "hops of %g to %g m do not fit a world of %g x %g m", p.HopLength.Min, p.HopLength.Max, size.X, size.Y)
	}
	return roam(&p.Params, movers, (*roamer).DrawPoint, func(r *roamer) geo.Vec {
		for {
			sin, cos := jdk.SinCos(r.Random.Float64() * 2 * math.Pi)
			to := r.last.Add(geo.Vec{X: cos, Y: sin}.Scale(world.Uniform(r.Random, p.HopLength)))
			if to == r.last || to.X > 0 && to.Y > 0 && to.X < size.X && to.Y < size.Y {
				return to
			}
		}
	}), nil
}

func prepareRandomDirection(p *Params, movers *Movers) (ned.Factory[*roamer], error) {
	return roam(p, movers, (*roamer).DrawPoint, func(r *roamer) geo.Vec {
		heading, distance := r.drawWayToEdge()
		return r.last.Add(heading.Scale(distance))
	}), needArea(movers.World.Size)
}

func prepareModifiedDirection(p *Params, movers *Movers) (ned.Factory[*roamer], error) {
	return roam(p, movers, (*roamer).DrawPoint, func(r *roamer) geo.Vec {
		heading, distance := r.drawWayToEdge()
		return r.last.Add(heading.Scale(r.Random.Float64() * distance))
	}), needArea(movers.World.Size)
}

// drawWayToEdge draws directions until one meets an edge of the world.
func (r *roamer) drawWayToEdge() (heading geo.Vec, distance float64) {
	size, at := r.movers.World.Size.Axes(), r.last.Axes()
	for {
		sin, cos := jdk.SinCos(float64(r.Random.Float64()*2*math.Pi) - math.Pi)
		heading = geo.Vec{X: cos, Y: sin}
		step := heading.Axes()
		for _, edge := range [...]struct {
			across, along int
			at            float64
		}{{1, 0, 0}, {0, 1, 0}, {1, 0, size[1]}, {0, 1, size[0]}} {
			gap := edge.at - at[edge.across]
			distance = gap / step[edge.across]
			if meets := at[edge.along] + gap*step[edge.along]/step[edge.across]; distance > 0 && meets >= 0 && meets <= size[edge.along] {
				return heading, distance
			}
		}
	}
}
