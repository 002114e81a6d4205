package cmd_test

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"
)

var update = flag.Bool("update", false, "rewrite the generated files in docs")

func TestGeneratedDocsAreFresh(t *testing.T) {
	for path, flag := range map[string]string{"../docs/types.md": "--markdown", "../docs/scenario.schema.json": "--schema"} {
		if generated := mustRun(t, "types", flag); *update {
			writeFile(t, path, generated)
		} else if generated != readFile(t, path) {
			t.Errorf("%s is stale; run: go test ./cmd -run TestGeneratedDocs -update", filepath.Base(path))
		}
	}
}

func TestTheSchemaTellsScenariosFromSlips(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(mustRun(t, "types", "--schema")), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir("testdata/one")
	for text, valid := range map[string]bool{
		readFile(t, "../../../configs/town.yaml"):                                       true,
		mustRun(t, "check", "--yaml", "bench/town-epidemic.txt"):                        true,
		"{engine: tick, variants: {a: {extends: b, groups: {car: null}}}}":              true,
		"{network: Mine, ned: mine.ned, queues: 3}":                                     true,
		"groups: {car: {mobility: {speed: 1mps}, router: {type: MyRouter, copies: 3}}}": true,
		"duraton: 1h":               false,
		"groups: {car: {cuont: 1}}": false,
		"groups: {car: {router: {type: EpidemicRouter, tll: 1h}}}":                               false,
		"reports: [{type: EventLogReport, precision: [1]}]":                                      false,
		"variants: {a: {groups: {car: {nic: [{phy: {type: SimpleBroadcastInterface, x: 1}}]}}}}": false,
	} {
		var document map[string]any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(document); (err == nil) != valid {
			t.Errorf("%s\ngot %v, want valid to be %v", text, err, valid)
		}
	}
}
