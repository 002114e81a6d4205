// Package workday is the working day movement model of Ekman, Keränen, Karvo and
// Ott. People sleep at home, go to an office by car, by bus or on foot, and may
// spend the evening with others.
package workday

import (
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/modules/mobility"
	"github.com/passerby-sim/passerby/ned"
)

const isPart = "it is a part of WorkingDayMovement and cannot move a host by itself; name that model instead"

// Module offers the model as WorkingDayMovement.
var Module = fx.Options(
	fx.Provide(newTown),
	ned.RegisterGroup(mobility.Declare("WorkingDayMovement", "Commutes between home and an office, and goes out in the evening."), prepare),
	ned.Refuse("HomeActivityMovement", isPart),
	ned.Refuse("OfficeActivityMovement", isPart),
	ned.Refuse("EveningActivityMovement", isPart),
)

type params struct {
	mobility.MapParams
	mobility.LineParams
	OwnCarProb float64 `default:"0.5" min:"0" max:"1" one:",required" doc:"the chance of having a car; others take the bus, or walk"`

	HomeLocationsFile ned.File `default:"" doc:"WKT file of homes, which must be nodes of the map; by default any node"`
	DayLength         int      `unit:"s" default:"86400s" min:"1" max:"1e9" one:"-" oneDefault:"86000s" doc:"time from one morning to the next"`
	TimeDiffSTD       float64  `unit:"s" default:"7200s" min:"0" max:"inf" one:",required,inf=-1" doc:"standard deviation of the times at which people get up; inf spreads them over the day"`

	OfficeLocationsFile       ned.File `default:"" doc:"WKT file of offices, which must be nodes of the map"`
	NrOfOffices               int      `default:"10" min:"0" one:",required" doc:"about how many nodes are offices, if there is no file of them"`
	OfficeSize                float64  `unit:"m" default:"100m" min:"0" one:",required" doc:"the side of an office's square"`
	WorkDayLength             int      `unit:"s" default:"28800s" min:"0" max:"1e9" one:",required" doc:"time spent at the office"`
	OfficeWaitTimeParetoCoeff float64  `default:"0.5" above:"0" one:",required" doc:"shape of the Pareto distribution of pauses in the office"`
	OfficeMinWaitTime         float64  `unit:"s" default:"10s" min:"0" max:"inf" one:",required,inf=-1" doc:"the shortest such pause"`
	OfficeMaxWaitTime         float64  `unit:"s" default:"100000s" min:"0" max:"inf" one:",required,inf=-1" doc:"the longest such pause"`

	ProbGoShoppingAfterWork  float64  `default:"0.5" min:"0" max:"1" one:",required" doc:"the chance of going out after work"`
	ShoppingControlSystemNr  int      `default:"1" one:",required" doc:"groups with the same number go out together, from the meeting spots of the last of them"`
	MeetingSpotsFile         ned.File `default:"" doc:"WKT file of meeting spots, which must be nodes of the map"`
	NrOfMeetingSpots         int      `default:"5" min:"0" one:",required" doc:"about how many nodes are meeting spots, if there is no file of them"`
	MinGroupSize             int      `default:"1" min:"0" one:",required" doc:"the fewest people who go out together"`
	MaxGroupSize             int      `default:"3" min:"0" one:",required" doc:"parties are smaller than this, unless it equals minGroupSize"`
	MinAfterShoppingStopTime float64  `unit:"s" default:"3600s" min:"0" one:",required" doc:"the shortest stay at the end of a party's walk"`
	MaxAfterShoppingStopTime float64  `unit:"s" default:"7200s" min:"0" one:",required" doc:"the longest such stay"`
}

func (p *params) check() error {
	switch {
	case p.OfficeMinWaitTime > p.OfficeMaxWaitTime:
		return ned.Invalid("officeMinWaitTime", "is above officeMaxWaitTime, %gs", p.OfficeMaxWaitTime)
	case p.MinGroupSize > p.MaxGroupSize:
		return ned.Invalid("minGroupSize", "is above maxGroupSize, %d", p.MaxGroupSize)
	case p.MinAfterShoppingStopTime > p.MaxAfterShoppingStopTime:
		return ned.Invalid("minAfterShoppingStopTime", "is above maxAfterShoppingStopTime, %gs", p.MaxAfterShoppingStopTime)
	case p.NrOfOffices == 0 && p.OfficeLocationsFile.Path == "":
		return ned.Invalid("nrOfOffices", "must be at least 1 without an officeLocationsFile")
	case p.NrOfMeetingSpots == 0 && p.MeetingSpotsFile.Path == "":
		return ned.Invalid("nrOfMeetingSpots", "must be at least 1 without a meetingSpotsFile")
	}
	return nil
}
