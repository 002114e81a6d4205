package ned

import (
	"slices"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned/internal/expr"
	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// channel evaluates the middle of a connection; nil is a plain connection.
func (w *wiring) channel(spec *syntax.Channel, s scope) (*kernel.Channel, error) {
	if known, ok := w.channels[spec]; ok || spec == nil {
		return known, nil
	}
	// Each channel gets an index of its own, so that random delays differ.
	in := &instance{
		planner: w.in.planner, parent: w.in, name: "channel", index: len(w.links), sameUntil: MaxConnections,
		body: &spec.Body, bodySource: w.within.source, origin: w.within.source.origin(spec.Pos), loops: s.loops,
	}
	if spec.Name != "" {
		in.name = spec.Name
	}
	readsBefore := s.loops.totalReads()
	channel, err := in.evaluateChannel(spec.Type, w.within)
	if in.sameUntil == MaxConnections && s.loops.totalReads() == readsBefore {
		w.channels[spec] = channel
	}
	return channel, err
}

func (v *loopVariable) totalReads() (reads int) {
	for ; v != nil; v = v.outer {
		reads += v.reads
	}
	return reads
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
