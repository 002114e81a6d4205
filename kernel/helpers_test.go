package kernel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/zap"

	"github.com/passerby-sim/passerby/kernel"
)

// story is a simulation with a log of what happened when.
type story struct {
	*kernel.Simulation
	t       *testing.T
	network *kernel.Module
	log     []string
}

func newStory(t *testing.T) *story {
	sim := kernel.New(1, zap.NewNop())
	return &story{Simulation: sim, t: t, network: sim.NewRoot("net")}
}

func (s *story) note(what string) { s.log = append(s.log, fmt.Sprint(s.Now(), " ", what)) }

func (s *story) noter(what string) func() { return func() { s.note(what) } }

func (s *story) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// expect runs to the end and compares the log.
func (s *story) expect(want ...string) {
	s.t.Helper()
	_, err := s.Run()
	if s.must(err); !slices.Equal(s.log, want) {
		s.t.Errorf("got  %q\nwant %q", s.log, want)
	}
}

func (s *story) expectFailure(want string) {
	s.t.Helper()
	if over, err := s.Run(); !over || err == nil || !strings.Contains(err.Error(), want) {
		s.t.Errorf("got %v, want an error with %q", err, want)
	}
}

// relay adds a module with the gates in and out.
func relay(parent *kernel.Module, name string) *kernel.Module {
	m := parent.NewChild(name, kernel.Scalar)
	m.AddGates(&kernel.GateSpec{Name: "in", Direction: kernel.Input}, &kernel.GateSpec{Name: "out", Direction: kernel.Output})
	return m
}

// sink is a relay that notes the strings it gets.
func (s *story) sink(parent *kernel.Module, name string) *kernel.Module {
	m := relay(parent, name)
	kernel.Receive(m.Gate("in"), func(text string) { s.note(name + " got " + text) })
	return m
}
