package palette

import (
	"math"
	"testing"
)

type matrix [3][3]float64

func (m matrix) times(v [3]float64) (product [3]float64) {
	for i, row := range m {
		product[i] = min(max(row[0]*v[0]+row[1]*v[1]+row[2]*v[2], 0), 1)
	}
	return product
}

// lab returns a colour in CIELAB, as an eye sees it.
func lab(c Color, eye matrix) [3]float64 {
	var linear [3]float64
	for i := range linear {
		v := float64(c>>(16-8*i)&255) / 255
		linear[i] = v / 12.92
		if v > 0.04045 {
			linear[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	f := matrix{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}.times(eye.times(linear)) // XYZ, as shares of white's
	for i, v := range f {
		f[i] = 7.787*v + 16.0/116
		if v > 0.008856 {
			f[i] = math.Cbrt(v)
		}
	}
	return [3]float64{116*f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}
}

func TestNamedColoursAreFarApartToEveryEye(t *testing.T) {
	// The model of Machado, Oliveira and Fernandes (2009), at full severity.
	for name, eye := range map[string]matrix{
		"normal": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		"protan": {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
		"deutan": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
		"tritan": {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
	} {
		for i, first := range Names() {
			for _, second := range Names()[:i] {
				a, b := lab(first.Color, eye), lab(second.Color, eye)
				if apart := math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2])); apart < 27 {
					t.Errorf("to a %s eye, %s and %s are only %.0f apart", name, first.Name, second.Name, apart)
				}
			}
		}
	}
}
