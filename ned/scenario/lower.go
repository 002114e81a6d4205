package scenario

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/passerby-sim/passerby/ned"
)

// lowering turns the ONE's settings for one run into the standard network.
type lowering struct {
	reader
	catalog         *ned.Catalog
	vocabulary      Vocabulary
	reproducesTicks bool
	// managers has one connection manager for each interface name.
	managers *ned.Setting
	managed  map[string]bool
}

var scenarioSpace = namespaces{own: []string{"Scenario"}}

func (s *settings) lower(c *ned.Catalog, v Vocabulary, choice Choice) (*Scenario, error) {
	l := &lowering{reader: reader{settings: s, run: choice.Run}, catalog: c, vocabulary: v, managed: map[string]bool{}}
	here := l.lastFile()
	engine := cmp.Or(l.find("Scenario."+engineKey), single(Ticks, here))
	if choice.Engine != "" {
		engine = single(choice.Engine, ned.Origin{File: engineFlag})
	}
	engine.Text = v.engineType(engine.Text)
	l.reproducesTicks = engine.Text == v.TickEngine && !choice.Unrounded
	l.managers = &ned.Setting{Shape: ned.List, Origin: here}

	scenario := l.header()
	network := l.standard(v.Network, here, scenarioSpace)
	l.standard(v.TickEngine, here, scenarioSpace) // its keys are no slips under another engine
	network.Put(engineKey, l.module(engine, scenarioSpace))
	for i := range l.count(l.need("Scenario.nrofHostGroups"), maxNumberedKeys) {
		if !l.givesUp() {
			scenario.Design.Groups = append(scenario.Design.Groups, l.group("Group"+strconv.Itoa(i+1)))
		}
	}
	network.Put("connectionManagers", l.managers)
	network.Put("traffic", l.traffic())
	network.Put("reports", l.reports())
	scenario.Design.Network, scenario.Design.Settings = single(v.Network, here), network
	return scenario, l.faults.Err()
}

func (l *lowering) header() *Scenario {
	params, _ := ned.ParamsOf(reflect.TypeFor[Header]()) // Decode reports a faulty declaration
	header, values, err := ned.Decode[Header](l.fill(mapping(l.lastFile()), "Scenario", params, scenarioSpace))
	if err != nil && l.faults.Err() == nil { // otherwise it would repeat one
		l.fail(l.lastFile(), "%w", err)
	}
	return &Scenario{Name: header.Name, Duration: header.Duration, Header: values, Design: ned.Design{Seed: header.Seed}}
}

// standard reads the parameters of a type that no slot has to choose.
func (l *lowering) standard(typeName string, origin ned.Origin, in namespaces) *ned.Setting {
	module := mapping(origin)
	if t := l.catalog.Type(typeName); t != nil {
		l.fill(module, typeName, t.Params, in)
	}
	return module
}

// module fills a slot with the class that a key names. An unknown class is left
// for planning, which knows what would fit.
func (l *lowering) module(class *ned.Setting, in namespaces) *ned.Setting {
	module := l.standard(class.Text, class.Origin, in)
	module.Put(ned.TypeKey, single(class.Text, class.Origin))
	return module
}

// numbered reads a list of modules, such as those counted by Events.nrof.
func (l *lowering) numbered(count *ned.Setting, each func(number string) *ned.Setting) *ned.Setting {
	list := &ned.Setting{Shape: ned.List, Origin: count.Origin}
	for i := range l.count(count, maxNumberedKeys) {
		if l.givesUp() {
			break
		}
		if item := each(strconv.Itoa(i + 1)); item != nil {
			list.Items = append(list.Items, item)
		}
	}
	return list
}

func (l *lowering) group(name string) *ned.Group {
	spaces := []string{name, "Group"}
	in := namespaces{own: spaces}
	need := func(key string) *ned.Setting { return l.need(keysIn(spaces, key)...) }

	count := need("nrofHosts")
	host := l.standard(l.vocabulary.Host, ned.Origin{File: count.Origin.File, Key: name}, in)
	host.Put("mobility", l.module(need("movementModel"), in))
	host.Put("router", l.module(need("router"), in))
	if energy := l.find(keysIn(spaces, "initialEnergy")...); energy != nil {
		host.Put("battery", l.module(single(l.vocabulary.Battery, energy.Origin), in))
	}
	if policy := l.find(keysIn(spaces, "mtaPolicy")...); policy != nil {
		host.Put("transferPolicy", l.module(single(l.vocabulary.TransferPolicy, policy.Origin), namespaces{own: []string{policy.Text}}))
	}
	host.Put("nic", l.numbered(need("nrofInterfaces"), func(n string) *ned.Setting {
		return l.nic(need("interface"+n), spaces)
	}))
	if apps := l.find(keysIn(spaces, "nrofApplications")...); apps != nil {
		host.Put("app", l.numbered(apps, func(n string) *ned.Setting {
			app := need("application" + n).Text
			return l.module(l.need(app+".type"), namespaces{own: []string{app}, second: spaces})
		}))
	}
	return &ned.Group{Name: name, Type: l.vocabulary.Host, Settings: host, Count: l.count(count, ned.MaxModules), CountOrigin: count.Origin}
}

func (l *lowering) nic(name *ned.Setting, group []string) *ned.Setting {
	in := namespaces{own: []string{name.Text}, second: group}
	nic := mapping(name.Origin)
	nic.Put("phy", l.module(l.need(name.Text+".type"), in))
	access := l.standard(l.vocabulary.ChannelAccess, name.Origin, namespaces{own: keysIn(group, "net"), second: in.own})
	access.Put("connectionManagerName", single(name.Text, name.Origin))
	nic.Put("channelAccess", access)

	if !l.managed[name.Text] {
		l.managed[name.Text] = true
		manager := l.module(cmp.Or(l.find(name.Text+".connectionManager"), single(l.vocabulary.Grid, name.Origin)), in)
		if simulated := l.need("Scenario.simulateConnections"); !l.boolean(simulated) {
			manager = l.module(single(l.vocabulary.Trace, simulated.Origin), in)
		}
		manager.Put("name", single(name.Text, name.Origin))
		l.managers.Items = append(l.managers.Items, manager)
	}
	return nic
}

func (l *lowering) traffic() *ned.Setting {
	return l.numbered(l.need("Events.nrof"), func(n string) *ned.Setting {
		space := "Events" + n
		class := l.find(space + ".class")
		if file := l.findAs(true, []string{space + ".filePath"}); file != nil {
			l.find(space + ".nrofPreload") // files are streamed, so it has no use
			class = single(l.vocabulary.EventFile, file.Origin)
		}
		if class == nil {
			l.warn(l.need("Events.nrof").Origin, "counts %s, which has neither a class nor a filePath", space)
			return nil
		}
		return l.module(class, namespaces{own: []string{space}})
	})
}

func (l *lowering) reports() *ned.Setting {
	listed := map[string]bool{}
	return l.numbered(l.need("Report.nrofReports"), func(n string) *ned.Setting {
		class := l.need("Report.report" + n)
		if listed[class.Text] {
			return nil // it would write the same file twice
		}
		listed[class.Text] = true
		return l.module(class, namespaces{own: []string{class.Text, "Report"}})
	})
}
