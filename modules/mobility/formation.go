package mobility

import (
	"math"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/ned"
)

// lineUp makes models that go by their host's place in its group. Its function
// is given a model that is ready to be placed.
func lineUp[M any, P interface {
	*M
	Model
	base() *Base
}](p *Params, movers *Movers, place func(model P, index, count int)) ned.Factory[P] {
	count := 0
	return func(m *kernel.Module) (P, error) {
		model := P(new(M))
		if err := model.base().Init(m, p, movers, model); err != nil {
			return nil, err
		}
		host := model.base().state.Host.Module
		if count == 0 {
			count = groupSize(host)
		}
		place(model, max(host.Index(), 0), count)
		return model, nil
	}
}

func (b *Base) base() *Base { return b }

func groupSize(host *kernel.Module) (count int) {
	for _, sibling := range host.Parent().Children() {
		if sibling.Name() == host.Name() {
			count++
		}
	}
	return count
}

type gridParams struct {
	Params
	Location     []float64 `unit:"m" default:"[0m, 0m]" len:"2,3" one:"GridLocation.location,required" doc:"where the first host stands"`
	Rows         int       `default:"0" min:"0" one:"GridLocation.rows,required" doc:"number of full rows, with any other hosts in further ones; 0 makes a square"`
	Spacing      float64   `unit:"m" one:"GridLocation.spacing" doc:"distance between rows, and between columns"`
	RandomOffset float64   `unit:"m" default:"0m" one:"GridLocation.randomOffset" doc:"each coordinate is increased at random by up to this much"`
}

func prepareGrid(p *gridParams, movers *Movers) (ned.Factory[*still], error) {
	return lineUp(&p.Params, movers, func(s *still, index, count int) {
		columns := int(math.Ceil(math.Sqrt(float64(count))))
		if p.Rows > 0 {
			columns = max(count/p.Rows, 1)
		}
		cell := geo.Vec{X: float64(index % columns), Y: float64(index / columns)}
		offset := geo.Vec{X: s.Random.Float64(), Y: s.Random.Float64()}
		s.PlaceAt(geo.VecOf(p.Location).Add(cell.Scale(p.Spacing)).Add(offset.Scale(p.RandomOffset)))
	}), nil
}

type formationParams struct {
	Params
	StartLocation []float64 `unit:"m" len:"2,3" one:"LinearFormation.startLocation" doc:"where the first host stands"`
	EndLocation   []float64 `unit:"m" len:"2,3" one:"LinearFormation.endLocation" doc:"where the line ends, one gap past the last host"`
}

func prepareFormation(p *formationParams, movers *Movers) (ned.Factory[*still], error) {
	return lineUp(&p.Params, movers, func(s *still, index, count int) {
		s.PlaceAt(geo.VecOf(p.StartLocation).Toward(geo.VecOf(p.EndLocation), float64(index)/float64(count)))
	}), nil
}

type linearParams struct {
	Params
	StartLocation []float64 `unit:"m" len:"2,3" one:"LinearMovement.startLocation" doc:"one end of the line"`
	EndLocation   []float64 `unit:"m" len:"2,3" one:"LinearMovement.endLocation" doc:"the other end"`
	EvenlySpaced  bool      `default:"true" one:"LinearMovement.initLocType,required" doc:"start at equal gaps, not at random points of the line"`
	ToFarEnd      bool      `default:"true" one:"LinearMovement.targetType,required" doc:"go to the end that is farther away, not to a random point of the line"`
}

// oneTrip sets out at time zero, whatever the warm-up.
type oneTrip struct {
	Base
	trip Path
}

func prepareLinear(p *linearParams, movers *Movers) (ned.Factory[*oneTrip], error) {
	start, end := geo.VecOf(p.StartLocation), geo.VecOf(p.EndLocation)
	return lineUp(&p.Params, movers, func(o *oneTrip, index, count int) {
		from := start.Toward(end, float64(index)/float64(count))
		if !p.EvenlySpaced {
			from = start.Toward(end, o.Random.Float64())
			o.Random.Float64() // the ONE draws twice, which shifts the later hosts' draws
		}
		speed, to := o.DrawSpeed(), end
		if !p.ToFarEnd {
			to = start.Toward(end, o.Random.Float64())
		} else if start.Distance(from) > end.Distance(from) {
			to = start
		}
		o.trip = Path{Waypoints: []geo.Vec{from, to}, Speed: speed}
		o.PlaceAt(from)
	}), nil
}

func (o *oneTrip) NextPath(_ float64, path *Path) { *path, o.trip = o.trip, Path{} }

func (o *oneTrip) Rest(float64) float64 {
	if o.trip.Waypoints == nil {
		return Forever()
	}
	return 0
}
