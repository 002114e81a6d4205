package report

import (
	"math"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/world"
)

// mayMove reports whether a host is within the active times of its mobility.
func (r *Base) mayMove(host *world.Host) bool {
	type scheduled interface {
		Active(t float64) (active bool, until float64)
	}
	model, found := kernel.Submodule[scheduled](host.Module)
	if !found {
		return true
	}
	active, _ := model.Active(r.Now())
	return active
}

type jumpParams struct {
	samplingParams
	BucketCount   int  `default:"0" min:"0" max:"1e7" one:"bucketCount" doc:"number of classes; at 0, the square root of the number of samples"`
	OutputRawData bool `default:"false" one:"outputRawData" doc:"list every jump, host by host, in place of the classes"`
}

type jumpSizes struct {
	*Base
	params *jumpParams
	hosts  []jumper // by address
}

type jumper struct {
	last   geo.Vec
	active bool // at the last sample
	jumps  []float64
}

// afterMoves is a priority that lets either engine finish an instant first.
const afterMoves kernel.Priority = math.MaxInt8

func newJumpSizes(base *Base, p *jumpParams) *jumpSizes {
	r := &jumpSizes{Base: base, params: p}
	r.OmitIfEmpty()
	// The first jump starts where the movement warm-up ends, and no tick lies there.
	r.module.NewTimer(r.sample).WithPriority(afterMoves).At(0)
	r.Every(p.SampleInterval, r.sample)
	if p.OutputRawData {
		r.Summarize(r.writeJumps)
	} else {
		r.Summarize(r.writeClasses)
	}
	return r
}

func (r *jumpSizes) sample() {
	r.Engine().PlaceAll()
	for host := range r.PresentHosts() {
		j := at(&r.hosts, host.Address)
		wasActive := j.active
		if j.active = r.mayMove(host); !j.active {
			continue
		}
		position := host.Position()
		if wasActive {
			j.jumps = append(j.jumps, position.Distance(j.last))
		}
		j.last = position
	}
}

func (r *jumpSizes) writeJumps() {
	for _, j := range r.hosts {
		for _, jump := range j.jumps {
			r.Double(jump).EndLine()
		}
	}
}

func (r *jumpSizes) writeClasses() {
	classes := r.params.BucketCount
	if classes == 0 {
		classes = int(math.Ceil(math.Sqrt(float64(len(r.Hosts())) * math.Ceil(r.Duration/r.params.SampleInterval))))
	}
	var longest, total float64
	for _, j := range r.hosts {
		if total += float64(len(j.jumps)); j.jumps != nil {
			longest = max(longest, slices.Max(j.jumps))
		}
	}
	width, counts := 1.01*longest/float64(classes), make(tally, classes)
	for _, j := range r.hosts {
		for _, jump := range j.jumps {
			if width == 0 {
				counts.add(0)
			} else {
				counts.add(int(jump / width))
			}
		}
	}
	for class, count := range counts {
		r.Double((float64(class) + 0.5) * width).Text(" ").Double(float64(count) / (total * width)).Text(" ").Int(count).EndLine()
	}
}

func newGyration(r *Base, p *samplingParams) *Base {
	var tracks [][]geo.Vec // by address
	r.Every(p.SampleInterval, func() {
		r.Engine().PlaceAll()
		for host := range r.PresentHosts() {
			if track := at(&tracks, host.Address); r.mayMove(host) {
				*track = append(*track, host.Position())
			}
		}
	})
	return r.Summarize(func() {
		for address, host := range r.Hosts() {
			center, radius := gyration(*at(&tracks, address))
			r.Int(int64(address)).Text(" ", host.Name, " ").Double(center.X).Text(" ").Double(center.Y).Text(" ").Double(radius).EndLine()
		}
	})
}

// gyration gives the mean of some points, and the root of their mean squared
// distance from it. Both are NaN for no points.
func gyration(points []geo.Vec) (center geo.Vec, radius float64) {
	var sum geo.Vec
	for _, point := range points {
		sum = sum.Add(point)
	}
	count, squares := float64(len(points)), 0.0
	center = geo.Vec{X: sum.X / count, Y: sum.Y / count, Z: sum.Z / count}
	for _, point := range points {
		distance := point.Distance(center)
		squares += float64(distance * distance)
	}
	return center, math.Sqrt(1 / count * squares)
}
