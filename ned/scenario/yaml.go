package scenario

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/passerby-sim/passerby/ned"
)

// yamlReader turns YAML nodes into settings. Nodes, unlike decoded values, know
// their lines and keep their text as it was written.
type yamlReader struct {
	origin ned.Origin
	values int
}

var yamlErrorSyntax = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

// parseYAML reads one document. An empty one is nil.
func parseYAML(text string, origin ned.Origin) (*ned.Setting, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	if err == nil {
		err = decoder.Decode(&second)
	}
	if err == nil && second.Content[0].ShortTag() != "!!null" {
		origin.Line = second.Line
		return nil, origin.Errorf("a second YAML document starts here; put it in a file of its own")
	}
	if err != nil && !errors.Is(err, io.EOF) {
		if parts := yamlErrorSyntax.FindStringSubmatch(err.Error()); parts != nil {
			origin.Line, _ = strconv.Atoi(parts[1]) // 0 where the library names no line
			err = errors.New(parts[2])
		}
		return nil, origin.Errorf("not valid YAML: %w%s", err, hint(text, yamlSlips))
	}
	if document.Content == nil {
		return nil, nil
	}
	r := yamlReader{origin: origin}
	return r.setting(document.Content[0], document.Content[0], origin.Key, 0)
}

// setting converts a node that was named at the place of another.
func (r *yamlReader) setting(node, namedAt *yaml.Node, key string, depth int) (*ned.Setting, error) {
	s := &ned.Setting{Origin: r.origin}
	if s.Origin.Key = key; r.origin.File != setFlag {
		s.Origin.Line = namedAt.Line
	}
	r.values++
	if err := checkSize(s.Origin, r.values, depth); err != nil {
		return nil, err
	}
	switch node.Kind {
	case yaml.AliasNode:
		return r.setting(node.Alias, namedAt, key, depth+1)
	case yaml.MappingNode:
		s.Shape = ned.Mapping
		return s, r.fillMapping(s, node, depth)
	case yaml.SequenceNode:
		s.Shape = ned.List
		for i, child := range node.Content {
			item, err := r.setting(child, child, fmt.Sprintf("%s[%d]", key, i), depth+1)
			if err != nil {
				return nil, err
			}
			if item.Text == removal {
				return nil, item.Origin.Errorf("has no value")
			}
			s.Items = append(s.Items, item)
		}
	default:
		switch {
		case node.ShortTag() != "!!null":
			s.Text = node.Value
		case node.Value != "":
			s.Text = removal
		case key == rulesKey || key == variantsKey || key == statsKey:
			s.Shape = ned.Mapping // all its lines are commented out
		default:
			return nil, s.Origin.Errorf(noValue)
		}
	}
	return s, nil
}

func (r *yamlReader) fillMapping(s *ned.Setting, node *yaml.Node, depth int) error {
	lines := map[string]int{}
	var inherited []*ned.Setting
	for i := 0; i < len(node.Content); i += 2 {
		name, value := node.Content[i], node.Content[i+1]
		merges, key := name.ShortTag() == "!!merge", s.Origin.Key
		if !merges {
			key = strings.TrimPrefix(key+"."+name.Value, ".")
		}
		item, err := r.setting(value, name, key, depth+1)
		switch {
		case err != nil:
			return err
		case merges && item.Shape == ned.Mapping:
			inherited = append(inherited, item.Items...)
		case merges && item.Shape == ned.List:
			for _, each := range item.Items {
				inherited = append(inherited, each.Items...)
			}
		case merges || name.Kind != yaml.ScalarNode || name.Value == "" || strings.Contains(name.Value, delimiter):
			return item.Origin.Errorf("expected a name before the colon")
		case lines[name.Value] > 0:
			return item.Origin.Errorf("is already set on line %d", lines[name.Value])
		default:
			item.Name, lines[name.Value] = name.Value, name.Line
			s.Items = append(s.Items, item)
		}
	}
	for _, item := range inherited {
		if lines[item.Name] == 0 {
			lines[item.Name] = node.Line
			s.Items = append(s.Items, item)
		}
	}
	return nil
}
