package routing

import (
	"math"
	"testing"
)

// FuzzRuleParser checks that any text is refused, or gives a sound span or condition.
func FuzzRuleParser(f *testing.F) {
	for _, seed := range []string{"7", "-1", "2-14", " 3 - 4", "-1-5", "<0.7k", "=0", ">", "-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var forSpans, forConditions ruleParser
		if s := forSpans.spans("", []string{text})[0]; forSpans.err == nil && (s.Min > s.Max || s.Min < ownAddress) {
			t.Fatalf("got %+v", s)
		}
		for _, c := range forConditions.conditions("", text) {
			if forConditions.err == nil && (c.side < -1 || c.side > 1 || math.IsNaN(c.number-c.number)) {
				t.Fatalf("got %+v", c)
			}
		}
	})
}
