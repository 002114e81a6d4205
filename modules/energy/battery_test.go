package energy_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/energy"
)

func hosts(battery string) string {
	return simtest.Hosts(2, "EpidemicRouter") + "    battery: {type: Battery, " + battery + "}\n"
}

func levels(r *simtest.Record) (all []float64) {
	for _, host := range simtest.World(r.Network).Hosts() {
		all = append(all, host.Battery.Level())
	}
	return all
}

func TestCostsUnderBothEngines(t *testing.T) {
	const talk = "1 C A 0 1 1000\n20 CONN 0 1 up"
	for _, c := range []struct {
		name, battery string
		set           []string
		want          []float64
	}{
		{"scanning all the time", "scanEnergy: 0.5", nil, []float64{50, 50}},
		{"after a warm-up", "scanEnergy: 0.5, warmup: 60s", nil, []float64{80, 80}},
		{"only while the radio is on", "scanEnergy: 0.5", []string{"**.activeTimes=[0s, 30s]"}, []float64{85, 85}},
		{"both ends of a transfer", "transmitEnergy: 2", nil, []float64{80, 80}},
		{"the host that is found", "scanResponseEnergy: 7", nil, []float64{100, 93}},
		{"each periodic scan in full", "scanEnergy: 1", []string{"**.scanInterval=10s"}, []float64{91, 91}},
	} {
		t.Run(c.name, func(t *testing.T) {
			check := func(tolerance float64, battery string, engine simtest.Option) {
				got := levels(simtest.Run(t, hosts("initialEnergy: 100, "+battery), simtest.Script(talk), simtest.Set(c.set...), engine))
				if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
					t.Errorf("with %s, got %v, want %v within %g", battery, got, c.want, tolerance)
				}
			}
			check(1e-6, c.battery, simtest.Events())
			for _, tick := range []float64{0.1, 0.01} {
				check(4.01*tick, c.battery, simtest.Ticks(tick))
				check(4.01*tick, c.battery+", stepped: true", simtest.Ticks(tick))
			}
		})
	}
}

func TestAnEmptyBatteryAbortsAndStaysSilent(t *testing.T) {
	for _, engine := range []simtest.Option{simtest.Events(), simtest.Ticks(0.001)} {
		var emptied []float64
		got := simtest.Run(t, hosts("initialEnergy: 30, scanEnergy: 1, transmitEnergy: 1"), engine,
			simtest.Script("1 C A 0 1 5000\n10 CONN 0 1 up\n50 CONN 0 1 up"), simtest.Observe(func(network *kernel.Module) {
				energy.Depleted.Subscribe(network, func(at float64) { emptied = append(emptied, at) })
			}))
		if len(got.Transfers) != 1 || got.Transfers[0].Complete || math.Abs(got.Transfers[0].End-20) > 0.005 {
			t.Errorf("got %+v, want one abort at 20", got.Transfers)
		}
		if len(emptied) != 2 || math.Abs(emptied[1]-20) > 0.005 || got.Contacts[len(got.Contacts)-1].Down > 50.005 {
			t.Errorf("empty at %v, with the contacts %v", emptied, got.Contacts)
		}
	}
}

func TestAPolicyFollowsTheBattery(t *testing.T) {
	yaml := hosts("initialEnergy: 100, scanEnergy: 1") + `    transferPolicy: {type: TransferPolicy, sendUnlessEnergy: [">70"], receiveUnlessEnergy: ["<50"]}`
	for _, engine := range []simtest.Option{simtest.Events(), simtest.Ticks(0.01)} {
		got := simtest.Run(t, yaml, engine, simtest.Script("1 CONN 0 1 up\n2 C A 0 1 100\n55 C B 0 1 100")).Transfers
		if len(got) != 1 || math.Abs(got[0].Start-30) > 0.03 {
			t.Errorf("got %+v, want one transfer at 30", got)
		}
	}
}

func TestFaultyBatteriesAreRefused(t *testing.T) {
	for battery, want := range map[string]string{
		"initialEnergy: [5, 1]": "the minimum is above the maximum",
		"scanEnergy: 1":         "initialEnergy",
		"initialEnergy: 9, scanEnergy: 1, stepped: true": "needs an engine that updates the hosts in ticks",
	} {
		if _, err := simtest.Try(t, hosts(battery), simtest.Events()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("for %s, got %v", battery, err)
		}
	}
}

func TestSettingsWithoutATypeAreNotIgnored(t *testing.T) {
	_, err := simtest.Try(t, simtest.Hosts(2, "EpidemicRouter")+"    battery: {initialEnergy: 5}")
	if err == nil || !strings.Contains(err.Error(), "needs a type") || !strings.Contains(err.Error(), "Battery") {
		t.Errorf("got %v", err)
	}
}

// The run is longer than the log of updates that sleeping batteries catch up from.
func TestSteppedBatteriesRoundAsASumPerUpdateDoes(t *testing.T) {
	want, last := 100.0, 0.0
	for last < 100 {
		now := last + 0.01
		want, last = want-float64((now-last)*0.3), now
	}
	if got := levels(simtest.Run(t, hosts("initialEnergy: 100, scanEnergy: 0.3, stepped: true"), simtest.Ticks(0.01))); got[0] != want {
		t.Errorf("got %v, want %v", got[0], want)
	}
}
