package scenario

import (
	"cmp"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/passerby-sim/passerby/ned"
)

// Limits on a native file, counted with its aliases expanded.
const (
	maxNesting = 100
	maxValues  = 1_000_000
)

const (
	notUTF8 = "is not valid UTF-8; save the file as UTF-8"
	noValue = "has no value; give it one, or write null to remove the key"
)

// parseNative reads one YAML or TOML file into a mapping.
func parseNative(file ned.File) (*ned.Setting, error) {
	text, err := file.ReadText(ned.MaxSourceSize)
	if err != nil {
		return nil, err
	}
	parse := parseYAML
	if strings.EqualFold(filepath.Ext(file.Path), ".toml") {
		parse = parseTOML
	}
	top, err := parse(text, file.Origin(0))
	if err != nil {
		return nil, err
	}
	if top == nil || top.Shape != ned.Mapping {
		return nil, file.Origin(0).Errorf("expected lines of the form key: value")
	}
	top.Origin.Line = 0
	if format, _, err := ned.Decode[struct {
		Version int `default:"1"`
	}](top); err == nil && format.Version > Version {
		return nil, top.Get("version").Origin.Errorf("this passerby reads versions up to %d; get a newer one", Version)
	}
	return top, checkEncoding(top)
}

func checkSize(at ned.Origin, values, depth int) error {
	if at.Key = ""; values > maxValues || depth > maxNesting {
		return at.Errorf("more than %d values, or nested more than %d deep", maxValues, maxNesting)
	}
	return nil
}

// checkEncoding refuses bytes that were not UTF-8, except in comments.
func checkEncoding(s *ned.Setting) (err error) {
	if strings.ContainsRune(s.Name+s.Text, utf8.RuneError) {
		return s.Origin.Errorf(notUTF8)
	}
	for _, item := range s.Items {
		err = cmp.Or(err, checkEncoding(item))
	}
	return err
}
