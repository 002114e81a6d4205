package tidy_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/parquet-go/parquet-go"
	"pgregory.net/rapid"

	"github.com/passerby-sim/passerby/cmd/simtest"
	"github.com/passerby-sim/passerby/modules/results/tidy"
)

func encode[R any](t rapid.TB, format tidy.Format, batches ...[]R) []byte {
	var file bytes.Buffer
	encoder := tidy.NewEncoder[R](format, &file)
	for _, rows := range batches {
		if _, err := encoder.Write(rows); err != nil {
			t.Fatal(err)
		}
	}
	if err := encoder.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestCSVKeepsTextAsText(t *testing.T) {
	got := encode(t, tidy.CSV, []tidy.ScalarRow{
		{"net", "=1+1", -2.5, "@x"}, {"net", " +1", math.NaN(), "-"}, {"net", `a,"b"`, math.Inf(1), "m/s"}, {"net", "big", 2e7, ""},
	})
	want := `module,name,value,unit
net,'=1+1,-2.5,'@x
net,' +1,,'-
net,"a,""b""",Inf,m/s
net,big,20000000,
`
	if string(got) != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestBothFormatsReadBackExactly(t *testing.T) {
	sample := rapid.Custom(func(t *rapid.T) tidy.SampleRow {
		return tidy.SampleRow{Module: rapid.StringMatching(`[a-c][,"é\n]?`).Draw(t, "module"), Name: "x", Value: rapid.Float64().Draw(t, "value")}
	})
	simtest.Check(t, func(t *rapid.T) {
		batches := rapid.SliceOfN(rapid.SliceOfN(sample, 0, 20), 0, 3).Draw(t, "batches")
		want := slices.Concat(batches...)
		file := encode(t, tidy.Parquet, batches...)
		if got, err := parquet.Read[tidy.SampleRow](bytes.NewReader(file), int64(len(file))); err != nil || !slices.Equal(got, want) {
			t.Fatalf("Parquet gave %v, %v", got, err)
		}
		lines, err := csv.NewReader(bytes.NewReader(encode(t, tidy.CSV, batches...))).ReadAll()
		if err != nil || len(lines) != len(want)+1 {
			t.Fatalf("CSV gave %q, %v", lines, err)
		}
		for i, cells := range lines[1:] {
			if value, _ := strconv.ParseFloat(cells[3], 64); cells[0] != want[i].Module || value != want[i].Value {
				t.Fatalf("CSV gave %q for %v", cells, want[i])
			}
		}
	})
}
