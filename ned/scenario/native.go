package scenario

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/passerby-sim/passerby/ned"
)

// Version is the format version of native scenarios.
const Version = 1

// Header holds the keys of a native scenario that are no module's parameters.
type Header struct {
	Version  int        `default:"1" min:"1" one:"-" doc:"the version of the scenario format"`
	Name     string     `default:"" one:"name,required,fill" doc:"names the results; by default the first file's name"`
	Duration float64    `unit:"s" min:"0" max:"9e9" one:"endTime" doc:"how long to simulate, such as 12h"`
	Seed     int64      `default:"0" one:"/MovementModel.rngSeed" doc:"decides every random stream"`
	NED      []ned.File `param:"ned" default:"" one:"-" doc:"NED files of your own, or folders of them"`
	Network  string     `default:"" one:"-" doc:"the NED type of the network"`
}

type groupHeader struct {
	Count int `default:"1" min:"0" doc:"how many hosts the group has"`
}

const (
	countKey    = "count"
	engineKey   = "engine"
	extendsKey  = "extends"
	groupsKey   = "groups"
	includeKey  = "include"
	nedKey      = "ned"
	rulesKey    = "rules"
	statsKey    = "statistics"
	variantsKey = "variants"
)

var headerKeys = []string{"version", "name", "duration", "seed", nedKey, "network", groupsKey, rulesKey, statsKey, includeKey, variantsKey}

func (n *native) review() ([]error, error) { return nil, nil }

func (n *native) lower(_ *ned.Catalog, v Vocabulary, choice Choice) (*Scenario, error) {
	top, err := n.merged()
	if err != nil {
		return nil, err
	}
	header, values, err := ned.Decode[Header](top)
	if err != nil {
		return nil, err
	}
	s := &Scenario{Name: cmp.Or(header.Name, n.name), Duration: header.Duration, Header: values, Statistics: top.Get(statsKey)}
	// Variants that kept one name would write the same files.
	if name := top.Get("name"); n.variant != "" && (name == nil || name.Layer <= len(n.files)) {
		s.Name += "-" + n.variant
	}
	s.Design = ned.Design{
		Seed: header.Seed, Settings: without(top, headerKeys...), Reserved: headerKeys,
		Network: cmp.Or(top.Get("network"), single(v.Network, top.Origin)),
	}
	if s.Design.Files, err = nedFilesOf(header.NED, top.Get(nedKey)); err != nil {
		return nil, err
	}
	chooseEngine(s.Design.Settings, v, choice.Engine)
	if s.Design.Groups, err = groupsOf(top.Get(groupsKey), v); err != nil {
		return nil, err
	}
	s.Design.Rules, err = rulesOf(top.Get(rulesKey))
	return s, err
}

// nedFilesOf lists the files that a key names, and those in its folders, once.
func nedFilesOf(named []ned.File, key *ned.Setting) (files []ned.File, _ error) {
	listed := map[string]bool{}
	for i, each := range named {
		found, err := each.NEDFiles()
		if err != nil {
			return nil, key.Items[i].Origin.Errorf("%w", err)
		}
		for _, file := range found {
			if !listed[file.Path] {
				files, listed[file.Path] = append(files, file), true
			}
		}
	}
	return files, nil
}

func without(s *ned.Setting, keys ...string) *ned.Setting {
	rest := mapping(s.Origin)
	rest.Items = slices.DeleteFunc(slices.Clone(s.Items), func(item *ned.Setting) bool { return slices.Contains(keys, item.Name) })
	return rest
}

// chooseEngine turns an engine's short name into its type. An override that
// changes the type also drops the other engine's parameters.
func chooseEngine(network *ned.Setting, v Vocabulary, override string) {
	name := network.Get(engineKey)
	if name != nil && name.Shape == ned.Mapping {
		name = name.Get(ned.TypeKey)
	}
	if name != nil {
		name.Text = v.engineType(name.Text)
	}
	if override != "" && (name == nil || name.Text != v.engineType(override)) {
		network.Put(engineKey, single(v.engineType(override), ned.Origin{File: engineFlag}))
	}
}

var groupNameSyntax = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

func groupsOf(all *ned.Setting, v Vocabulary) (groups []*ned.Group, err error) {
	if all == nil {
		return nil, nil
	}
	if all.Shape != ned.Mapping {
		return nil, all.Origin.Errorf("expected a mapping from each group's name to its settings")
	}
	for _, g := range all.Items {
		if g.Shape != ned.Mapping || !groupNameSyntax.MatchString(g.Name) {
			return nil, g.Origin.Errorf("expected a name of letters, digits and _, with the group's settings under it")
		}
		header, _, err := ned.Decode[groupHeader](g)
		if err != nil {
			return nil, err
		}
		groups = append(groups, &ned.Group{
			Name: g.Name, Type: v.Host, Settings: without(g, countKey), Reserved: []string{countKey},
			Count: header.Count, CountOrigin: cmp.Or(g.Get(countKey), g).Origin,
		})
	}
	return groups, nil
}

func rulesOf(all *ned.Setting) (rules []*ned.Rule, err error) {
	if all == nil {
		return nil, nil
	}
	if all.Shape != ned.Mapping {
		return nil, all.Origin.Errorf(`expected a mapping from patterns to values, such as "**.nic[*].range": 20m`)
	}
	for _, rule := range newestFirst(all.Items) {
		if rule.Shape == ned.Mapping {
			return nil, rule.Origin.Errorf(`expected a value; write the whole pattern in quotes, such as "**.nic[*].range"`)
		}
		pattern, err := ned.ParsePattern(rule.Name)
		if err != nil {
			return nil, rule.Origin.Errorf("%w", err)
		}
		rules = append(rules, &ned.Rule{Pattern: pattern, Value: rule})
	}
	return rules, nil
}

func newestFirst(rules []*ned.Setting) []*ned.Setting {
	return slices.SortedStableFunc(slices.Values(rules), func(a, b *ned.Setting) int { return ned.CompareLayers(b, a) })
}
