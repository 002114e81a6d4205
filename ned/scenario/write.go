package scenario

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/passerby-sim/passerby/ned"
)

// YAML writes the scenario as one native file that gives the same results. For
// each NED file and input file that the scenario names, relocate says what path
// to write: an absolute one, or one from the folder where the text will be kept.
// Files that only a NED file names are in [ned.Plan.Inputs].
func (s *Scenario) YAML(c *ned.Catalog, relocate func(ned.File) string) (string, error) {
	// Only the plan knows which settings are paths.
	plan, err := c.Plan(&s.Design)
	if err != nil {
		return "", err
	}
	return s.PlannedYAML(plan, relocate)
}

// PlannedYAML is YAML for a caller that has the scenario's plan.
func (s *Scenario) PlannedYAML(plan *ned.Plan, relocate func(ned.File) string) (_ string, err error) {
	paths := map[*ned.Setting]string{}
	for _, input := range plan.Inputs() {
		if _, known := paths[input.Setting]; !known && input.Setting != nil {
			paths[input.Setting] = filepath.ToSlash(relocate(input.File))
		}
	}
	var rules []*ned.Setting
	for _, rule := range s.Design.Rules {
		rules = append(rules, rule.Value)
	}
	// One file has no layers, so a setting can prevail over a rule only as a rule.
	for _, exception := range plan.Exceptions {
		rule := new(*exception.Value)
		if path, isPath := paths[exception.Value]; isPath {
			rule.Text = path
		}
		rule.Name, rules = exception.Pattern, append(rules, rule)
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(yamlNode(s.asNative(newestFirst(rules), relocate), paths)); err != nil {
		return "", err
	}
	err = encoder.Close()
	return text.String(), err
}

// asNative undoes the lowering of a native file. The result shares the design's
// settings, and changes none.
func (s *Scenario) asNative(ruleValues []*ned.Setting, relocate func(ned.File) string) *ned.Setting {
	text := func(name, text string) *ned.Setting { return &ned.Setting{Name: name, Text: text} }
	d := &s.Design
	files := &ned.Setting{Name: nedKey, Shape: ned.List}
	for _, file := range d.Files {
		files.Items = append(files.Items, text("", filepath.ToSlash(relocate(file))))
	}
	groups := &ned.Setting{Name: groupsKey, Shape: ned.Mapping}
	for _, g := range d.Groups {
		items := append([]*ned.Setting{text(countKey, strconv.Itoa(g.Count))}, g.Settings.Items...)
		groups.Items = append(groups.Items, &ned.Setting{Name: g.Name, Shape: ned.Mapping, Items: items})
	}
	rules, listed := &ned.Setting{Name: rulesKey, Shape: ned.Mapping}, map[string]bool{}
	for _, rule := range ruleValues {
		if !listed[rule.Name] {
			rules.Items, listed[rule.Name] = append(rules.Items, rule), true
		}
	}
	unlessEmpty := func(all ...*ned.Setting) []*ned.Setting {
		return slices.DeleteFunc(all, func(each *ned.Setting) bool { return each == nil || each.Items == nil })
	}
	header := []*ned.Setting{
		text("version", strconv.Itoa(Version)), text("name", s.Name),
		text("duration", strconv.FormatFloat(s.Duration, 'f', -1, 64)+"s"), text("seed", strconv.FormatInt(d.Seed, 10)),
		text("network", d.Network.Text),
	}
	return &ned.Setting{Shape: ned.Mapping, Items: slices.Concat(header, unlessEmpty(files), d.Settings.Items, unlessEmpty(groups, rules, s.Statistics))}
}

func yamlNode(s *ned.Setting, paths map[*ned.Setting]string) *yaml.Node {
	if path, isPath := paths[s]; isPath {
		return yamlScalar(path)
	}
	if s.Shape == ned.Single {
		return yamlScalar(s.Text)
	}
	if s.Shape == ned.List {
		node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, item := range s.Items {
			if node.Content = append(node.Content, yamlNode(item, paths)); item.Shape == ned.Mapping {
				node.Style = 0
			}
		}
		return node
	}
	node := &yaml.Node{Kind: yaml.MappingNode}
	for _, item := range s.Items {
		at := len(node.Content)
		if item.Name == ned.TypeKey && item.Shape == ned.Single && s.Name != rulesKey {
			at = 0 // a reader looks for it first
		}
		node.Content = slices.Insert(node.Content, at, yamlScalar(item.Name), yamlNode(item, paths))
	}
	return node
}

// yamlScalar leaves quoting to the library, but for text that would read as
// null, and for lines, whose blanks the block styles do not always keep.
func yamlScalar(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if node.ShortTag() == "!!null" || strings.Contains(text, "\n") {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
