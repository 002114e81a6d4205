package ned

import (
	"cmp"
	"math"
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// channelUse is one direction of a connection that a loop may repeat.
type channelUse struct {
	spec     *syntax.Channel
	backward bool
}

// channel evaluates the middle of a connection, and returns its place in w.channels.
func (w *wiring) channel(use channelUse, from plug, s scope) (int32, error) {
	spec := use.spec
	if spec == nil {
		return 0, nil
	}
	if known, ok := w.constant[use]; ok {
		return known, nil
	}
	in := &instance{
		planner: w.in.planner, parent: w.in, name: cmp.Or(spec.Name, "channel"), index: kernel.Scalar, sameUntil: math.MaxInt32,
		body: &spec.Body, bodySource: w.within.source, origin: w.within.source.origin(spec.Pos), loops: s.loops, source: from.steps(),
	}
	readsBefore := s.loops.totalReads()
	channel, err := in.evaluateChannel(spec.Type, w.within)
	at := int32(len(w.channels))
	w.channels = append(w.channels, channel)
	if in.sameUntil == math.MaxInt32 && s.loops.totalReads() == readsBefore {
		w.constant[use] = at
	}
	return at, err
}

// steps names the gate from the module whose connection it is in.
func (p plug) steps() (steps []pathStep) {
	if p.owner != nil {
		steps = []pathStep{{name: p.owner.name, index: kernel.Scalar}}
		if p.owner.isVector() {
			steps[0].index = int(p.element)
		}
	}
	decl := p.ports.typ.gates[p.decl]
	gate := pathStep{name: decl.halves[0].Name, index: kernel.Scalar}
	if p.halves == outHalf {
		gate.name = decl.halves[len(decl.halves)-1].Name
	}
	if decl.Vector {
		gate.index = int(p.index)
	}
	return append(steps, gate)
}

func (in *instance) evaluateChannel(ref *syntax.TypeRef, within *nedType) (*kernel.Channel, error) {
	if ref == nil {
		ref = &syntax.TypeRef{Name: &syntax.Name{Text: "ned.DatarateChannel"}}
	}
	if err := in.findType(ref, within); err != nil || in.typ == nil {
		return nil, err
	}
	if err := in.takeShape("channel"); err != nil {
		return nil, err
	}
	var channel kernel.Channel
	for _, name := range []string{"delay", "datarate", "disabled", "ber", "per"} {
		// A user's parameter of the same name, on a channel of another kind, is not ours.
		at := in.typ.param(name)
		if at < 0 || !slices.ContainsFunc(in.typ.lineage, func(t *nedType) bool { return t.source.pkg == "ned" && t.param(name) >= 0 }) {
			continue
		}
		v, err := in.value(name)
		if err != nil {
			return nil, err
		}
		switch setting, _ := v.term.Eval(nil); { // not volatile, so a constant
		case setting.Kind == expr.Double && !(setting.Number >= 0):
			return nil, v.origin.Errorf("expected at least 0, got %v", setting)
		case name == "delay":
			channel.Delay = kernel.FromSeconds(setting.Number)
		case name == "datarate":
			channel.DataRate = setting.Number
		case setting.Truth || setting.Number != 0:
			return nil, v.origin.Errorf("the channel parameter %s is not supported", name)
		}
	}
	if channel == (kernel.Channel{}) {
		return nil, nil
	}
	return &channel, nil
}
