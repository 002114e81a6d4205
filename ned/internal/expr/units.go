package expr

import (
	"math"
	"strings"
)

// unit is times/per of its base unit. Two factors keep conversions such as
// 100ms to 0.1s correctly rounded.
type unit struct {
	base       string
	times, per float64
}

var units = map[string]unit{
	"s": {"s", 1, 1}, "ms": {"s", 1, 1e3}, "us": {"s", 1, 1e6}, "ns": {"s", 1, 1e9}, "ps": {"s", 1, 1e12},
	"min": {"s", 60, 1}, "h": {"s", 3600, 1}, "d": {"s", 86400, 1},

	"m": {"m", 1, 1}, "km": {"m", 1e3, 1}, "cm": {"m", 1, 100}, "mm": {"m", 1, 1e3}, "um": {"m", 1, 1e6}, "nm": {"m", 1, 1e9},
	"mps": {"mps", 1, 1}, "kmps": {"mps", 1e3, 1}, "kmph": {"mps", 1000, 3600},

	"B": {"B", 1, 1}, "kB": {"B", 1e3, 1}, "MB": {"B", 1e6, 1}, "GB": {"B", 1e9, 1}, "TB": {"B", 1e12, 1},
	"KiB": {"B", 1 << 10, 1}, "MiB": {"B", 1 << 20, 1}, "GiB": {"B", 1 << 30, 1}, "TiB": {"B", 1 << 40, 1},
	"b": {"B", 1, 8}, "kb": {"B", 1e3, 8}, "Mb": {"B", 1e6, 8}, "Gb": {"B", 1e9, 8}, "Tb": {"B", 1e12, 8},
	"Kib": {"B", 1 << 10, 8}, "Mib": {"B", 1 << 20, 8}, "Gib": {"B", 1 << 30, 8},

	"Bps": {"Bps", 1, 1}, "kBps": {"Bps", 1e3, 1}, "MBps": {"Bps", 1e6, 1}, "GBps": {"Bps", 1e9, 1},
	"bps": {"Bps", 1, 8}, "kbps": {"Bps", 1e3, 8}, "Mbps": {"Bps", 1e6, 8}, "Gbps": {"Bps", 1e9, 8}, "Tbps": {"Bps", 1e12, 8},

	"Hz": {"Hz", 1, 1}, "kHz": {"Hz", 1e3, 1}, "MHz": {"Hz", 1e6, 1}, "GHz": {"Hz", 1e9, 1}, "THz": {"Hz", 1e12, 1},
	"W": {"W", 1, 1}, "kW": {"W", 1e3, 1}, "MW": {"W", 1e6, 1},
	"mW": {"W", 1, 1e3}, "uW": {"W", 1, 1e6}, "nW": {"W", 1, 1e9}, "pW": {"W", 1, 1e12}, "fW": {"W", 1, 1e15},
	"J": {"J", 1, 1}, "kJ": {"J", 1e3, 1}, "MJ": {"J", 1e6, 1}, "mJ": {"J", 1, 1e3},
	"Ws": {"J", 1, 1}, "Wh": {"J", 3600, 1}, "kWh": {"J", 3.6e6, 1},
	"V": {"V", 1, 1}, "kV": {"V", 1e3, 1}, "mV": {"V", 1, 1e3}, "A": {"A", 1, 1}, "mA": {"A", 1, 1e3}, "uA": {"A", 1, 1e6},
	"C": {"C", 1, 1}, "As": {"C", 1, 1}, "Ah": {"C", 3600, 1}, "mAh": {"C", 3600, 1e3},
	"kg": {"kg", 1, 1}, "g": {"kg", 1, 1e3},
	"rad": {"rad", 1, 1}, "deg": {"rad", math.Pi, 180},
}

// powerLevels are the units in decibels, each with the power at its zero.
var powerLevels = map[string]string{"dBm": "mW", "dBW": "W"}

func isDecibels(unit string) bool { return strings.HasPrefix(unit, "dB") }

// convert restates a number in another unit of the same kind. A unit that is
// in no table, such as dB, converts only to itself.
func convert(number float64, from, to string) (float64, bool) {
	if from == to {
		return number, true
	}
	if linear, isLevel := powerLevels[from]; isLevel {
		return convert(math.Pow(10, number/10), linear, to)
	}
	if linear, isLevel := powerLevels[to]; isLevel {
		power, ok := convert(number, from, linear)
		return 10 * math.Log10(power), ok
	}
	source, known := units[from]
	target := units[to]
	if !known || source.base != target.base {
		return 0, false
	}
	return number * (source.times * target.per) / (source.per * target.times), true
}

// unitExamples shows how quantities of a kind are written.
var unitExamples = map[string]string{
	"s": "a time such as 30s, 5min or 12h", "m": "a distance such as 10m or 2km",
	"mps": "a speed such as 1.5mps or 50kmph", "B": "a size such as 500kB or 5MB",
	"Bps": "a data rate such as 250kBps or 2Mbps",
}

func describeUnit(name string) string {
	if name == "" {
		return "a number without a unit"
	}
	if example, ok := unitExamples[units[name].base]; ok {
		return example
	}
	return "a quantity in " + name
}
