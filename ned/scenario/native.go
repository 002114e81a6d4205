package scenario

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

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
	NED      []ned.File `param:"ned" default:"" one:"-" doc:"NED files of your own"`
	Network  string     `default:"" one:"-" doc:"the NED type of the network"`
}

type groupHeader struct {
	Count int `default:"1" min:"0" doc:"how many hosts the group has"`
}

const (
	countKey  = "count"
	groupsKey = "groups"
	rulesKey  = "rules"
	engineKey = "engine"
	statsKey  = "statistics"
)

var headerKeys = []string{"version", "name", "duration", "seed", "ned", "network", groupsKey, rulesKey, statsKey}

// native is a stack of native scenario files.
type native struct {
	layers *layers
	name   string
}

func newNative() *native { return &native{layers: newLayers()} }

func (n *native) add(file ned.File) error {
	text, err := file.ReadText(ned.MaxSourceSize)
	if err != nil {
		return err
	}
	top, err := parseYAML(text, file.Origin(0))
	if err != nil {
		return err
	}
	if top == nil || top.Shape != ned.Mapping {
		return file.Origin(0).Errorf("expected lines of the form key: value")
	}
	top.Origin.Line = 0
	n.name = cmp.Or(n.name, strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path)))
	return n.layers.add(top)
}

var keySteps = strings.NewReplacer("[", ".", "]", "")

func (n *native) set(key, value string) error {
	origin := ned.Origin{File: setFlag, Key: key}
	setting, err := parseYAML(value, origin)
	if err != nil {
		return err
	}
	if setting == nil {
		return origin.Errorf("has no value; write null to remove the key")
	}
	steps := strings.Split(keySteps.Replace(key), ".")
	if strings.Contains(key, "*") {
		steps = []string{rulesKey, key}
	}
	for _, step := range slices.Backward(steps) {
		if step == "" || len(steps) > maxNesting || strings.Contains(step, delimiter) {
			return origin.Errorf("expected a key such as groups.cars.nic[0].range")
		}
		outer := mapping(origin)
		outer.Put(step, setting)
		setting = outer
	}
	return n.layers.add(setting)
}

func (n *native) review() ([]error, error) { return nil, nil }

func (n *native) lower(_ *ned.Catalog, v Vocabulary, choice Choice) (*Scenario, error) {
	top, err := n.layers.merged()
	if err != nil {
		return nil, err
	}
	if version, _, err := ned.Decode[struct {
		Version int `default:"1"`
	}](top); err == nil && version.Version > Version {
		return nil, top.Get("version").Origin.Errorf("this passerby reads versions up to %d; get a newer one", Version)
	}
	header, values, err := ned.Decode[Header](top)
	if err != nil {
		return nil, err
	}
	s := &Scenario{Name: cmp.Or(header.Name, n.name), Duration: header.Duration, Header: values, Statistics: top.Get(statsKey)}
	s.Design = ned.Design{
		Files: header.NED, Seed: header.Seed, Settings: without(top, headerKeys...), Reserved: headerKeys,
		Network: cmp.Or(top.Get("network"), single(v.Network, top.Origin)),
	}
	chooseEngine(s.Design.Settings, v, choice.Engine)
	if s.Design.Groups, err = groupsOf(top.Get(groupsKey), v); err != nil {
		return nil, err
	}
	s.Design.Rules, err = n.rulesOf(top.Get(rulesKey))
	return s, err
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
			Name: g.Name, Type: v.Host, Settings: without(g, countKey),
			Count: header.Count, CountOrigin: cmp.Or(g.Get(countKey), g).Origin,
		})
	}
	return groups, nil
}

func (n *native) rulesOf(all *ned.Setting) (rules []*ned.Rule, err error) {
	if all == nil {
		return nil, nil
	}
	if all.Shape != ned.Mapping {
		return nil, all.Origin.Errorf(`expected a mapping from patterns to values, such as "**.nic[*].range": 20m`)
	}
	for _, rule := range n.layers.newestFirst(rulesKey, all) {
		pattern, err := ned.ParsePattern(rule.Name)
		if err != nil {
			return nil, rule.Origin.Errorf("%w", err)
		}
		rules = append(rules, &ned.Rule{Pattern: pattern, Value: rule})
	}
	return rules, nil
}
