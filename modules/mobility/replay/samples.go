package replay

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/ned"
)

type sampleParams struct {
	File        ned.File `one:"/ExternalMovement.file" doc:"the line MIN_TIME MAX_TIME MIN_X MAX_X MIN_Y MAX_Y, then lines TIME ID X Y in order of time; hosts take the IDs as they first appear; may be zipped"`
	Piecemeal   bool     `default:"false" one:"-" oneTicks:"true" doc:"as in the ONE: end paths where reading ahead has got to, take all samples to be as far apart as the first two, and use only the IDs of the first"`
	NrofPreload int      `default:"10" one:"/ExternalMovement.nrofPreload" doc:"with piecemeal, how many sampling times are read ahead at once"`
}

// samples is a file of sampled positions.
type samples struct {
	origin *fix
	// tracks are in order of first mention. Hosts take them from the front.
	tracks [][]fix
	times  []float64
	// known is how many times count as read; see [piecemeal].
	known int
}

func prepareSampled(p *sampleParams, s services) (ned.Factory[kernel.Model], error) {
	all, err := readOnce(s.Archive.samples, p.File.Path, func() (*samples, error) { return readSamples(p.File) })
	if err != nil {
		return nil, ned.Invalid("file", "%w", err)
	}
	always, warned := &mobility.Params{}, false
	return func(m *kernel.Module) (kernel.Model, error) {
		if len(all.tracks) == 0 || p.Piecemeal && all.tracks[0][0].time != all.times[0] {
			if !warned {
				m.Logger().Sugar().Warnf("%s has no track for this host and those after it, so they stay at (0, 0)", p.File.Path)
			}
			warned = true
			// Never active, so that reports of movement leave it out.
			return newTimetable(m, &mobility.Params{Schedule: activity{}.schedule(0)}, s.Movers, nil, false)
		}
		track := all.tracks[0]
		if all.tracks = all.tracks[1:]; p.Piecemeal {
			return newPiecemeal(m, always, s.Movers, all, track, max(p.NrofPreload, 1))
		}
		return newTimetable(m, always, s.Movers, [][]fix{withoutIdleFixes(track)}, false)
	}, nil
}

// withoutIdleFixes keeps only the two ends of each stay.
func withoutIdleFixes(track []fix) []fix {
	kept := track[:0]
	for _, f := range track {
		if n := len(kept); n >= 2 && kept[n-1].position() == f.position() && kept[n-2].position() == f.position() {
			kept = kept[:n-1]
		}
		kept = append(kept, f)
	}
	return kept
}

func readSamples(file ned.File) (*samples, error) {
	s, byID := &samples{known: 1}, map[string]int{}
	return s, readRows(file, 1, func(fields []string) (err error) {
		if s.origin == nil {
			s.origin, err = parseBounds(fields, "MIN_TIME MAX_TIME MIN_X MAX_X MIN_Y MAX_Y")
			return err
		}
		if len(fields) < 4 {
			return errors.New("expected TIME ID X Y")
		}
		var f fix
		if err := cmp.Or(parseNumbers(fields, &f.time), parseNumbers(fields[2:], &f.x, &f.y)); err != nil {
			return err
		}
		track, found := byID[fields[1]]
		if !found {
			track, s.tracks = len(s.tracks), append(s.tracks, nil)
			byID[fields[1]] = track
		}
		return s.add(track, f.since(*s.origin))
	})
}

func (s *samples) add(track int, f fix) error {
	if n := len(s.times); n == 0 || f.time-s.times[n-1] >= minLegTime {
		s.times = append(s.times, f.time)
	} else if f.time != s.times[n-1] {
		return fmt.Errorf("the time is no later than %g above it; sort the lines by time", s.times[n-1]+s.origin.time)
	}
	if fixes := s.tracks[track]; len(fixes) == 0 || fixes[len(fixes)-1].time != f.time {
		s.tracks[track] = append(fixes, f)
	} else if fixes[len(fixes)-1] != f {
		return errors.New("this ID already has another position at this time")
	}
	return nil
}
