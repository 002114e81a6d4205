package expr

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// function is a built-in. Its signature has a letter for each argument: q for
// quantities, which share one unit that the result inherits, and n for plain
// numbers.
type function struct {
	signature string
	whole     bool // the result is an integer
	random    bool
	valid     func(x, y, z float64) bool
	compute   func(r *rand.Rand, x, y, z float64) float64
}

func pure(signature string, f func(float64) float64) function {
	return function{signature: signature, compute: func(_ *rand.Rand, x, _, _ float64) float64 { return f(x) }}
}

func pure2(signature string, f func(x, y float64) float64) function {
	return function{signature: signature, compute: func(_ *rand.Rand, x, y, _ float64) float64 { return f(x, y) }}
}

func distribution(signature string, valid func(x, y, z float64) bool, draw func(r *rand.Rand, x, y, z float64) float64) function {
	return function{signature: signature, random: true, valid: valid, compute: draw}
}

func (f function) counting() function {
	f.whole = true
	return f
}

func ordered(low, high, _ float64) bool { return low <= high && high-low < 1<<62 }
func positive(x, y, _ float64) bool     { return x > 0 && y > 0 && x+y < math.MaxInt64 }
func atLeastOne(x, _, _ float64) bool   { return x >= 1 && x < math.MaxInt64 }
func spread(_, sd, _ float64) bool      { return sd >= 0 }
func notNegative(x, _, _ float64) bool  { return x >= 0 && x < math.MaxInt64 }

func orderedWhole(low, high, _ float64) bool {
	return ordered(low, high, 0) && low == math.Trunc(low) && high == math.Trunc(high)
}

