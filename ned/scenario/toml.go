package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/passerby-sim/passerby/ned"
)

// tomlReader turns the expressions of a valid TOML document into settings.
// Expressions, unlike decoded values, know their order and their place.
type tomlReader struct {
	lineEnds []int // offsets
	children map[tomlKey]*ned.Setting
	values   int
	err      error
}

type tomlKey struct {
	table *ned.Setting
	name  string
}

func parseTOML(text string, origin ned.Origin) (*ned.Setting, error) {
	r := tomlReader{children: map[tomlKey]*ned.Setting{}}
	data := []byte(text)
	for offset, char := range data {
		if char == '\n' {
			r.lineEnds = append(r.lineEnds, offset)
		}
	}
	// The parser checks only the syntax; the decoder also finds keys set twice.
	if err := toml.Unmarshal(data, &struct{}{}); err != nil {
		if failure, ok := errors.AsType[*toml.DecodeError](err); ok {
			origin.Line, _ = failure.Position()
		}
		return nil, origin.Errorf("not valid TOML: %s%s", strings.TrimPrefix(err.Error(), "toml: "), hint(text, tomlSlips))
	}
	var parser unstable.Parser
	top := mapping(origin)
	table, depth := top, 0
	for parser.Reset(data); r.err == nil && parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.KeyValue:
			r.assign(table, e, depth)
		case unstable.Table:
			table, depth = r.descend(top, e, 0)
		case unstable.ArrayTable:
			table, depth = r.descend(top, e, 0)
			table.Shape = ned.List
			table = r.element(table, e.Child(), depth)
		}
	}
	return top, cmp.Or(r.err, parser.Error())
}

// descend follows the dotted key of an expression, and makes the tables on the
// way. A list of tables stands for its last.
func (r *tomlReader) descend(s *ned.Setting, e *unstable.Node, depth int) (*ned.Setting, int) {
	for keys := e.Key(); keys.Next() && r.err == nil; {
		if s.Shape == ned.List && len(s.Items) > 0 {
			s = s.Items[len(s.Items)-1]
		}
		depth++
		key := tomlKey{s, string(keys.Node().Data)}
		if r.children[key] == nil {
			child := r.add(s, strings.TrimPrefix(s.Origin.Key+"."+key.name, "."), keys.Node(), depth)
			if child.Name, r.children[key] = key.name, child; key.name == "" || strings.Contains(key.name, delimiter) {
				r.err = child.Origin.Errorf("expected a name")
			}
		}
		s = r.children[key]
	}
	return s, depth
}

func (r *tomlReader) element(list *ned.Setting, at *unstable.Node, depth int) *ned.Setting {
	return r.add(list, fmt.Sprintf("%s[%d]", list.Origin.Key, len(list.Items)), at, depth+1)
}

// add makes an item, which is an empty mapping until it gets a value.
func (r *tomlReader) add(to *ned.Setting, key string, at *unstable.Node, depth int) *ned.Setting {
	item := mapping(to.Origin)
	if item.Origin.Key = key; at.Raw.Length > 0 {
		before, _ := slices.BinarySearch(r.lineEnds, int(at.Raw.Offset))
		item.Origin.Line = before + 1
	}
	to.Items = append(to.Items, item)
	r.values++
	r.err = cmp.Or(r.err, checkSize(item.Origin, r.values, depth))
	return item
}

func (r *tomlReader) assign(table *ned.Setting, pair *unstable.Node, depth int) {
	s, depth := r.descend(table, pair, depth)
	r.fill(s, pair.Value(), depth)
}

func (r *tomlReader) fill(s *ned.Setting, value *unstable.Node, depth int) {
	children := value.Children()
	switch value.Kind {
	case unstable.InlineTable:
		for r.err == nil && children.Next() {
			r.assign(s, children.Node(), depth)
		}
	case unstable.Array:
		for s.Shape = ned.List; r.err == nil && children.Next(); {
			r.fill(r.element(s, children.Node(), depth), children.Node(), depth+1)
		}
	default:
		s.Shape, s.Text = ned.Single, string(value.Data)
		if whole, err := strconv.ParseInt(s.Text, 0, 64); value.Kind == unstable.Integer && err == nil {
			s.Text = strconv.FormatInt(whole, 10)
		} else if value.Kind == unstable.Float {
			s.Text = strings.ReplaceAll(s.Text, "_", "")
		}
	}
}
