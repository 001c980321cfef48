// Package grid is the shape of a Wumpus board, without anything that lies on it.
package grid

import (
	"iter"
	"strconv"
)

// A Cell counts along the rows, from the bottom left.
type Cell int32

// Nowhere is off the board.
const Nowhere Cell = -1

// A Direction is a way to step or shoot, in quarter turns anticlockwise.
type Direction uint8

const (
	East Direction = iota
	North
	West
	South

	Directions // how many there are
)

func (d Direction) String() string { return [...]string{"east", "north", "west", "south"}[d] }

// A Grid never changes.
type Grid struct {
	Width, Height int

	steps  [][Directions]Cell
	beside [][]Cell
}

// New returns a grid of at least one cell.
func New(width, height int) *Grid {
	g := &Grid{Width: width, Height: height}
	all := make([]Cell, 0, int(Directions)*width*height)
	for c := range Cell(width * height) {
		x, y := g.XY(c)
		steps := [Directions]Cell{g.At(x+1, y), g.At(x, y+1), g.At(x-1, y), g.At(x, y-1)}
		first := len(all)
		for _, next := range steps {
			if next != Nowhere {
				all = append(all, next)
			}
		}
		g.steps, g.beside = append(g.steps, steps), append(g.beside, all[first:])
	}
	return g
}

// Cells counts them.
func (g *Grid) Cells() Cell { return Cell(len(g.steps)) }

// At returns a cell, or Nowhere.
func (g *Grid) At(x, y int) Cell {
	if x < 0 || y < 0 || x >= g.Width || y >= g.Height {
		return Nowhere
	}
	return Cell(y*g.Width + x)
}

// XY is the inverse of At.
func (g *Grid) XY(c Cell) (x, y int) { return int(c) % g.Width, int(c) / g.Width }

// Name gives "(2,0)".
func (g *Grid) Name(c Cell) string {
	x, y := g.XY(c)
	return "(" + strconv.Itoa(x) + "," + strconv.Itoa(y) + ")"
}

// Step returns the next cell, or Nowhere.
func (g *Grid) Step(c Cell, d Direction) Cell { return g.steps[c][d] }

// Beside lists a cell's neighbours.
func (g *Grid) Beside(c Cell) []Cell { return g.beside[c] }

// Towards returns the direction from a cell to its neighbour.
func (g *Grid) Towards(from, to Cell) (d Direction) {
	for g.steps[from][d] != to {
		d++
	}
	return d
}

// Line yields the cells that an arrow shot from a cell passes, in order.
func (g *Grid) Line(from Cell, d Direction) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for c := g.steps[from][d]; c != Nowhere && yield(c); c = g.steps[c][d] {
		}
	}
}

// Filled returns a value for each cell, reusing a slice.
func Filled[T comparable](g *Grid, reused []T, value T) []T {
	if cap(reused) < len(g.steps) {
		reused = make([]T, len(g.steps))
	}
	reused = reused[:len(g.steps)]
	for i := range reused {
		reused[i] = value
	}
	return reused
}
