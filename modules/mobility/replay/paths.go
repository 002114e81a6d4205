package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

type pathParams struct {
	TraceFile  ned.File `doc:"the line MAX_ADDRESS MIN_TIME MAX_TIME MIN_X MAX_X MIN_Y MAX_Y, then a line ADDRESS TIME,X,Y TIME,X,Y ... for each path; may be zipped"`
	ActiveFile ned.File `default:"" one:",required" doc:"lines ADDRESS START END, outside which a host stands still; may be zipped"`
	PassPauses bool     `default:"false" one:"-" oneTicks:"true" doc:"go straight on where a path has the same point twice, as the ONE does"`
}

// paths is a file of timed paths.
type paths struct {
	origin      *fix
	lastAddress int
	trips       map[int][][]fix
}

// activity has each address's windows.
type activity map[int][]ned.Range

func preparePaths(p *pathParams, s services) (ned.Factory[*timetable], error) {
	all, err := readOnce(s.Archive.paths, p.TraceFile.Path, func() (*paths, error) { return readPaths(p.TraceFile) })
	if err != nil {
		return nil, ned.Invalid("traceFile", "%w", err)
	}
	var active activity
	if p.ActiveFile.Path != "" {
		key := [2]string{p.TraceFile.Path, p.ActiveFile.Path}
		if active, err = readOnce(s.Archive.activity, key, func() (activity, error) { return all.readActivity(p.ActiveFile) }); err != nil {
			return nil, ned.Invalid("activeFile", "%w", err)
		}
	}
	return func(m *kernel.Module) (*timetable, error) {
		host, err := world.HostOf(m)
		if err != nil {
			return nil, err
		}
		if host.Address > all.lastAddress {
			return nil, ned.Invalid("traceFile", "%s ends at address %d, and this host has %d", p.TraceFile.Path, all.lastAddress, host.Address)
		}
		return newTimetable(m, &mobility.Params{Schedule: active.schedule(host.Address)}, s.Movers, all.trips[host.Address], p.PassPauses)
	}, nil
}

func readPaths(file ned.File) (*paths, error) {
	p := &paths{lastAddress: math.MaxInt32, trips: map[int][][]fix{}}
	return p, readRows(file, 1, func(fields []string) error {
		address, err := p.parseAddress(fields[0])
		switch {
		case err != nil:
		case p.origin == nil:
			p.lastAddress = address
			p.origin, err = parseBounds(fields[1:], "MAX_ADDRESS MIN_TIME MAX_TIME MIN_X MAX_X MIN_Y MAX_Y")
		default:
			err = p.addTrip(address, fields[1:])
		}
		return err
	})
}

func (p *paths) parseAddress(field string) (int, error) {
	var address float64
	if parseNumbers([]string{field}, &address) != nil || address != math.Trunc(address) || address < 0 || address > float64(p.lastAddress) {
		return 0, fmt.Errorf("expected an address from 0 to %d, got %.40q", p.lastAddress, field)
	}
	return int(address), nil
}

func (p *paths) addTrip(address int, points []string) error {
	if len(points) == 0 {
		return errors.New("expected at least one TIME,X,Y after the address")
	}
	trip := make([]fix, len(points))
	for i, point := range points {
		f, fields := &trip[i], strings.Split(point, ",")
		if len(fields) != 3 {
			return fmt.Errorf("expected TIME,X,Y without blanks, got %.40q", point)
		}
		if err := parseNumbers(fields, &f.time, &f.x, &f.y); err != nil {
			return err
		}
		if *f = f.since(*p.origin); i > 0 && f.time < trip[i-1].time {
			return fmt.Errorf("the time goes back at %.40q", point)
		}
	}
	earlier := p.trips[address]
	if len(earlier) > 0 && trip[0].time < earlier[len(earlier)-1][0].time {
		return fmt.Errorf("this path starts before the one above it for address %d; sort them by time", address)
	}
	p.trips[address] = append(earlier, trip)
	return nil
}

func (p *paths) readActivity(file ned.File) (activity, error) {
	windows := activity{}
	return windows, readRows(file, 0, func(fields []string) error {
		if len(fields) != 3 {
			return errors.New("expected ADDRESS START END")
		}
		var window ned.Range
		address, err := p.parseAddress(fields[0])
		if err = cmp.Or(err, parseNumbers(fields[1:], &window.Min, &window.Max)); err != nil {
			return err
		}
		if window.Min > window.Max {
			return errors.New("the window ends before it starts")
		}
		windows[address] = append(windows[address], ned.Range{Min: window.Min - p.origin.time, Max: window.Max - p.origin.time})
		return nil
	})
}

// schedule joins windows that overlap. A host that the file leaves out never moves.
func (a activity) schedule(address int) (s world.Schedule) {
	if a == nil {
		return s
	}
	s.ActiveTimes = []float64{math.Inf(-1), math.Inf(-1)}
	slices.SortFunc(a[address], func(v, w ned.Range) int { return cmp.Compare(v.Min, w.Min) })
	for _, window := range a[address] {
		if end := &s.ActiveTimes[len(s.ActiveTimes)-1]; window.Min <= *end {
			*end = max(*end, window.Max)
		} else {
			s.ActiveTimes = append(s.ActiveTimes, window.Min, window.Max)
		}
	}
	return s
}
