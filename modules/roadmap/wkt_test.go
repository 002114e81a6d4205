package roadmap_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/passerby-sim/passerby/modules/geo"
	"github.com/passerby-sim/passerby/modules/roadmap"
	"github.com/passerby-sim/passerby/ned"
)

func file(name, text string) ned.File {
	return ned.File{Path: name, FS: fstest.MapFS{name: {Data: []byte(text)}}}
}

func read(texts ...string) (*roadmap.Map, error) {
	var files []ned.File
	for i, text := range texts {
		files = append(files, file(fmt.Sprintf("map%d.wkt", i+1), text))
	}
	return roadmap.Read(files)
}

func mustRead(t *testing.T) func(*roadmap.Map, error) *roadmap.Map {
	return func(m *roadmap.Map, err error) *roadmap.Map {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
}

const tee = "LINESTRING (100 20, 150.5 20, 200 20)\nLINESTRING (150.5 20, 150.5 -10)\n"

func TestAMapIsFlippedAndShiftedToTheOrigin(t *testing.T) {
	m := mustRead(t)(read(tee))
	stops, err := m.ReadPlaces(file("stops.wkt", "POINT (100 20) MULTIPOINT ((150.5 -10))"), roadmap.AllLayers)
	if err != nil {
		t.Fatal(err)
	}
	got := roadmap.NewFinder(m, roadmap.AllLayers).AppendPath(nil, stops[0], stops[1])
	if want := []geo.Vec{{}, {X: 50.5}, {X: 50.5, Y: 30}}; !slices.Equal(got, want) || m.Size != (geo.Vec{X: 100, Y: 30}) {
		t.Errorf("got the path %v on a map of %v, want %v", got, m.Size, want)
	}
}

var exports = map[string]string{
	"letter case":    "linestring(100 20,150.5 20,200 20)\nLineString(150.5 20,150.5 -10)",
	"z and m":        "LINESTRING Z (100 20 3, 150.5 20 4, 200 20 5)\nLINESTRINGZM (150.5 20 9 1, 150.5 -10 0 2)",
	"empty":          "LINESTRING EMPTY\nMULTILINESTRING Z EMPTY\n" + tee + "MULTILINESTRING (EMPTY)",
	"exponents":      "LINESTRING (1e2 2.0E+1, 1.505E2 +20, 200. 20.000)\nLINESTRING (1505e-1 20, 150.5 -1e1)",
	"multi, wrapped": "MULTILINESTRING ((100 20,\n\t150.5 20, 200\n20),\n\n(150.5 20, 150.5 -10))",
	"csv":            "WKT,name,point\n\"LINESTRING (100 20,150.5 20,200 20)\",\"High Street (east)\",1\n\"LINESTRING (150.5 20,150.5 -10)\",,2\n",
	"ewkt":           strings.ReplaceAll(tee, "LINE", "SRID=3067;LINE"),
	"other shapes":   "POINT (7 7)\nPOLYGON ((0 0, 1 0, 0 1, 0 0))\n# LINESTRING (1 1, 2 2)\n" + tee,
	"bom and crlf":   "\ufeff" + strings.ReplaceAll(tee, "\n", "\r\n"),
	"repeated":       tee + "LINESTRING (200 20, 200 20, 150.5 20)",
}

func TestExportsOfGISProgramsGiveTheSameMap(t *testing.T) {
	want := mustRead(t)(read(tee))
	for name, text := range exports {
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
}

func wantError(t *testing.T, err error, place, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), place) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want %s and %q", err, place, cause)
	}
}

func TestFaultsOfAMapNameFileAndLine(t *testing.T) {
	for text, cause := range map[string]string{
		"LINESTRING (200 20, 300":               "cut short",
		"LINESTRING (200 20, 300 20":            "cut short",
		"LINESTRING (200,5 20,5)":               "expected a coordinate",
		"LINESTRING (200 20, NaN 3)":            "expected a coordinate",
		"LINESTRING 200 20, 300 20":             "expected (",
		"LINESTRNG (200 20, 300 20)":            "did you mean LINESTRING",
		"LINESTRING (200.1 20, 300 20)":         "not connected: (200.1 20)",
		"LINESTRING " + strings.Repeat("(", 99): "nest",
	} {
		_, err := read(tee, "\r\n\r\n"+text)
		wantError(t, err, "map2.wkt:3", cause)
	}
}

func TestStopsAndPlacesMustBeNodes(t *testing.T) {
	m := mustRead(t)(read(tee, "LINESTRING (200 20, 300 20)"))
	_, err := m.ReadRoutes(file("bus.wkt", tee+"LINESTRING (100 20, 120 20)"))
	wantError(t, err, "bus.wkt:3", "(120 20) is no point of the map")
	_, err = m.ReadRoutes(file("bus.wkt", "LINESTRING (100 20)"))
	wantError(t, err, "bus.wkt:1", "two stops")
	_, err = m.ReadPlaces(file("poi.wkt", "POINT (200 20)\nPOINT (300 20)"), roadmap.Layer(0))
	wantError(t, err, "poi.wkt:2", "okMaps")
	_, err = m.ReadPlaces(file("poi.wkt", tee), roadmap.AllLayers)
	wantError(t, err, "poi.wkt", "no POINT")
}

// FuzzRead checks that any text gives a connected map, or an error with its line.
func FuzzRead(f *testing.F) {
	for _, text := range exports {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(text)
		if err != nil {
			if fault, located := errors.AsType[*ned.Error](err); (!located || fault.Origin.Line == 0) && !strings.Contains(err.Error(), "no LINESTRING") {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		finder := roadmap.NewFinder(m, roadmap.AllLayers)
		for node := range roadmap.Node(m.Len()) {
			if path := finder.AppendPath(nil, 0, node); len(path) == 0 || path[len(path)-1] != m.Position(node) {
				t.Fatalf("the path to %s is %v", m.Describe(node), path)
			}
		}
	})
}
