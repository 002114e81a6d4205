package jdk

import (
	"bytes"
	"math"
	"strconv"
)

// AppendDouble is Double.toString: the shortest digits that identify x, with
// an exponent outside 0.001 to 10^7.
func AppendDouble(text []byte, x float64) []byte {
	size := math.Abs(x)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return appendNotFinite(text, x)
	}
	if size == 0 || size >= 1e-3 && size < 1e7 {
		if text = strconv.AppendFloat(text, x, 'f', -1, 64); x == math.Trunc(x) {
			text = append(text, ".0"...)
		}
		return text
	}
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(nil, x, 'e', -1, 64), []byte("e"))
	if text = append(text, mantissa...); !bytes.Contains(mantissa, []byte(".")) {
		text = append(text, ".0"...)
	}
	power, _ := strconv.Atoi(string(exponent)) // strconv wrote it
	return strconv.AppendInt(append(text, 'E'), int64(power), 10)
}

// AppendFixed is the format "%.Nf". It rounds the shortest decimal digits half
// up, not the binary value, so 1.005 becomes 1.01.
func AppendFixed(text []byte, x float64, decimals int) []byte {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return appendNotFinite(text, x)
	}
	if math.Signbit(x) {
		text = append(text, '-')
	}
	start := len(text)
	if text = strconv.AppendFloat(text, math.Abs(x), 'f', -1, 64); x == math.Trunc(x) {
		text = append(text, '.')
	}
	end := start + bytes.IndexByte(text[start:], '.') + 1 + decimals
	for len(text) <= end {
		text = append(text, '0')
	}
	carry := text[end] >= '5'
	text = bytes.TrimSuffix(text[:end], []byte("."))
	for i := len(text) - 1; carry && i >= start; i-- {
		switch text[i] {
		case '.':
		case '9':
			text[i] = '0'
		default:
			text[i]++
			carry = false
		}
	}
	if carry {
		text = append(text, 0)
		copy(text[start+1:], text[start:])
		text[start] = '1'
	}
	return text
}

func appendNotFinite(text []byte, x float64) []byte {
	switch {
	case x > 0:
		return append(text, "Infinity"...)
	case x < 0:
		return append(text, "-Infinity"...)
	}
	return append(text, "NaN"...)
}
