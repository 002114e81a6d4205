package replay

import (
	"errors"
	"math"
	"testing"
	"testing/fstest"

	"github.com/passerby-sim/passerby/ned"
)

// FuzzReaders checks that any text gives finite fixes in order of time and sound
// windows, or an error with its file.
func FuzzReaders(f *testing.F) {
	f.Add("0 9 0 9 0 9\n0 a 1 2\r\n1,\"a\",3,4 # moved\n1;b;0;0", "")
	f.Add("title\n1 0 9 0 9 0 9\n0 1,1,1 2,5,5\n1 3,0,0", "0 1 5\n0 0 2\n1 7 7")
	f.Fuzz(func(t *testing.T, text, windows string) {
		files := fstest.MapFS{"trace": {Data: []byte(text)}, "active": {Data: []byte(windows)}}
		sound := func(err error) bool {
			if _, located := errors.AsType[*ned.Error](err); err != nil && !located {
				t.Fatalf("the error names no file: %v", err)
			}
			return err == nil
		}
		if s, err := readSamples(ned.File{Path: "trace", FS: files}); sound(err) {
			checkTrips(t, s.tracks)
		}
		p, err := readPaths(ned.File{Path: "trace", FS: files})
		if !sound(err) {
			return
		}
		active, err := p.readActivity(ned.File{Path: "active", FS: files})
		for address, trips := range p.trips {
			checkTrips(t, trips)
			if schedule := active.schedule(address); sound(err) && schedule.Check() != nil {
				t.Fatalf("address %d has the windows %v", address, schedule.ActiveTimes)
			}
		}
	})
}

func checkTrips(t *testing.T, trips [][]fix) {
	t.Helper()
	for _, trip := range trips {
		for i, f := range trip {
			if !(math.Abs(f.time)+f.position().Length() < math.Inf(1)) || i > 0 && f.time < trip[i-1].time {
				t.Fatalf("got the trip %v", trip)
			}
		}
	}
}
