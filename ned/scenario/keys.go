package scenario

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// namespaces says where the ONE looks for a module's keys, in order.
type namespaces struct {
	own    []string
	second []string
}

func keysIn(spaces []string, name string) (keys []string) {
	for _, space := range spaces {
		keys = append(keys, space+"."+name)
	}
	return keys
}

// keyTag is a parsed "one" tag; see [Source.Scenario].
type keyTag struct {
	keys    []string
	options map[string]string
}

func (t keyTag) has(option string) bool {
	_, present := t.options[option]
	return present
}

func parseKeyTag(p *ned.Param, typeName string, in namespaces) keyTag {
	parts := strings.Split(p.Tag.Get("one"), ",")
	t := keyTag{options: map[string]string{}}
	for _, option := range parts[1:] {
		name, value, _ := strings.Cut(option, "=")
		t.options[name] = value
	}
	if count := t.options["count"]; t.has("count") && !strings.Contains(count, ".") {
		t.options["count"] = in.own[0] + "." + count
	}
	switch key := parts[0]; {
	case key == "":
		t.keys = keysIn(in.own, p.Name)
		if !slices.Contains(in.own, typeName) {
			t.keys = append(t.keys, typeName+"."+p.Name)
		}
	case key[0] == '/':
		t.keys = []string{key[1:]}
	case key[0] == '^':
		t.keys = keysIn(in.second, key[1:])
	case key != "-":
		t.keys = keysIn(in.own, key)
	}
	return t
}

// SettingsKey says which of the ONE's keys sets a parameter, or is empty. Unless
// the key has a dot, it goes in the namespace of the parameter's module.
func SettingsKey(p *ned.Param) string {
	const own = "\x00"
	tag := parseKeyTag(p, own, namespaces{own: []string{own}, second: []string{own}})
	if tag.keys == nil {
		return ""
	}
	key := strings.TrimPrefix(tag.keys[0], own+".")
	if tag.has("count") {
		key += "N"
	}
	if unit := tag.options["unit"]; unit != "" {
		key += ", in " + unit
	}
	return key
}

// fill gives a mapping the parameters that the ONE's settings have for it.
func (l *lowering) fill(into *ned.Setting, typeName string, params []*ned.Param, in namespaces) *ned.Setting {
	for _, p := range params {
		tag := parseKeyTag(p, typeName, in)
		value := l.param(p, tag)
		if tag.has("ticks") && !l.reproducesTicks {
			continue
		}
		fallback, hasFallback := p.Tag.Lookup("oneDefault")
		if text, ok := p.Tag.Lookup("oneTicks"); ok && l.reproducesTicks {
			fallback, hasFallback = text, true
		}
		switch {
		case value != nil:
			into.Put(p.Name, value)
		case hasFallback:
			into.Put(p.Name, single(fallback, ned.Origin{}))
		case tag.keys != nil && (p.Required || tag.has("required")):
			l.missing(tag.keys)
		}
	}
	return into
}

// maxNumberedKeys bounds counts such as Events.nrof.
const maxNumberedKeys = 100_000

// param reads one parameter and rewrites it as a native scenario would have it.
func (l *lowering) param(p *ned.Param, tag keyTag) *ned.Setting {
	isPath := p.Kind == ned.FileParam || tag.has("path")
	keys := tag.keys
	if tag.has("count") {
		keys = []string{tag.options["count"]}
	}
	found := l.findAs(isPath, keys)
	if found == nil {
		return nil
	}
	if standIn, key, _ := strings.Cut(tag.options["or"], ":"); found.Text == standIn {
		found = l.need(key)
	}
	if tag.has("fill") {
		found = l.filled(found)
	}
	if !p.List && p.Kind != ned.RangeParam {
		return l.item(found, p, tag)
	}
	items, prefix := commaSeparated(found), tag.options["via"]
	if tag.has("count") {
		if at, err := strconv.Atoi(tag.options["of"]); err == nil {
			if at >= len(items) {
				l.fail(found.Origin, "expected at least %d counts, got %s", at+1, found.Text)
				return nil
			}
			found = items[at]
		}
		items, prefix = nil, tag.keys[0]
		for i := range l.count(found, maxNumberedKeys) {
			items = append(items, single(strconv.Itoa(i+1), found.Origin))
		}
	}
	if tag.has("pick") && len(items)%2 != 0 {
		l.fail(found.Origin, "expected pairs of values, got %d values", len(items))
	}
	list := &ned.Setting{Shape: ned.List, Origin: found.Origin}
	for i, item := range items {
		if tag.has("pick") && strconv.Itoa(i%2) != tag.options["pick"] {
			continue
		}
		if prefix != "" {
			key := []string{prefix + strconv.Itoa(l.count(item, math.MaxInt32))}
			if item = l.findAs(isPath, key); item == nil {
				l.missing(key)
				return nil
			}
		}
		list.Items = append(list.Items, l.item(item, p, tag))
	}
	return list
}

func (l *lowering) item(s *ned.Setting, p *ned.Param, tag keyTag) *ned.Setting {
	switch {
	case p.Kind == ned.BoolParam:
		return single(strconv.FormatBool(l.boolean(s)), s.Origin)
	case p.Enum != nil && numberSyntax.MatchString(s.Text):
		// The ONE numbers its choices from 1.
		if n := l.number(s); n == math.Trunc(n) && n >= 1 && n <= float64(len(p.Enum)) {
			return single(p.Enum[int(n)-1], s.Origin)
		}
		return s
	case p.Textual():
		return s
	}
	number := l.number(s)
	text := strconv.FormatFloat(number, 'f', -1, 64)
	if math.IsInf(number, 1) || tag.has("inf") && text == tag.options["inf"] {
		return single("inf", s.Origin)
	}
	return single(text+cmp.Or(tag.options["unit"], p.Unit), s.Origin)
}
