package mobility

import (
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

type shortestPathParams struct {
	MapParams
	PoiFiles         []ned.File `default:"" one:"pois,pick=0,via=PointsOfInterest.poiFile" doc:"WKT files of points of interest, which must be nodes of the map"`
	PoiProbabilities []float64  `default:"" min:"0" max:"1" one:"pois,pick=1" doc:"for each file, the chance that a trip leads to one of its points; other trips lead anywhere"`
}

// attraction is a set of points of interest.
type attraction struct {
	probability float64
	nodes       []roadmap.Node
}

type shortestPath struct {
	onMap
	attractions []attraction
}

func prepareShortestPath(p *shortestPathParams, s MapServices) (ned.Factory[*shortestPath], error) {
	r, err := LoadRoads(&p.MapParams, s)
	if err != nil {
		return nil, err
	}
	attractions, err := loadAttractions(p, r)
	return func(m *kernel.Module) (*shortestPath, error) {
		w := &shortestPath{attractions: attractions}
		if err := w.init(m, r, w); err != nil {
			return nil, err
		}
		w.placeAtRandom()
		return w, nil
	}, err
}

func loadAttractions(p *shortestPathParams, r *Roads) (attractions []attraction, err error) {
	if len(p.PoiProbabilities) != len(p.PoiFiles) {
		return nil, ned.Invalid("poiProbabilities", "expected %d values, one for each of poiFiles", len(p.PoiFiles))
	}
	total := 0.0
	for i, file := range p.PoiFiles {
		nodes, err := r.ReadPlaces(file, r.allowed)
		if err != nil {
			return nil, ned.Invalid("poiFiles", "%w", err)
		}
		attractions = append(attractions, attraction{p.PoiProbabilities[i], nodes})
		total += p.PoiProbabilities[i]
	}
	if total > 1+1e-9 {
		return nil, ned.Invalid("poiProbabilities", "the probabilities add up to %.4g, which is more than 1", total)
	}
	return attractions, nil
}

func (w *shortestPath) NextPath(_ float64, path *Path) {
	path.Speed = w.DrawSpeed()
	w.goTo(w.drawDestination(), path)
}

func (w *shortestPath) drawDestination() roadmap.Node {
	drawn, total := w.Random.Float64(), 0.0
	for _, a := range w.attractions {
		if total += a.probability; total > drawn {
			return a.nodes[w.Random.IntN(len(a.nodes))]
		}
	}
	return w.drawNode()
}
