package channel_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/channel"
	"github.com/passerby-sim/passerby/ned"
)

// The car is within 10 m of the post from x = 517 to x = 533.
const passing = `
duration: 100s
connectionManagers: [NicGrid]
groups:
  car:
    mobility: {type: WaypointMovement, x: [0m, 1km], y: [0m, 0m], speed: 10mps}
    nic: &radio [{range: 10m, phy: {transmitSpeed: 1kBps}}]
  post:
    mobility: {position: [525m, 6m]}
    nic: *radio
`

var oneMessage = simtest.Script("1 C A 0 1 1000")

func TestWhatDecidesTheRange(t *testing.T) {
	for _, c := range []struct {
		name      string
		set, want []string
	}{
		{"the shorter of two", []string{"groups.car.nic[0].range=1km"}, []string{"51.7 up car0 post1", "53.3 down car0 post1"}},
		{"no range", []string{"groups.car.nic[0].range=0m", "groups.post.mobility.position=[5m, 0m]"}, nil},
		{"maxInterfDist", []string{"**.range=1km", "**.maxInterfDist=7.5m"}, []string{"52.05 up car0 post1", "52.95 down car0 post1"}},
		{"an antenna ahead", []string{"car.**.antennaOffset=[3m, 0m]"}, []string{"51.4 up car0 post1", "53 down car0 post1"}},
		{"an antenna to the side", []string{"car.**.antennaOffset=[0m, 6m]"}, []string{"51.5 up car0 post1", "53.5 down car0 post1"}},
		{"an antenna on a mast", []string{"post.**.antennaOffset=[0m, 0m, 8.1m]"}, nil},
		{
			"an antenna that turns with its host", []string{"car.**.antennaOffset=[3m, -6m]", "groups.car.mobility.x=[1km, 0m]"},
			[]string{"46.2 up car0 post1", "48.2 down car0 post1"},
		},
		{
			"the edges of a torus", []string{"worldSize=[400m, 20m]", "**.useTorus=true", "groups.post.mobility.position=[395m, 14m]"},
			[]string{"0 up car0 post1", "0.3 down car0 post1", "38.7 up car0 post1", "40.3 down car0 post1", "78.7 up car0 post1", "80.3 down car0 post1"},
		},
		{"a torus smaller than the range", []string{"worldSize=[10m, 10m]", "**.useTorus=true"}, []string{"0 up car0 post1"}},
	} {
		for _, manager := range []string{"NicGrid", "AllPairs"} {
			t.Run(c.name+"/"+manager, func(t *testing.T) {
				simtest.Run(t, passing, simtest.Set("connectionManagers=["+manager+"]"), simtest.Set(c.set...)).Expect(t, c.want...)
			})
		}
	}
}

func TestAManagerCanHaveARuleOfItsOwn(t *testing.T) {
	// The longer range counts, and only between a car and a post.
	rule := func(a, b *channel.NicEntry) float64 {
		if a.Host.Module.Name() == b.Host.Module.Name() {
			return -1
		}
		return max(a.Range(), b.Range())
	}
	custom := simtest.With(ned.Register(channel.Declare("Roadside", ""), func(_ *kernel.Module, p *channel.GridParams, all *channel.Managers) (*channel.Grid, error) {
		return channel.NewGrid(p, all, rule)
	}))
	got := simtest.Run(t, passing, custom, simtest.Set("connectionManagers=[Roadside]", "groups.car.nic[0].range=1m", "groups.post.count=2"))
	got.Expect(t, "51.7 up car0 post1", "51.7 up car0 post2", "53.3 down car0 post1", "53.3 down car0 post2")
}

