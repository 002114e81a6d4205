package scenario

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/passerby-sim/passerby/ned"
)

// schema is the part of JSON Schema, draft 7, that scenarios need.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Examples    []string           `json:"examples,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Names       *schema            `json:"propertyNames,omitempty"`
	Others      *schema            `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	If          *schema            `json:"if,omitempty"`
	Then        *schema            `json:"then,omitempty"`
	Else        *schema            `json:"else,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

// Schema is a JSON Schema of native scenarios, for editors. It knows the keys of
// every registered type. It allows what a file cannot be faulted for on its own:
// missing keys, null, and types that a NED file may declare.
func Schema(c *ned.Catalog, v Vocabulary) (string, error) {
	types, err := c.Describe()
	if err != nil {
		return "", err
	}
	definitions := map[string]*schema{}
	for _, t := range types {
		if t.IsInterface() {
			definitions[t.Name] = slotSchema(t.Name, types)
		} else {
			definitions[t.Name] = moduleSchema(t, types)
		}
	}
	const settingsName = "scenario-settings" // no type has a name like it
	settings := settingsSchema(definitions[v.Network], definitions[v.Host])
	definitions[settingsName] = settings
	variant := &schema{AllOf: []*schema{ref(settingsName)}, Properties: map[string]*schema{
		extendsKey: namesSchema("the variants that this one is laid over"),
	}}
	top := &schema{
		Dialect: "http://json-schema.org/draft-07/schema#", Title: "passerby scenario", Type: []string{"object"},
		AllOf: []*schema{ref(settingsName)},
		Properties: map[string]*schema{
			includeKey:  namesSchema("scenario files that this one is laid over"),
			variantsKey: {Description: "named changes, chosen with --variant", Others: variant},
		},
		// Another network has other keys.
		If:          &schema{AnyOf: []*schema{{Required: []string{"network"}}, {Required: []string{includeKey}}}},
		Else:        &schema{Names: &schema{Enum: append(slices.Sorted(maps.Keys(settings.Properties)), includeKey, variantsKey)}},
		Definitions: definitions,
	}
	text, err := json.MarshalIndent(top, "", "  ")
	return string(text) + "\n", err
}

func ref(name string) *schema { return &schema{Ref: "#/definitions/" + name} }

func namesSchema(doc string) *schema {
	return &schema{Description: doc, Type: []string{"string", "array", "null"}, Items: &schema{Type: []string{"string"}}}
}

// settingsSchema has the keys that a file and its variants have in common.
func settingsSchema(network, host *schema) *schema {
	group := &schema{Properties: paramSchemas[groupHeader](host.Properties)}
	group.If = &schema{Required: []string{ned.TypeKey}}
	group.Else = &schema{Names: &schema{Enum: slices.Sorted(maps.Keys(group.Properties))}}
	properties := paramSchemas[Header](network.Properties)
	delete(properties, ned.TypeKey) // the network is no slot
	properties[groupsKey] = &schema{Description: "groups of hosts, by name", Others: group}
	properties[rulesKey] = &schema{Description: `values by pattern, such as "**.nic[*].range"; the first match wins`, Type: []string{"object", "null"}}
	properties[statsKey] = &schema{Description: "what to record from signals"}
	properties[engineKey] = &schema{AllOf: []*schema{properties[engineKey]}, Examples: []string{Ticks, Events}}
	return &schema{Properties: properties}
}

// paramSchemas adds the parameters of a struct to a copy of some properties.
func paramSchemas[P any](others map[string]*schema) map[string]*schema {
	properties := maps.Clone(others)
	params, _ := ned.ParamsOf(reflect.TypeFor[P]()) // Decode reports a faulty declaration
	for _, p := range params {
		properties[p.Name] = paramSchema(p)
	}
	return properties
}

func moduleSchema(t *ned.Description, types []*ned.Description) *schema {
	s := &schema{Description: t.Doc, Properties: map[string]*schema{ned.TypeKey: {Type: []string{"string"}}}}
	for _, p := range t.Params {
		s.Properties[p.Name] = paramSchema(p)
	}
	for _, sub := range t.Submodules {
		part := ref(sub.Like)
		known := slices.IndexFunc(types, func(t *ned.Description) bool { return t.Name == sub.Type })
		if sub.Like == "" {
			part = exactly(types[known])
		} else if known >= 0 {
			// Other keys are allowed: a file beneath this one may choose another type.
			part = &schema{AllOf: []*schema{part}, If: &schema{Required: []string{ned.TypeKey}}, Else: ref(sub.Type)}
		}
		if sub.Vector {
			part = &schema{If: &schema{Type: []string{"array"}}, Then: &schema{Items: part}, Else: part}
		}
		s.Properties[sub.Name] = part
	}
	return s
}

// exactly allows a type's own keys and no others.
func exactly(t *ned.Description) *schema {
	keys := []string{ned.TypeKey}
	for _, p := range t.Params {
		keys = append(keys, p.Name)
	}
	for _, sub := range t.Submodules {
		keys = append(keys, sub.Name)
	}
	return &schema{AllOf: []*schema{ref(t.Name)}, Names: &schema{Enum: keys}}
}

// slotSchema takes a type's name, or a mapping that has the keys of its type.
func slotSchema(like string, types []*ned.Description) *schema {
	name := &schema{Type: []string{"string", "null"}}
	s := &schema{Type: []string{"string", "object", "null"}, Properties: map[string]*schema{ned.TypeKey: name}}
	for _, t := range types {
		if !t.IsInterface() && slices.Contains(t.Like, like) {
			name.Examples = append(name.Examples, t.Name)
			chosen := &schema{Required: []string{ned.TypeKey}, Properties: map[string]*schema{ned.TypeKey: {Enum: []string{t.Name}}}}
			s.AllOf = append(s.AllOf, &schema{If: chosen, Then: exactly(t)})
		}
	}
	s.Examples = name.Examples
	return s
}

// paramSchema allows text for every kind: any value may be an expression.
func paramSchema(p *ned.Param) *schema {
	s := &schema{Description: p.TypeName() + ": " + p.Help(), Type: []string{"string", "number", "null"}, Examples: p.Enum}
	if p.Kind == ned.BoolParam {
		s.Type = []string{"boolean", "string", "null"}
	}
	if p.List || p.Kind == ned.RangeParam {
		s.Type = append(s.Type, "array")
	}
	if s.Examples == nil && p.Default != "" {
		s.Examples = []string{p.Default}
	}
	return s
}