var functions = map[string]function{
	"sqrt": pure("n", math.Sqrt), "exp": pure("n", math.Exp), "log": pure("n", math.Log), "log10": pure("n", math.Log10),
	"sin": pure("n", math.Sin), "cos": pure("n", math.Cos), "tan": pure("n", math.Tan),
	"asin": pure("n", math.Asin), "acos": pure("n", math.Acos), "atan": pure("n", math.Atan),
	"floor": pure("q", math.Floor), "ceil": pure("q", math.Ceil), "fabs": pure("q", math.Abs),
	"min": pure2("qq", math.Min), "max": pure2("qq", math.Max), "fmod": pure2("qq", math.Mod),
	"hypot": pure2("qq", math.Hypot), "pow": pure2("nn", math.Pow), "atan2": pure2("nn", math.Atan2),

	"uniform": distribution("qq", ordered, func(r *rand.Rand, low, high, _ float64) float64 {
		return low + float64((high-low)*r.Float64())
	}),
	"exponential": distribution("q", notNegative, func(r *rand.Rand, mean, _, _ float64) float64 {
		return mean * r.ExpFloat64()
	}),
	"normal": distribution("qq", spread, normal),
	"truncnormal": distribution("qq", func(mean, sd, _ float64) bool { return sd >= 0 && mean >= -4*sd },
		func(r *rand.Rand, mean, sd, _ float64) float64 {
			for {
				if x := normal(r, mean, sd, 0); !(x < 0) {
					return x
				}
			}
		}),
	"lognormal": distribution("nn", spread, func(r *rand.Rand, mean, sd, _ float64) float64 {
		return math.Exp(normal(r, mean, sd, 0))
	}),
	"gamma_d": distribution("nq", positive, func(r *rand.Rand, shape, scale, _ float64) float64 {
		return scale * distuv.Gamma{Alpha: shape, Beta: 1, Src: r}.Rand()
	}),
	"erlang_k": distribution("nq", positive, func(r *rand.Rand, k, mean, _ float64) float64 {
		return mean / k * distuv.Gamma{Alpha: k, Beta: 1, Src: r}.Rand()
	}),
	"beta": distribution("nn", positive, func(r *rand.Rand, alpha, beta, _ float64) float64 {
		return distuv.Beta{Alpha: alpha, Beta: beta, Src: r}.Rand()
	}),
	"weibull": distribution("qn", positive, func(r *rand.Rand, scale, shape, _ float64) float64 {
		return distuv.Weibull{K: shape, Lambda: scale, Src: r}.Rand()
	}),
	"pareto_shifted": distribution("nqq", positive, func(r *rand.Rand, shape, scale, shift float64) float64 {
		return distuv.Pareto{Xm: scale, Alpha: shape, Src: r}.Rand() - shift
	}),
	"triang": distribution("qqq", func(low, mode, high float64) bool { return low <= mode && mode <= high && low < high },
		func(r *rand.Rand, low, mode, high float64) float64 {
			return distuv.NewTriangle(low, high, mode, r).Rand()
		}),
	"cauchy": distribution("qq", spread, func(r *rand.Rand, middle, scale, _ float64) float64 {
		return middle + float64(scale*math.Tan(math.Pi*(r.Float64()-0.5)))
	}),
	"chi_square": distribution("n", atLeastOne,
		func(r *rand.Rand, k, _, _ float64) float64 { return distuv.ChiSquared{K: k, Src: r}.Rand() }),
	"student_t": distribution("n", atLeastOne,
		func(r *rand.Rand, k, _, _ float64) float64 { return distuv.StudentsT{Sigma: 1, Nu: k, Src: r}.Rand() }),
	"intuniform": distribution("qq", orderedWhole, func(r *rand.Rand, low, high, _ float64) float64 {
		return low + float64(r.Int64N(int64(high-low)+1))
	}).counting(),
	"intuniformexcl": distribution("qq", func(low, end, _ float64) bool { return orderedWhole(low, end-1, 0) && low < end },
		func(r *rand.Rand, low, end, _ float64) float64 { return low + float64(r.Int64N(int64(end-low))) }).counting(),
	"bernoulli": distribution("n", func(p, _, _ float64) bool { return p >= 0 && p <= 1 },
		func(r *rand.Rand, p, _, _ float64) float64 { return distuv.Bernoulli{P: p, Src: r}.Rand() }).counting(),
	"binomial": distribution("nn", func(n, p, _ float64) bool { return orderedWhole(0, n, 0) && p >= 0 && p <= 1 },
		func(r *rand.Rand, n, p, _ float64) float64 { return distuv.Binomial{N: n, P: p, Src: r}.Rand() }).counting(),
	"geometric": distribution("n", func(p, _, _ float64) bool { return p > 0 && p <= 1 },
		func(r *rand.Rand, p, _, _ float64) float64 { return math.Floor(r.ExpFloat64() / -math.Log1p(-p)) }).counting(),
	"poisson": distribution("n", notNegative,
		func(r *rand.Rand, mean, _, _ float64) float64 { return distuv.Poisson{Lambda: mean, Src: r}.Rand() }).counting(),
}

func normal(r *rand.Rand, mean, sd, _ float64) float64 { return mean + float64(sd*r.NormFloat64()) }

func (f function) call(name string, args []Value, r *rand.Rand) (Value, error) {
	unit, allInts := "", true
	for i, arg := range args {
		if f.signature[i] == 'q' && unit == "" {
			unit = arg.Unit
		}
		allInts = allInts && arg.Kind == Int
	}
	var x [3]float64
	for i, arg := range args {
		wanted := ""
		if f.signature[i] == 'q' {
			wanted = unit
		}
		var err error
		if x[i], err = arg.In(wanted); err != nil {
			return Value{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	if f.valid != nil && !f.valid(x[0], x[1], x[2]) {
		return Value{}, fmt.Errorf("%s is not defined for %v", name, x[:len(args)])
	}
	result := OfNumber(f.compute(r, x[0], x[1], x[2]), unit)
	keepsInts := allInts && (name == "min" || name == "max")
	if (f.whole || keepsInts) && result.Number == math.Trunc(result.Number) && math.Abs(result.Number) < math.MaxInt64 {
		result.Kind, result.Whole = Int, int64(result.Number)
	}
	return result, nil
}
