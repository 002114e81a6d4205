package ned_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
)

var expressionCases = [][2]string{
	{"1 + 2 * 3 - 4", "3"}, {"2 ^ 3 ^ 2", "512"}, {"-2 ^ 2", "4"}, {"7 / 2", "3"}, {"7 / 2.0", "3.5"}, {"-7 % 3", "-1"},
	{"1 << 4 | 3 & 1 # 2", "19"}, {"~0", "-1"}, {"0x1F + 010", "41"}, {"9007199254740993 + 0", "9007199254740993"},
	{"1 < 2 == true", "true"}, {"true ## true || !true", "false"}, {"2 <=> 1", "1"}, {"false && nothing", "false"},
	{"1 > 2 ? nothing : 2 > 1 ? 5 : 6", "5"}, {`"a\t" + 'b' + string(1s)`, `"a\tb1s"`}, {`"a" < "b"`, "true"},
	{"1min + 30s", "1.5min"}, {"1km / 250m", "4"}, {"2 * 3s / 4", "1.5s"}, {"1KiB == 8192b", "true"}, {"30dBm == 1W", "true"},
	{"min(2, 3) % 2", "0"}, {"max(1min, 90s)", "1.5min"}, {"int(-1.5)", "-2"}, {`int("3") + int(true)`, "4"}, {"double(1) / 2", "0.5"},
	{"dropUnit(3s)", "3"}, {"sqrt(16) + pow(2, 3) + floor(0.5)", "12"}, {"[1, [2s], -inf]", "[1, [2s], -inf]"},

	{"1 / 0", "division by zero"}, {"2 ^ 63", "overflows"}, {"1s + 1m", "cannot compute 1s + 1m"}, {"1s * 1s", "cannot compute"},
	{`"a" + 1`, "cannot compute"}, {"3dB + 3dB", "ambiguous in decibels"}, {"1 2", "stands beside another number"},
	{"uniform(2, 1)", "uniform is not defined"}, {"intuniform(0.5, 2)", "intuniform is not defined"},
	{"normal(1)", "normal takes 2 argument(s)"}, {"simTime()", "function simTime is not supported"},
}

func TestExpressions(t *testing.T) {
	for _, c := range expressionCases {
		plan, err := catalog().Plan(design("network Net { object x = " + c[0] + "; }"))
		switch {
		case err != nil && (len(c[1]) < 9 || !strings.Contains(err.Error(), c[1])):
			t.Errorf("%s: got %v, want %s", c[0], err, c[1])
		case err == nil && plan.Values[0].Text != c[1]:
			t.Errorf("%s: got %s, want %s", c[0], plan.Values[0].Text, c[1])
		}
	}
}

func TestDistributionsHaveTheirMoments(t *testing.T) {
	for _, c := range []struct {
		call           string
		mean, variance float64
	}{
		{"uniform(2, 8)", 5, 3}, {"exponential(2)", 2, 4}, {"exponential(2, 1)", 2, 4}, {"normal(1, 2)", 1, 4},
		{"truncnormal(0, 1)", math.Sqrt(2 / math.Pi), 1 - 2/math.Pi},
		{"lognormal(0, 0.5)", math.Exp(0.125), (math.Exp(0.25) - 1) * math.Exp(0.25)},
		{"gamma_d(3, 2)", 6, 12}, {"erlang_k(4, 2)", 2, 1}, {"beta(2, 2)", 0.5, 0.05}, {"chi_square(3)", 3, 6}, {"student_t(10)", 0, 1.25},
		{"weibull(3, 2)", 1.5 * math.Sqrt(math.Pi), 9 * (1 - math.Pi/4)}, {"pareto_shifted(11, 10, 4)", 7, 11.0 / 9}, {"triang(0, 3, 6)", 3, 1.5},
		{"atan(cauchy(0, 1))", 0, math.Pi * math.Pi / 12},
		{"intuniform(1, 6)", 3.5, 35.0 / 12}, {"intuniformexcl(0, 2)", 0.5, 0.25}, {"bernoulli(0.2)", 0.2, 0.16},
		{"binomial(10, 0.5)", 5, 2.5}, {"geometric(0.25)", 3, 12}, {"poisson(4)", 4, 4},
		{"uniform(1s, 3000ms) / 1s", 2, 1.0 / 3}, {"uniform(0, 1) < 0.5 ? 0 : 2", 1, 1},
	} {
		draws := mustRun(t, design("network Net { submodules: d: Dice { draws = 40000; value = "+c.call+"; } }")).draws
		mean, variance := stat.MeanVariance(draws, nil)
		if math.Abs(mean-c.mean) > 4*math.Sqrt(c.variance/40000) || math.Abs(variance/c.variance-1) > 0.1 {
			t.Errorf("%s: got mean %g and variance %g, want %g and %g", c.call, mean, variance, c.mean, c.variance)
		}
	}
}
