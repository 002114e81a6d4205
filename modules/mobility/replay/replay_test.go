package replay_test

import (
	"archive/zip"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/cmd/simtest"
)

const (
	samples = "100 160 10 90 0 50\n100 a 10 0\n100 b 50 50\n110 a 30 0\n120 a 30 0\n130 a 30 0\n130 b 80 50\n140 a 30 40\n140 c 15 5\n"
	paths   = "2 100 160 10 90 0 50\n0 100,10,0 110,30,0 130,30,0 140,30,40\n1 105,50,50 125,70,50\n1 145,20,20\n2 100,15,5 150,65,5\n"
	active  = "0 100 160\n1 120 160\n1 100 130\n"

	bySamples = "type: ExternalMovement, file: trace.txt"
	byPaths   = "type: ExternalPathMovement, traceFile: trace.txt"
)

func try(t *testing.T, mobility string, files ...simtest.Option) (*simtest.Record, error) {
	return simtest.Try(t, "duration: 60s\ngroups:\n  h: {count: 3, nic: [], mobility: {"+mobility+"}}", files...)
}

// tracks lists each host's positions at 5, 15, ... 45 s.
func tracks(t *testing.T, mobility string, files ...simtest.Option) (lines []string) {
	t.Helper()
	run, err := try(t, mobility, files...)
	if err != nil {
		t.Fatal(err)
	}
	for _, track := range run.Tracks {
		var places []string
		for at := 5.0; at < 50; at += 10 {
			places = append(places, fmt.Sprintf("%.0f,%.0f", track.PositionAt(at).X, track.PositionAt(at).Y))
		}
		lines = append(lines, strings.Join(places, " "))
	}
	return lines
}

func trace(text string) simtest.Option { return simtest.File("trace.txt", text) }

func TestHostsAreAtTheirSamplesOnTime(t *testing.T) {
	simtest.SameLines(t, tracks(t, bySamples, trace(samples)),
		"10,0 20,0 20,0 20,20 20,40", "45,50 55,50 65,50 70,50 70,50", "5,5 5,5 5,5 5,5 5,5")
}

func TestPathsHavePausesJumpsAndInactiveHosts(t *testing.T) {
	simtest.SameLines(t, tracks(t, byPaths+", activeFile: active.txt", trace(paths), simtest.File("active.txt", active)),
		"10,0 20,0 20,0 20,20 20,40", "40,50 50,50 60,50 60,50 10,20", "5,5 5,5 5,5 5,5 5,5")
}

func zipped(t *testing.T, name, text string) simtest.Option {
	t.Helper()
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for _, entry := range [][2]string{{"data/"}, {"data/.DS_Store", "junk"}, {"data/trace.txt", text}} {
		file, err := w.Create(entry[0])
		if err == nil {
			_, err = file.Write([]byte(entry[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return simtest.File(name, archive.String())
}

func TestZippedFilesGiveTheSameTracks(t *testing.T) {
	simtest.SameLines(t, tracks(t, "type: ExternalPathMovement, traceFile: p.zip, activeFile: a.ZIP", zipped(t, "p.zip", paths), zipped(t, "a.ZIP", active)),
		tracks(t, byPaths+", activeFile: active.txt", trace(paths), simtest.File("active.txt", active))...)
	if _, err := try(t, "type: ExternalMovement, file: s.zip", simtest.File("s.zip", samples)); err == nil || !strings.Contains(err.Error(), "s.zip: zip: not a valid") {
		t.Errorf("text named .zip gives the error %v", err)
	}
}

func TestSamplesAsPeopleSaveThem(t *testing.T) {
	want := tracks(t, bySamples, trace(samples))
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(samples, "\n", "\r\n"),
		strings.ReplaceAll(samples, "\n", " # noted\r\r"),
		"Walk of 3 people\n" + strings.Replace(strings.ReplaceAll(samples, " ", ","), "\n", "\ntime,id,x,y\n", 1),
		strings.NewReplacer(" ", `";"`, "\n", "\"\n\"").Replace(samples),
		strings.NewReplacer(" a ", `,"a",`, " ", ",").Replace(samples),
		strings.ReplaceAll(samples, " ", ",\t") + "140 c 15 5",
	} {
		simtest.SameLines(t, tracks(t, bySamples, trace(text)), want...)
	}
}

func TestFaultsNameFileAndLine(t *testing.T) {
	for _, c := range []struct{ mobility, text, want string }{
		{bySamples, "", "trace.txt: holds no data"},
		{bySamples, "0 a 1 1\n", "trace.txt:1: expected the bounds"},
		{bySamples, samples + "150 a 3", "trace.txt:10: expected TIME ID X Y"},
		{bySamples, samples + "150 a 3,5 4,5", `trace.txt:10: expected a number such as 12.5, got "3,5"`},
		{bySamples, samples + "150 a NaN 4", "trace.txt:10: expected a number"},
		{bySamples, samples + "135 a 3 4", "trace.txt:10: the time is no later than 140"},
		{bySamples, samples + "140 a 3 4", "trace.txt:10: this ID already has another position"},
		{byPaths, paths + "3 150,1,1", "trace.txt:6: expected an address from 0 to 2"},
		{byPaths, paths + "2 150,1,1 160,1", "trace.txt:6: expected TIME,X,Y"},
		{byPaths, paths + "2 150,1,1 140,1,1", "trace.txt:6: the time goes back"},
		{byPaths, paths + "1 130,1,1", "trace.txt:6: this path starts before"},
		{byPaths, "1 0 9 0 9 0 9\n0 1,1,1", "trace.txt ends at address 1"},
	} {
		if _, err := try(t, c.mobility, trace(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got the error %v, want %q", err, c.want)
		}
	}
}

// FuzzTraces checks that any text gives finite tracks, or an error that names its file.
func FuzzTraces(f *testing.F) {
	f.Add(samples, "")
	f.Add(paths, active)
	f.Add("2 0 9 0 9 0 9\n0 1,1,1 1,5,5 1,5,5 2,0,0", "0 1.5 1.7")
	f.Fuzz(func(t *testing.T, text, windows string) {
		for _, mobility := range []string{bySamples, bySamples + ", piecemeal: true", byPaths + ", activeFile: active.txt"} {
			run, err := try(t, mobility, trace(text), simtest.File("active.txt", windows))
			if err != nil {
				if !strings.Contains(err.Error(), ".txt") {
					t.Fatalf("the error names no file: %v", err)
				}
				continue
			}
			for _, track := range run.Tracks {
				if end := track.PositionAt(60); math.IsNaN(end.Length()) || math.IsInf(end.Length(), 0) {
					t.Fatalf("%s ends at %v", mobility, end)
				}
			}
		}
	})
}
