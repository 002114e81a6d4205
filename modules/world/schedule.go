package world

import (
	"math"
	"sort"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/ned"
)

// Schedule is a set of parameters that say when something is active. With none
// of them set, it always is.
type Schedule struct {
	ActiveTimes         []float64 `unit:"s" default:"" max:"inf" doc:"start and end of each active window, in order; both ends count"`
	ActivePeriods       []float64 `unit:"s" default:"" len:"0,2" min:"0" doc:"lengths of an active and an inactive spell, repeated; unused if activeTimes is set"`
	ActivePeriodsOffset float64   `unit:"s" default:"0s" doc:"how far into the cycle time zero lies"`
	RoundedPeriods      bool      `default:"false" one:"-" oneDefault:"true" doc:"judge activePeriods by the clock rounded to seconds, both ends included, as the ONE does"`
}

// minPeriod keeps a cycle long enough for the clock to resolve.
const minPeriod = 1e-3

// Check finds faults that the bounds of single parameters cannot.
func (s *Schedule) Check() error {
	if len(s.ActiveTimes)%2 != 0 {
		return ned.Invalid("activeTimes", "expected pairs of start and end, got %d values", len(s.ActiveTimes))
	}
	for i := 1; i < len(s.ActiveTimes); i += 2 {
		start, end := s.ActiveTimes[i-1], s.ActiveTimes[i]
		if start > end {
			return ned.Invalid("activeTimes", "the window from %gs ends before it starts, at %gs", start, end)
		}
		if i > 1 && end < s.ActiveTimes[i-2] {
			return ned.Invalid("activeTimes", "the window that ends at %gs comes after one that ends later; put them in order", end)
		}
	}
	if len(s.ActivePeriods) == 2 && s.ActivePeriods[0]+s.ActivePeriods[1] < minPeriod {
		return ned.Invalid("activePeriods", "the two spells must add up to at least %gs", minPeriod)
	}
	return nil
}

// Active gives the state at time t, for something that is ahead of the schedule
// by lead, and the first later time at which the state may be another.
func (s *Schedule) Active(t, lead float64) (active bool, until float64) {
	switch {
	case len(s.ActiveTimes) > 0:
		return s.inWindow(t, lead)
	case len(s.ActivePeriods) == 0 || s.ActivePeriods[1] == 0:
		return true, math.Inf(1)
	case s.RoundedPeriods:
		return s.inRoundedPeriod(t, lead)
	}
	on, cycle := s.ActivePeriods[0], s.ActivePeriods[0]+s.ActivePeriods[1]
	shift := s.ActivePeriodsOffset + lead
	// Starting a cycle early makes the edges, not a rounded quotient, decide.
	for round := math.Floor((t+shift)/cycle) - 1; round+1 != round; round++ {
		start := float64(round*cycle) - shift
		if t < start {
			return false, start
		}
		if t < start+on {
			return true, start + on
		}
	}
	return false, math.Inf(1)
}

func (s *Schedule) inWindow(t, lead float64) (active bool, until float64) {
	windows := len(s.ActiveTimes) / 2
	next := sort.Search(windows, func(i int) bool { return t <= s.ActiveTimes[2*i+1]-lead })
	if next == windows {
		return false, math.Inf(1)
	}
	if start := s.ActiveTimes[2*next] - lead; t < start {
		return false, start
	}
	return true, After(s.ActiveTimes[2*next+1] - lead)
}

func (s *Schedule) inRoundedPeriod(t, lead float64) (active bool, until float64) {
	on, cycle := s.ActivePeriods[0], s.ActivePeriods[0]+s.ActivePeriods[1]
	second := float64(jdk.Round(t))
	phase := math.Mod(second+s.ActivePeriodsOffset+lead, cycle) // negative, so active, in a warm-up
	if phase <= on {
		return true, second + math.Floor(on-phase) + 0.5
	}
	return false, second + math.Ceil(cycle-phase) - 0.5
}

// After is the first time that is later than t.
func After(t float64) float64 { return math.Nextafter(t, math.Inf(1)) }
