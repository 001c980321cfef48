package geom

import "math"

// Lerp returns the number a share t of the way from one to another.
func Lerp(from, to, t float64) float64 { return from + float64((to-from)*t) }

// Clamp is quicker than min and max, which must mind NaN.
func Clamp(value, low, high float64) float64 {
	switch {
	case value < low:
		return low
	case value > high:
		return high
	}
	return value
}

// Wrap brings an index that is less than n out into 0 to n − 1.
func Wrap(i, n int) int {
	switch {
	case i >= n:
		return i - n
	case i < 0:
		return i + n
	}
	return i
}

// AngleFrom returns the turn from one direction to another, above 0 to the left.
func AngleFrom(from, to Point) float64 { return math.Atan2(from.Cross(to), from.Dot(to)) }

// OtherLeg returns what a circle leaves at right angles to a part of its radius, or 0.
func OtherLeg(radius, leg float64) float64 {
	return math.Sqrt(max(0, float64(radius*radius)-float64(leg*leg)))
}
