package ned_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/passerby-sim/passerby/ned"
)

func TestDescribeReadsNEDAndItsComments(t *testing.T) {
	types, err := catalog().Describe()
	if err != nil {
		t.Fatal(err)
	}
	mast := types[slices.IndexFunc(types, func(d *ned.Description) bool { return d.Name == "Mast" })]
	got := []string{mast.Doc, fmt.Sprint(mast.Gates), fmt.Sprint(mast.Submodules)}
	for _, p := range mast.Params {
		got = append(got, fmt.Sprintf("%s: %s = %s, %s", p.Name, p.TypeName(), p.Default, p.Help()))
	}
	sameLines(t, got, "Holds a radio of fixed power.; [input in output out]; [{radio false  Radio} {guests true INode Node}]; "+
		"height: double in m = 1km / 50, above the ground")
}
