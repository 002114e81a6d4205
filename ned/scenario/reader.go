package scenario

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/passerby-sim/passerby/ned"
)

// reader reads the ONE's settings for one run. It notes faults and goes on with
// zero values, so that lowering reads as a straight list.
type reader struct {
	*settings
	run     int
	faults  ned.Faults
	lookUps int
}

func (r *reader) fail(origin ned.Origin, format string, args ...any) {
	r.faults.Add(origin.Errorf(format, args...))
}

// maxLookUps stops counts that multiply, such as groups by their interfaces.
const maxLookUps = 5_000_000

// givesUp reports whether to leave a loop over numbered keys.
func (r *reader) givesUp() bool {
	if r.lookUps > maxLookUps {
		r.fail(r.lastFile(), "the groups, interfaces and events have more than %d keys between them", maxLookUps)
	}
	return r.lookUps > maxLookUps || r.faults.Full()
}

// find returns the first of the keys that has a value in this run, or nil.
func (r *reader) find(keys ...string) *ned.Setting { return r.findAs(false, keys) }

func (r *reader) findAs(path bool, keys []string) (found *ned.Setting) {
	foundIn := 0
	for _, key := range keys {
		r.asked[key] = true
		r.lookUps++
		e, present := r.entry(key)
		if !present {
			continue
		}
		origin, text := r.origin(key, e), e.Text
		if path {
			text = e.Path
		} else if e.Unreadable != "" {
			r.fail(origin, "%s", e.Unreadable)
		}
		switch text = r.forRun(text); {
		case text == "":
		case found == nil:
			found, foundIn = single(text, origin), e.Layer
		case foundIn == r.defaults && e.Layer != r.defaults:
			r.warn(origin, "does not apply where %s sets %s", found.Origin.Place(), found.Origin.Key)
		}
	}
	if found != nil && strings.ContainsRune(found.Text, utf8.RuneError) {
		r.fail(found.Origin, notUTF8)
	}
	return found
}

// forRun picks this run's value from "[a; b; c]".
func (r *reader) forRun(text string) string {
	if len(text) < len("[a]") || text[0] != '[' || text[len(text)-1] != ']' {
		return text
	}
	values := strings.Split(strings.TrimRight(text[1:len(text)-1], ";"), ";")
	return strings.TrimSpace(values[r.run%len(values)])
}

// need is find for keys that must be there.
func (r *reader) need(keys ...string) *ned.Setting {
	if found := r.find(keys...); found != nil {
		return found
	}
	r.missing(keys)
	return single(absent, ned.Origin{})
}

// absent stands for the value of a missing key. As a count it is 0, and as a
// name it is no namespace that a file would have.
const absent = "0e0"

func (r *reader) missing(keys []string) {
	if r.faults.Full() || strings.HasPrefix(keys[0], absent+".") {
		return
	}
	for _, written := range r.entries.Keys() {
		if at := slices.IndexFunc(keys, func(key string) bool { return key != written && strings.EqualFold(key, written) }); at >= 0 {
			e, _ := r.entry(written)
			r.fail(r.origin(written, e), "is ignored, and %s is missing; mind the letter case", keys[at])
			return
		}
	}
	hint := ""
	if r.defaults < 0 {
		hint = " (and the working folder has no " + DefaultSettings + " to supply it)"
	}
	r.fail(r.lastFile(), "%s is missing%s", strings.Join(keys, " or "), hint)
}

var (
	numberSyntax = regexp.MustCompile(`^([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*([kKMG](?:i?B)?|[dDfF]|)$`)
	prefixPowers = map[string]float64{"k": 1, "K": 1, "M": 2, "G": 3}
)

// ParseNumber reads a number as the ONE's files have them: a Java double, with
// an optional suffix such as k or MiB.
func ParseNumber(text string) (float64, error) {
	if strings.TrimPrefix(text, "+") == "Infinity" {
		return math.Inf(1), nil
	}
	parts := numberSyntax.FindStringSubmatch(text)
	if parts == nil {
		return 0, fmt.Errorf("expected a number such as 10, 0.5 or 250k, got %q", text)
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	if err != nil {
		return 0, fmt.Errorf("%s is out of range", text)
	}
	base := 1000.0
	if strings.Contains(parts[2], "i") {
		base = 1024
	}
	return number * math.Pow(base, prefixPowers[strings.TrimRight(parts[2], "iB")]), nil
}

func (r *reader) number(s *ned.Setting) float64 {
	number, err := ParseNumber(s.Text)
	switch {
	case err != nil && strings.Contains(s.Text, ","):
		r.fail(s.Origin, "%w; for one value per run use semicolons, as in [1M; 2M]", err)
	case err != nil:
		r.fail(s.Origin, "%w", err)
	case number < 0 && strings.ContainsAny(s.Text, "kKMG"):
		r.warn(s.Origin, "the sign of %s is dropped, as the ONE does before a suffix", s.Text)
		return -number
	}
	return number
}

// count reads how many there are of something.
func (r *reader) count(s *ned.Setting, limit int) int {
	number := r.number(s)
	if number != math.Trunc(number) || number < 0 || number > float64(limit) {
		r.fail(s.Origin, "expected a whole number from 0 to %d, got %s", limit, s.Text)
		return 0
	}
	return int(number)
}

func (r *reader) boolean(s *ned.Setting) bool {
	truth := s.Text == "1" || strings.EqualFold(s.Text, "true")
	if !truth && s.Text != "0" && s.Text != absent && !strings.EqualFold(s.Text, "false") {
		r.fail(s.Origin, "expected true or false, got %q", s.Text)
	}
	return truth
}

// filled replaces each %%key%% with the key's text.
func (r *reader) filled(s *ned.Setting) *ned.Setting {
	parts := strings.Split(s.Text, "%%")
	for i := 1; i < len(parts); i += 2 {
		if found := r.find(parts[i]); found != nil {
			parts[i] = found.Text
		} else if parts[i] != "" {
			r.fail(s.Origin, "%%%%%s%%%% names a key that is not set", parts[i])
		}
	}
	return single(strings.Join(parts, ""), s.Origin)
}

// commaSeparated splits a list. Like the ONE, it allows a comma at either end.
func commaSeparated(s *ned.Setting) (items []*ned.Setting) {
	for text := range strings.SplitSeq(strings.TrimPrefix(strings.TrimSuffix(s.Text, ","), ","), ",") {
		items = append(items, single(strings.TrimSpace(text), s.Origin))
	}
	return items
}
