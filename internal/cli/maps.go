package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

func (p *program) maps() *cobra.Command {
	command := &cobra.Command{Use: "map COMMAND", Short: "Check, convert and search maps", RunE: func(command *cobra.Command, args []string) error {
		return unknownCommand(command, append(args, "")[0])
	}}
	options := &mapfmt.Options{}
	addMapFlags(command.PersistentFlags(), options)
	command.AddCommand(p.mapInfo(options), p.mapConvert(options), p.mapPath(options))
	return command
}

func (p *program) loadMap(name string, options *mapfmt.Options) (*mapfmt.Decoded, error) {
	decoded, err := setup.LoadMap(p.worlds.List, name, *options)
	if err == nil {
		p.warn(decoded.Warnings...)
		p.reads(append(decoded.Files, name)...)
	}
	return decoded, err
}

type mapInfo struct {
	Format   mapfmt.Format  `json:"format"`
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	CellSize float64        `json:"cell_size"`
	Polygons int            `json:"polygons"`
	Objects  int            `json:"objects"`
	Blocked  int            `json:"blocked"`
	Slow     int            `json:"slow"`
	Regions  int            `json:"regions"`
	Layers   []mapfmt.Layer `json:"layers,omitempty"`
	Level    string         `json:"level,omitempty"`
	Levels   []string       `json:"levels,omitempty"`
	Kinds    map[string]int `json:"object_kinds,omitempty"`
	Warnings []string       `json:"warnings"`
}

func describeMap(decoded *mapfmt.Decoded) mapInfo {
	m, grid := decoded.Map, decoded.Map.Grid()
	_, regions := grid.Regions()
	info := mapInfo{
		Format: decoded.Format, Width: grid.Width, Height: grid.Height, CellSize: m.CellSize, Polygons: len(m.Polygons),
		Objects: len(m.Objects), Regions: len(regions), Layers: decoded.Layers, Level: decoded.Level, Levels: decoded.Levels,
		Kinds: map[string]int{}, Warnings: append([]string{}, decoded.Warnings...),
	}
	for _, object := range m.Objects {
		info.Kinds[object.Kind]++
	}
	info.Blocked, info.Slow = grid.Counts()
	return info
}

func (info mapInfo) printParts(w io.Writer) {
	use := map[bool]string{true: "used", false: "not used"}
	for _, kind := range slices.Sorted(maps.Keys(info.Kinds)) {
		fmt.Fprintf(w, "object\t%s (%d)\n", kind, info.Kinds[kind])
	}
	for _, level := range info.Levels {
		fmt.Fprintf(w, "level\t%s (%s)\n", level, use[level == info.Level])
	}
	for _, layer := range info.Layers {
		kind := map[bool]string{true: "tiles", false: "objects"}[layer.Tiles]
		if layer.Hidden {
			kind += ", hidden"
		}
		fmt.Fprintf(w, "layer\t%s (%s, %s) #%d\n", layer.Name, kind, use[layer.Picked], layer.Number)
	}
}

func (p *program) mapInfo(options *mapfmt.Options) *cobra.Command {
	command := &cobra.Command{Use: "info FILE", Short: "Check and describe a map", Args: cobra.ExactArgs(1)}
	asJSON := addJSONFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		decoded, err := p.loadMap(args[0], options)
		if err != nil {
			return err
		}
		for _, warning := range decoded.Map.ObjectWarnings(decoded.Map.Grid()) {
			decoded.Warnings = append(decoded.Warnings, args[0]+": "+warning)
			p.warn(args[0] + ": " + warning)
		}
		info, bounds := describeMap(decoded), decoded.Map.Bounds
		if *asJSON {
			return printJSON(p, info)
		}
		return p.table(func(w io.Writer) {
			number := func(v float64) string { return textfile.Rounded(v, 9) }
			fmt.Fprintf(w, "format\t%s\nbounds\t%s,%s to %s,%s\n", info.Format, number(bounds.Min.X), number(bounds.Min.Y), number(bounds.Max.X), number(bounds.Max.Y))
			fmt.Fprintf(w, "cells\t%d×%d of size %s\npolygons\t%d\nobjects\t%d\n", info.Width, info.Height, number(info.CellSize), info.Polygons, info.Objects)
			fmt.Fprintf(w, "blocked\t%d\nslow\t%d\nregions\t%d\n", info.Blocked, info.Slow, info.Regions)
			info.printParts(w)
		})
	}
	return command
}

func (p *program) mapConvert(options *mapfmt.Options) *cobra.Command {
	command := &cobra.Command{
		Use: "convert IN OUT", Short: "Write a map as .mp, .tga, .png, .txt, .csv, .tmx, .tmj or .json", Args: cobra.ExactArgs(2),
	}
	toPolygons := command.Flags().Bool("polygons", false, "turn the base grid into polygons")
	p.addForceFlag(command)
	asJSON := addJSONFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		decoded, err := p.loadMap(args[0], options)
		if err != nil {
			return err
		}
		if err := p.claim(args[1], p.unlessMap()); err != nil {
			return err
		}
		if m := decoded.Map; *toPolygons && m.Base != nil {
			polygons, err := m.Base.Polygons("base")
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			m.Base, m.Polygons = nil, append(polygons, m.Polygons...)
		}
		data, warnings, err := mapfmt.Encode(args[1], decoded.Map)
		if err != nil {
			return err
		}
		p.warn(warnings...)
		if err := p.write(args[1], data); err != nil || !*asJSON {
			return err
		}
		decoded.Warnings = append(decoded.Warnings, warnings...)
		return printJSON(p, describeMap(decoded))
	}
	return command
}
