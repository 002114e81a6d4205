// Package geo is the geometry of moving points, in metres and seconds.
//
// Products are converted to float64 before they are added. That keeps the
// compiler from fusing the two operations, as it would on arm64, so results are
// the same on every machine.
package geo

import "math"

// Vec is a position, a displacement or a velocity.
type Vec struct {
	X, Y, Z float64
}

// VecOf reads up to three coordinates; the missing ones are zero.
func VecOf(coordinates []float64) Vec {
	var all [3]float64
	copy(all[:], coordinates)
	return Vec{all[0], all[1], all[2]}
}

// Axes lists the coordinates.
func (v Vec) Axes() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// Add is v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub is v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale is v times a factor.
func (v Vec) Scale(factor float64) Vec {
	return Vec{float64(v.X * factor), float64(v.Y * factor), float64(v.Z * factor)}
}

// Dot is the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Length is the square root of the sum of squares, rounded as the ONE rounds it.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Distance is the length of v - w.
func (v Vec) Distance(w Vec) float64 { return v.Sub(w).Length() }

// Toward is the point at a fraction of the way from v to w.
func (v Vec) Toward(w Vec, fraction float64) Vec { return v.Add(w.Sub(v).Scale(fraction)) }

// Turned rotates v about the vertical, from facing along x to facing along a
// heading. A heading with no horizontal part leaves it as it is.
func (v Vec) Turned(heading Vec) Vec {
	flat := Vec{X: heading.X, Y: heading.Y}.Length()
	if flat == 0 {
		return v
	}
	cos, sin := heading.X/flat, heading.Y/flat
	return Vec{float64(v.X*cos) - float64(v.Y*sin), float64(v.X*sin) + float64(v.Y*cos), v.Z}
}
