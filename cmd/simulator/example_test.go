package simulator_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/modules/stats"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

const pair = `
duration: 100s
groups:
  post:
    count: 2
    nic: [{range: 10m, phy: {transmitSpeed: 1kBps}}]
traffic: [{interval: 30s, size: 500B}]
`

func Example() {
	s, err := simulator.New()
	if err != nil {
		log.Fatal(err)
	}
	// Without FS the file would be read from the disk.
	file := ned.File{Path: "pair.yaml", FS: fstest.MapFS{"pair.yaml": {Data: []byte(pair)}}}
	source, err := s.Load([]ned.File{file}, "traffic[0].size=2kB")
	if err != nil {
		log.Fatal(err)
	}
	sc, err := source.Scenario(scenario.Choice{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Run(context.Background(), sc, simulator.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Scalar(stats.Delivered), "delivered, after", result.Scalar(stats.Latency), "s")
	// Output: 3 delivered, after 2 s
}
