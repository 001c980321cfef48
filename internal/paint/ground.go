package paint

import (
	"image"
	"image/color"

	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/mapfmt"
)

// GroundImage paints a grid with so many pixels to a cell. With room for it,
// the floor is tiled, slow ground is hatched, and walls are lit and cast shadows.
func GroundImage(grid *mapfmt.Grid, pixels int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, grid.Width*pixels, grid.Height*pixels))
	var plain [mapfmt.Wall + 1]palette.Color
	for penalty := range plain {
		plain[penalty] = palette.Ground(penalty)
	}
	for y := range grid.Height {
		for x := range grid.Width {
			penalty := grid.Penalty[grid.Cell(x, y)]
			left, top := x*pixels, (grid.Height-1-y)*pixels
			if pixels < 4 {
				fill(picture, image.Rect(left, top, left+pixels, top+pixels), plain[penalty])
			} else {
				paintCell(picture, image.Rect(left, top, left+pixels, top+pixels), grid, x, y)
			}
		}
	}
	return picture
}

// SheerGroundImage is GroundImage for over a level's own art: free ground is
// clear, the rest is a veil, and walls have a rim where there is room.
func SheerGroundImage(grid *mapfmt.Grid, pixels int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, grid.Width*pixels, grid.Height*pixels))
	edge, opacity := (pixels+8)/12, 0.4
	if edge == 0 {
		opacity = 0.65
	}
	var veils [mapfmt.Wall + 1]color.RGBA
	for penalty := 1; penalty < len(veils); penalty++ {
		veils[penalty] = color.RGBAModel.Convert(palette.Ground(penalty).Alpha(opacity)).(color.RGBA)
	}
	rim := color.RGBAModel.Convert(palette.Warning.Alpha(0.9)).(color.RGBA)
	for cell, penalty := range grid.Penalty {
		x, y := grid.XY(mapfmt.Cell(cell))
		open := func(dx, dy int) bool {
			return penalty == mapfmt.Wall && x+dx >= 0 && y+dy >= 0 && x+dx < grid.Width && y+dy < grid.Height && !grid.Blocked(grid.Cell(x+dx, y+dy))
		}
		left, right, above, below := open(-1, 0), open(1, 0), open(0, 1), open(0, -1)
		for i := 0; i < pixels*pixels && penalty > 0; i++ {
			across, down, ink := i%pixels, i/pixels, veils[penalty]
			if left && across < edge || right && across >= pixels-edge || above && down < edge || below && down >= pixels-edge {
				ink = rim
			}
			picture.SetRGBA(x*pixels+across, (grid.Height-1-y)*pixels+down, ink)
		}
	}
	return picture
}

func fill(picture *image.RGBA, box image.Rectangle, c palette.Color) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(box.Min.X, y):picture.PixOffset(box.Max.X, y)]
		for i := 0; i < len(row); i += 4 {
			row[i], row[i+1], row[i+2], row[i+3] = uint8(c>>16), uint8(c>>8), uint8(c), 255
		}
	}
}

func paintCell(picture *image.RGBA, box image.Rectangle, grid *mapfmt.Grid, x, y int) {
	wall := func(dx, dy int) bool {
		x, y := x+dx, y+dy
		return x >= 0 && y >= 0 && x < grid.Width && y < grid.Height && grid.Blocked(grid.Cell(x, y))
	}
	size := box.Dx()
	strip := func(open bool, left, top, right, bottom int, c palette.Color) {
		if open {
			fill(picture, image.Rect(left, top, right, bottom).Add(box.Min), c)
		}
	}
	penalty := int(grid.Penalty[grid.Cell(x, y)])
	base := palette.Ground(penalty)
	if wall(0, 0) {
		edge, light, dark := max(1, size/8), base.Mix(palette.White, 0.22), base.Mix(palette.Ink, 0.55)
		fill(picture, box, base)
		strip(!wall(-1, 0), 0, 0, edge, size, light)
		strip(!wall(0, 1), 0, 0, size, edge, light)
		strip(!wall(1, 0), size-edge, 0, size, size, dark)
		strip(!wall(0, -1), 0, size-2*edge, size, size, dark)
		return
	}
	if penalty == 0 && (x/2+y/2)%2 == 0 {
		base = base.Mix(palette.Ink, 0.025)
	}
	fill(picture, box, base)
	depth, shadow := max(1, size/4), base.Mix(palette.Ink, 0.16)
	strip(wall(0, 1), 0, 0, size, depth, shadow)
	strip(wall(-1, 0), 0, 0, depth, size, shadow)
	strip(wall(-1, 1), 0, 0, depth, depth, shadow)
	if hatch := base.Mix(palette.Ink, 0.1); penalty > 0 {
		for row := range size {
			strip(true, max(0, size-row-max(1, size/8)), row, size-row, row+1, hatch)
		}
	}
}
