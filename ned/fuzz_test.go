package ned_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/ned"
)

// Large networks are allowed, and too slow for fuzzing.
var largeNumber = regexp.MustCompile(`\d{3}|\d[eExX]|\^|<<`)

// FuzzNED holds that every fault is found by planning, or is a module's own.
func FuzzNED(f *testing.F) {
	for _, c := range slices.Concat(moduleCases, wiringCases) {
		f.Add(c.ned)
	}
	for _, c := range faultCases {
		f.Add(strings.Replace(c.ned, "§", "", 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if d := design(text); largeNumber.MatchString(text) {
			mustBeInput(t, ned.CheckSyntax(d.Files[0]))
		} else {
			_, err := build(d)
			mustBeInput(t, err)
		}
	})
}

func mustBeInput(t *testing.T, err error) {
	t.Helper()
	if _, ok := errors.AsType[*ned.Error](err); err != nil && !ok {
		t.Fatalf("not a fault of the input: %v", err)
	}
}

// FuzzExpression holds that a value, as it is shown, reads back as itself.
func FuzzExpression(f *testing.F) {
	for _, c := range expressionCases {
		f.Add(c[0])
	}
	f.Add("binomial(9, 0.5) + poisson(3) * gamma_d(1, 2) / beta(1, 1) - truncnormal(1, 2)")
	show := func(text string) (string, error) {
		d := design("network Net { object x; }")
		d.Settings = &ned.Setting{Shape: ned.Mapping, Items: []*ned.Setting{{Name: "x", Text: text}}}
		plan, err := catalog().Plan(d)
		if err != nil {
			return "", err
		}
		return plan.Values[0].Text, nil
	}
	// How large a double is decides how it is shown, and a whole one reads back as an int.
	unstable := regexp.MustCompile(`\d{15}|-0|\d[eExX]`)
	f.Fuzz(func(t *testing.T, text string) {
		shown, err := show(text)
		if mustBeInput(t, err); err != nil || unstable.MatchString(shown) {
			return
		}
		if again, err := show(shown); again != shown {
			t.Fatalf("%s is shown as %s, which reads as %s, %v", text, shown, again, err)
		}
	})
}

var patternCases = []struct {
	pattern string
	matches bool
}{
	{"car12[3].nic", true}, {"Net.car12[3].nic", true}, {"car12.nic", true}, {"**", true}, {"**.nic", true}, {"**.car12.**.nic", true},
	{"c*[*].*", true}, {"car{10..}[..3].nic", true}, {"*{12..12}.nic", true},
	{"nic", false}, {"*", false}, {"car12[4..].nic", false}, {"car{..2}.nic", false}, {"**.nic[*]", false}, {"car1.nic", false},
}

func deepModule() *kernel.Module {
	n, _ := build(design("network Net {}")) // nothing in it can fail
	return n.sim.Root().NewChild("car12", 3).NewChild("nic", kernel.Scalar)
}

func TestPatterns(t *testing.T) {
	for _, c := range patternCases {
		if p, err := ned.ParsePattern(c.pattern); err != nil || p.Matches(deepModule()) != c.matches {
			t.Errorf("%s: got %v, want matches to be %v", c.pattern, err, c.matches)
		}
	}
	for _, text := range []string{"", "a.", "a..b", "a[", "a[]", "a[x]", "a**", "**[1]", "a b"} {
		if _, err := ned.ParsePattern(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

// FuzzPattern holds that ** in front of a pattern loses no match.
func FuzzPattern(f *testing.F) {
	for _, c := range patternCases {
		f.Add(c.pattern)
	}
	m := deepModule()
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ned.ParsePattern(text)
		wider, widerErr := ned.ParsePattern("**." + text)
		if err == nil && widerErr == nil && p.Matches(m) && !wider.Matches(m) {
			t.Fatalf("%s matches, and **.%[1]s does not", text)
		}
	})
}
