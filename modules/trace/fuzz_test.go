package trace

import (
	"errors"
	"io"
	"math"
	"testing"
	"testing/fstest"

	"github.com/passerby-sim/passerby/ned"
)

// FuzzReader checks that any text gives sound events, or an error with its line.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		"1 CONN 0 1 up\n2.5 CONN p1 p0 down radio\n", "title\r\ntime,what\r\n1e3,C,M1,0,1,2.5k,\"10\"\r\n", "\ufeff# no events\r", "-1 C A 0 1 1,000 # x",
		"1 S M p0 p1\n2 DE M 0 1\n2 A M 0 1\n3,DR,*,0\n4 r M 1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := openReader(ned.File{Path: "events", FS: fstest.MapFS{"events": {Data: []byte(text)}}})
		for line := 0; err == nil; {
			var e event
			if e, err = r.next(); err != nil {
				break
			}
			if e.line <= line || !(e.time >= 0) || math.IsInf(e.time, 0) || min(e.from, e.to) < 0 || min(e.size, e.responseSize) < 0 {
				t.Fatalf("after line %d, got %+v", line, e)
			}
			line = e.line
		}
		if fault, located := errors.AsType[*ned.Error](err); !errors.Is(err, io.EOF) && (!located || fault.Origin.Line == 0) {
			t.Fatalf("the error names no line: %v", err)
		}
	})
}