func TestNICsOnlyMeetThoseOfTheirOwnManager(t *testing.T) {
	const twoBands = `
duration: 100s
connectionManagers: [{name: near}, {name: far, type: AllPairs}]
groups:
  car:
    mobility: {type: WaypointMovement, x: [0m, 1km], y: [0m, 0m], speed: 10mps}
    nic:
      - &near {range: 10m, phy: {transmitSpeed: 1kBps}}
      - &far {range: 100m, connectionManagerName: far, phy: {transmitSpeed: 1kBps}}
  post:
    mobility: {position: [525m, 0m]}
    nic: [*far, *near]
  sign:
    mobility: {position: [200m, 0m]}
    nic: [*near]
`
	var got []string
	for _, c := range simtest.Run(t, twoBands).Contacts {
		got = append(got, fmt.Sprint(c))
	}
	simtest.SameLines(t, got, "{0 2 near 19 21}", "{0 1 far 42.5 62.5}", "{0 1 near 51.5 53.5}")

	for override, want := range map[string]string{
		"groups.sign.nic[0].connectionManagerName=for": `no connection manager is named "for"`,
		"connectionManagers[1].name=near":              "already named near",
		"connectionManagers[0].useTorus=true":          "a torus needs the network's worldSize",
	} {
		if _, err := simtest.Try(t, twoBands, simtest.Set(override)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s, got %v", override, err)
		}
	}
}

func TestAHostDoesNotLinkToItself(t *testing.T) {
	simtest.Run(t, passing, simtest.Set("groups.post.count=0", "groups.car.nic=[&r {range: 1m, phy: {transmitSpeed: 1Bps}}, *r]")).Expect(t)
}

func TestGatesAreConnectedForTheLengthOfALink(t *testing.T) {
	var paths []string
	options := []simtest.Option{oneMessage, simtest.Set("**.sendDirect=false", "groups.car.mobility={x: [0m, 550m, 0m], y: [0m, 0m, 0m]}")}
	for _, time := range []float64{50, 52, 55, 57, 60} {
		options = append(options, simtest.At(time, func(network *kernel.Module) error {
			for _, host := range simtest.World(network).Hosts() {
				for _, g := range host.Module.GateVector("linkOut") {
					if g.Next() != nil {
						paths = append(paths, fmt.Sprint(time, " ", g.Path(), " ", g.End().Path()))
					}
				}
			}
			return nil
		}))
	}
	simtest.SameLines(t, simtest.Run(t, passing, options...).Lines("delivered"), "52.7 delivered A car0 post1")
	simtest.SameLines(t, paths,
		"52 Network.car[0].linkOut[0] Network.post[0].nic[0].phy.linkIn[0]", "52 Network.post[0].linkOut[0] Network.car[0].nic[0].phy.linkIn[0]",
		"57 Network.car[0].linkOut[0] Network.post[0].nic[0].phy.linkIn[0]", "57 Network.post[0].linkOut[0] Network.car[0].nic[0].phy.linkIn[0]")
}

func TestADeletedHostTakesItsLinksAndTransfersWithIt(t *testing.T) {
	for _, direct := range []string{"true", "false"} {
		for address := range 2 {
			got := simtest.Run(t, passing, oneMessage, simtest.DeleteAt(52, address), simtest.Set("**.sendDirect="+direct))
			got.Expect(t, "1 created A car0 post1", "51.7 up car0 post1", "51.7 started A car0 post1", "52 down car0 post1", "52 aborted A car0 post1")
		}
	}
}

func TestTheGridDoesNotGrowWithTheWorld(t *testing.T) {
	// A cell for each 10 m of this world would not fit into any memory.
	got := simtest.Run(t, passing, simtest.Set("**.cellSizeMult=1", "worldSize=[1e9m, 1e9m, 1e9m]", "**.useTorus=true",
		"groups.far={count: 20, mobility: RandomWaypoint, nic: [{range: 10m, phy: {transmitSpeed: 1Bps}}]}"))
	if len(got.Contacts) != 1 || math.Abs(got.Contacts[0].Up-51.7) > 1e-6 {
		t.Fatalf("got %+v", got.Contacts)
	}
}
