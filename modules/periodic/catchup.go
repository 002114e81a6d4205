package periodic

// lanes is how many hosts are stepped side by side.
const lanes = 8

// PlaceAll implements [world.Engine]. Each step of a host waits for the square
// root and the division of the one before, so taking several hosts in turn lets
// the processor overlap them.
func (e *Engine) PlaceAll() {
	if e.moving {
		return
	}
	behind := make([]*stepper, 0, lanes)
	for _, host := range e.world.Hosts() {
		if s, stepped := host.Locator.(*stepper); stepped && s.lags() && !host.Module.Deleted() {
			behind = append(behind, s)
		}
		for len(behind) == lanes {
			behind = stepEach(behind)
		}
	}
	for len(behind) > 1 {
		behind = stepEach(behind)
	}
}

// stepEach replays one step of each, and keeps those that have more to replay.
func stepEach(steppers []*stepper) []*stepper {
	behind := steppers[:0]
	for _, s := range steppers {
		if s.replay(s.exact.steps + 1); s.lags() {
			behind = append(behind, s)
		}
	}
	return behind
}

func (s *stepper) lags() bool {
	return s.walking && s.exact.steps < s.engine.moves && s.exact.next < len(s.path.Waypoints)
}
