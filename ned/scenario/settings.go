package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/knadh/koanf/providers/confmap"
	"github.com/knadh/koanf/v2"

	"github.com/passerby-sim/passerby/ned"
)

// DefaultSettings is the file, in the working folder, that the ONE reads first.
const DefaultSettings = "default_settings.txt"

// entry is a key's value in the ONE's settings. Its fields are exported because
// koanf copies by reflection.
type entry struct {
	Text string
	// Path is Text with backslashes read as separators.
	Path string
	// Unreadable says why there is no Text.
	Unreadable  string
	Layer, Line int
}

// settings is a stack of the ONE's settings files.
type settings struct {
	entries *koanf.Koanf
	layers  []string // their names
	fs      fs.FS
	// defaults is the layer of DefaultSettings, or -1.
	defaults int
	asked    map[string]bool
	warnings []error
	warned   map[string]bool
}

func newSettings(first ned.File) (*settings, error) {
	s := &settings{entries: koanf.New(delimiter), fs: first.FS, defaults: -1, asked: map[string]bool{}, warned: map[string]bool{}}
	if filepath.Clean(first.Path) == DefaultSettings {
		s.defaults = 0
		return s, nil
	}
	err := s.add(ned.File{Path: DefaultSettings, FS: first.FS})
	if err == nil {
		s.defaults = 0
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, ned.Origin{}.Errorf("%w", err)
	}
	return s, nil
}

func (s *settings) add(file ned.File) error {
	entries, err := parseSettings(file, len(s.layers))
	if err != nil {
		return err
	}
	return s.load(file.Path, entries)
}

// parseSettings gives koanf a map from each key to its entry.
func parseSettings(file ned.File, layer int) (map[string]any, error) {
	text, err := file.ReadText(ned.MaxSourceSize)
	if err != nil {
		return nil, err
	}
	entries := map[string]any{}
	for number, line := range logicalLines(text) {
		e := entry{Layer: layer, Line: number}
		key, text, err := parseEntry(line)
		if e.Text, e.Path = text, text; strings.Contains(line, `\`) {
			pathKey, path, pathErr := parseEntry(withSlashes(line))
			if e.Path = path; err != nil && pathErr == nil {
				key, e.Unreadable, err = pathKey, `\u must be followed by four hexadecimal digits`, nil
			}
		}
		if err != nil || strings.Contains(key, delimiter) {
			return nil, file.Origin(number).Errorf("expected a line of the form key = value")
		}
		if key != "" {
			entries[key] = e
		}
	}
	return entries, nil
}

func (*settings) withVariant(string) (format, error) {
	return nil, ned.Origin{File: variantFlag}.Errorf("only native scenarios have variants; -b selects runs of the ONE's settings")
}

func (s *settings) set(key, value string) error {
	return s.load(setFlag, map[string]any{key: entry{Text: value, Path: value, Layer: len(s.layers)}})
}

func (s *settings) load(name string, entries map[string]any) error {
	s.layers = append(s.layers, name)
	return s.entries.Load(confmap.Provider(entries, ""), nil)
}

func (s *settings) entry(key string) (e entry, found bool) {
	e, found = s.entries.Get(key).(entry)
	return e, found
}

// origin leaves Dir empty: the ONE's paths start from the working folder.
func (s *settings) origin(key string, e entry) ned.Origin {
	return ned.Origin{File: s.layers[e.Layer], Line: e.Line, Key: key, FS: s.fs}
}

// lastFile is where a missing key would best be added.
func (s *settings) lastFile() ned.Origin {
	files := slices.DeleteFunc(slices.Clone(s.layers), func(name string) bool { return name == setFlag })
	return ned.Origin{File: files[len(files)-1]}
}

func (s *settings) warn(origin ned.Origin, format string, args ...any) {
	if warning := origin.Errorf(format, args...); !s.warned[warning.Error()] {
		s.warned[warning.Error()] = true
		s.warnings = append(s.warnings, warning)
	}
}

// maxSuggestions keeps a file of nothing but unknown keys quick to review.
const maxSuggestions = 200

func (s *settings) review() ([]error, error) {
	asked := slices.Collect(maps.Keys(s.asked))
	byLowerCase := map[string]string{}
	for _, key := range asked {
		byLowerCase[strings.ToLower(key)] = key
	}
	var unread []ned.Origin
	layerOf := map[string]int{}
	for _, key := range s.entries.Keys() {
		if e, _ := s.entry(key); !s.asked[key] && !strings.HasPrefix(key, "GUI.") {
			unread, layerOf[key] = append(unread, s.origin(key, e)), e.Layer
		}
	}
	slices.SortStableFunc(unread, func(a, b ned.Origin) int {
		return cmp.Or(cmp.Compare(layerOf[a.Key], layerOf[b.Key]), cmp.Compare(a.Line, b.Line))
	})
	warnings := slices.Clone(s.warnings)
	var spareDefaults []string
	var faults ned.Faults
	for _, origin := range unread {
		switch meant := byLowerCase[strings.ToLower(origin.Key)]; {
		case meant != "":
			faults.Add(origin.Errorf("differs from %s only in letter case, so the ONE ignores it; "+
				"write %[1]s to make it count, or delete the line to get the ONE's result", meant))
		case layerOf[origin.Key] == s.defaults && origin.File != s.lastFile().File:
			spareDefaults = append(spareDefaults, origin.Key)
		case len(warnings) < maxSuggestions:
			warnings = append(warnings, origin.Errorf("nothing reads this key%s", suggestKey(origin.Key, asked)))
		default:
			warnings = append(warnings, origin.Errorf("nothing reads this key"))
		}
	}
	// Every scenario leaves some defaults unused; one line is enough for them.
	if spareDefaults != nil {
		warnings = append(warnings, fmt.Errorf("%s: nothing reads %s", DefaultSettings, strings.Join(spareDefaults, ", ")))
	}
	return warnings, faults.Err()
}

// suggestKey looks for a slip in the namespace or in the name, not in both.
func suggestKey(key string, known []string) string {
	space, name, _ := strings.Cut(key, ".")
	var names, spaces []string
	for _, each := range known {
		switch eachSpace, eachName, _ := strings.Cut(each, "."); {
		case eachSpace == space:
			names = append(names, eachName)
		case eachName == name && !strings.HasPrefix(space, strings.TrimRight(eachSpace, "0123456789")):
			spaces = append(spaces, eachSpace)
		}
	}
	if near := ned.Nearest(name, names); near != "" {
		return "; did you mean " + space + "." + near + "?"
	}
	if near := ned.Nearest(space, spaces); near != "" {
		return "; did you mean " + near + "." + name + "?"
	}
	return ""
}
