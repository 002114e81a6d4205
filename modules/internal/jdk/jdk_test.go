package jdk_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

// Every expected value here was printed by OpenJDK 17.

func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(got...)); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func TestRandom(t *testing.T) {
	const oftenRejected = 1_500_000_000
	r := jdk.NewRandom(42)
	expect(t, "0.7275636800328681 8 0 662969970 595021505 1429255519 0.09132461105841794",
		r.Float64(), r.IntN(10), r.IntN(16), r.IntN(oftenRejected), r.IntN(oftenRejected), r.IntN(oftenRejected), r.Float64())
	expect(t, "0.2691218093260761", jdk.NewRandom(-7).Float64())
}

func TestPermutation(t *testing.T) {
	order := make([]int32, 10)
	jdk.Permutation(0, order)
	expect(t, "[4 8 9 6 3 5 2 1 7 0]", order)
	jdk.Permutation(43200, order)
	expect(t, "[7 6 0 4 2 3 1 9 5 8]", order)
}

func TestRound(t *testing.T) {
	expect(t, "1 0 0 -1", jdk.Round(0.5), jdk.Round(-0.5), jdk.Round(0.49999999999999994), jdk.Round(-1.5))
}

func TestStringHash(t *testing.T) {
	var hashes []any
	for _, text := range []string{"", "M", "Aa", "BB", "message-12345", "é😀"} {
		hashes = append(hashes, jdk.StringHash(text))
	}
	expect(t, "0 77 2112 2112 1586148077 1996812", hashes...)
}

func TestHashtableOrder(t *testing.T) {
	var hashes []int32
	for i := range 30 {
		hashes = append(hashes, jdk.StringHash("k"+strconv.Itoa(i*i)))
	}
	expect(t, "[20 11 23 18 5 27 9 13 3 14 28 2 21 10 26 1 0 6 17 8 19 15 16 29 12 22 7 25 4 24]", jdk.HashtableOrder(hashes))
}

func TestHashMapOrder(t *testing.T) {
	var m jdk.HashMap[int, int]
	hash := func(i int) int32 { return jdk.StringHash("M" + strconv.Itoa(i*37)) }
	for i := range 30 {
		*m.At(i, hash(i)) = -i
	}
	keys := func() (order []int) {
		for key := range m.All() {
			order = append(order, key)
		}
		return order
	}
	expect(t, "[8 16 0 23 9 3 21 7 15 14 22 27 28 29 5 13 12 20 6 24 18 2 4 26 25 11 19 1 17 10]", keys())

	// The table does not shrink, and a key that is there keeps its place and value.
	for i := 5; i < 30; i++ {
		m.Remove(i, hash(i))
	}
	value, found := m.Remove(4, hash(4))
	_, again := m.Remove(4, hash(4))
	kept := *m.At(3, hash(3))
	expect(t, "-4 true false -3 [0 3 2 1]", value, found, again, kept, keys())
}

func TestAppendDouble(t *testing.T) {
	var texts []any
	for _, x := range []float64{
		0, math.Copysign(0, -1), 1, 0.001, 0.00099, 1e7, 9999999.5, 1.2345e10, math.Nextafter(0.3, 1), -43200.1, math.NaN(), math.Inf(1),
	} {
		texts = append(texts, string(jdk.AppendDouble(nil, x)))
	}
	expect(t, "0.0 -0.0 1.0 0.001 9.9E-4 1.0E7 9999999.5 1.2345E10 0.30000000000000004 -43200.1 NaN Infinity", texts...)
}

func TestAppendFixed(t *testing.T) {
	for _, c := range []struct {
		x        float64
		decimals int
		want     string
	}{
		{0.125, 2, "0.13"}, {1.005, 2, "1.01"}, {2, 4, "2.0000"}, {0.5, 0, "1"}, {99.5, 0, "100"}, {-0.001, 2, "-0.00"},
		{9.999, 2, "10.00"}, {0.1, 20, "0.10000000000000000000"}, {1e21, 1, "1000000000000000000000.0"},
		{0.00005, 4, "0.0001"}, {math.NaN(), 4, "NaN"},
	} {
		expect(t, "9.9 "+c.want, string(jdk.AppendFixed([]byte("9.9 "), c.x, c.decimals)))
	}
}

// The list is long enough for some draws to be rejected.
func TestPermutationIsAPlainShuffle(t *testing.T) {
	got := make([]int32, 300_000)
	jdk.Permutation(5, got)
	want, r := slices.Sorted(slices.Values(got)), jdk.NewRandom(5)
	for i := len(want) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		want[i], want[j] = want[j], want[i]
	}
	if !slices.Equal(got, want) {
		t.Error("the orders differ")
	}
}

func BenchmarkPermutation(b *testing.B) {
	order := make([]int32, 1000)
	for seed := int64(0); b.Loop(); seed++ {
		jdk.Permutation(seed, order)
	}
}
