package jdk_test

import (
	"math"
	"testing"

	"github.com/passerby-sim/passerby/modules/internal/jdk"
)

func TestNormalIsNextGaussian(t *testing.T) {
	var normal jdk.Normal
	random := jdk.NewRandom(7)
	for _, want := range []float64{0.8452060657049847, 0.9128761787534405, -0.2870786364749953} {
		if got := normal.Draw(random.Float64); math.Abs(got-want) > 1e-15 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// Go's own functions miss the last bit of each of these but the first.
func TestSinCosAreJavas(t *testing.T) {
	for _, want := range [][3]float64{
		{0, 0, 1},
		{-2.00368217737421, -0.9077589395065649, -0.41949220224685524},
		{5.6116517142549185, -0.6221873196757838, 0.7828684048003623},
		{2.905486726871529, 0.2339183724950743, -0.9722562393778996},
		{2.4092980461747233, 0.6685777606043904, -0.7436422379244056},
		{-1.0686323920058904, -0.8765430624090154, 0.4813234460761547},
		{5.026518222132193, -0.9510657936726815, 0.30898844008433785},
	} {
		if sin, cos := jdk.SinCos(want[0]); sin != want[1] || cos != want[2] {
			t.Errorf("got %v and %v, want %v", sin, cos, want)
		}
	}
}
