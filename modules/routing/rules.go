package routing

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

type rulesParams struct {
	SendTo      []string `default:"" one:"toSendPolicy" doc:"send only messages for these addresses, each one such as 7, a span such as 2-14, or -1 for this host"`
	SendFrom    []string `default:"" one:"fromSendPolicy" doc:"send only messages from these addresses"`
	ReceiveTo   []string `default:"" one:"toReceivePolicy" doc:"take only messages for these addresses"`
	ReceiveFrom []string `default:"" one:"fromReceivePolicy" doc:"take only messages from these addresses"`
	SendHops    string   `default:"" one:"hopCountSendPolicy" doc:"relay only copies whose hops so far meet a condition: <2, >0 or =1"`
	ReceiveHops string   `default:"" one:"hopCountReceivePolicy" doc:"take only such copies to relay"`

	SendUnlessEnergy    []string `default:"" one:"MCBScondition,count=nrofMCBACs,of=1" doc:"send nothing while the battery meets one of these conditions, such as <500"`
	ReceiveUnlessEnergy []string `default:"" one:"MCBRcondition,count=nrofMCBACs,of=0" doc:"take nothing while the battery meets one of these conditions"`
	SendValues          []string `default:"" one:"MCBSvalue,count=nrofMCBACs,of=1" doc:"what the conditions for sending are about; only Energy.value is known"`
	ReceiveValues       []string `default:"" one:"MCBRvalue,count=nrofMCBACs,of=0" doc:"the same for receiving"`
}

// rules are a host's transfer policy. They work with any router.
type rules struct {
	router        *Base
	send, receive rule
}

// rule is one direction of a policy. What is left out allows everything.
type rule struct {
	to, from     spans
	hops, energy []condition
	// barred has, for each condition on energy, whether it holds.
	barred []bool
}

func prepareRules(p *rulesParams, n *Network) (ned.Factory[*rules], error) {
	var parser ruleParser
	parser.energyOnly("sendValues", p.SendValues)
	parser.energyOnly("receiveValues", p.ReceiveValues)
	shared := rules{send: rule{
		to: parser.spans("sendTo", p.SendTo), from: parser.spans("sendFrom", p.SendFrom),
		hops: parser.conditions("sendHops", p.SendHops), energy: parser.conditions("sendUnlessEnergy", p.SendUnlessEnergy...),
	}, receive: rule{
		to: parser.spans("receiveTo", p.ReceiveTo), from: parser.spans("receiveFrom", p.ReceiveFrom),
		hops: parser.conditions("receiveHops", p.ReceiveHops), energy: parser.conditions("receiveUnlessEnergy", p.ReceiveUnlessEnergy...),
	}}
	return func(m *kernel.Module) (*rules, error) {
		host, err := world.HostOf(m)
		if err != nil {
			return nil, err
		}
		own := shared
		if own.router = n.RouterOf(host); own.router == nil {
			return nil, errors.New("a transfer policy must come after its host's router")
		}
		own.router.ensureOptions().rules = &own
		return &own, nil
	}, parser.err
}

// Start follows the battery. Without one, conditions on energy never hold.
func (rs *rules) Start() error {
	battery := rs.router.host.Battery
	if battery == nil {
		return nil
	}
	for _, r := range []*rule{&rs.send, &rs.receive} {
		r.barred = make([]bool, len(r.energy))
		for i, c := range r.energy {
			battery.Watch(c.number, func(side int) {
				r.barred[i] = side == c.side
				rs.router.Changed()
			})
		}
	}
	return nil
}

// allows judges, for the host that has the rule, a transfer of a copy to receiver.
func (r *rule) allows(c *Copy, own, receiver *world.Host) bool {
	return !slices.Contains(r.barred, true) && r.to.allow(c.To, own) && r.from.allow(c.From, own) &&
		(r.hops == nil || c.To == receiver || cmp.Compare(float64(c.Hops()), r.hops[0].number) == r.hops[0].side)
}

// spans are addresses, with both ends included. None at all allows any.
type spans []ned.Range

const ownAddress = -1

func (s spans) allow(host, own *world.Host) bool {
	address := float64(host.Address)
	return s == nil || slices.ContainsFunc(s, func(span ned.Range) bool {
		return span.Min == ownAddress && host == own || span.Min <= address && address <= span.Max
	})
}

// condition holds for the values that [cmp.Compare] puts on one side of a number.
type condition struct {
	side   int
	number float64
}

// ruleParser keeps the first fault, so that parsing reads as a list.
type ruleParser struct{ err error }

func (p *ruleParser) fail(param, expected, got string) {
	p.err = cmp.Or(p.err, ned.Invalid(param, "expected %s, got %q", expected, got))
}

func (p *ruleParser) energyOnly(param string, values []string) {
	for _, value := range values {
		if value != "Energy.value" {
			p.fail(param, "Energy.value, the only value that conditions can be about", value)
		}
	}
}

func (p *ruleParser) spans(param string, texts []string) (parsed spans) {
	for _, text := range texts {
		low, high, isSpan := strings.Cut(text, "-")
		if !isSpan || low == "" {
			low, high = text, text
		}
		first, errFirst := strconv.Atoi(strings.TrimSpace(low))
		last, errLast := strconv.Atoi(strings.TrimSpace(high))
		if errFirst != nil || errLast != nil || first > last || first < ownAddress {
			p.fail(param, "an address such as 7, a span such as 2-14, or -1 for this host", text)
		}
		parsed = append(parsed, ned.Range{Min: float64(first), Max: float64(last)})
	}
	return parsed
}

func (p *ruleParser) conditions(param string, texts ...string) (parsed []condition) {
	for _, text := range texts {
		if text == "" {
			continue
		}
		operator := strings.IndexByte("<=>", text[0])
		number, err := scenario.ParseNumber(strings.TrimSpace(text[1:]))
		if operator < 0 || err != nil || math.IsInf(number, 0) {
			p.fail(param, "<, = or > and then a number", text)
		}
		parsed = append(parsed, condition{operator - 1, number})
	}
	return parsed
}
