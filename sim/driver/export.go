package driver

import (
	"bytes"
	"embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"
)

// The templates follow this package function by function, and a test compares their controls with its own.
//
//go:embed templates
var templates embed.FS

// GDScript writes the plan, with the code that drives by it, as a script for Godot 4.1
// or later. Its y axis points down. The game's lengths are the plan's times scale.
func (p *Plan) GDScript(scale float64) ([]byte, error) { return p.write("gdscript.tmpl", "", scale) }

// CSharp is [Plan.GDScript] for C#, with the y axis as it is. The class is called name + "Driver".
func (p *Plan) CSharp(name string, scale float64) ([]byte, error) {
	if !regexp.MustCompile(`^([A-Za-z_]\w*)?$`).MatchString(name) {
		return nil, fmt.Errorf("a class's name cannot begin with %q", name)
	}
	return p.write("csharp.tmpl", name, scale)
}

// A listing is what a template is filled from. Its tables have a row for each station.
type listing struct {
	*Model
	Name                      string
	Scale, RoadStep, LineStep float64
	Yields                    bool
	Basic                     *Basic
	Tuned                     *Tuned
	Road, Line, Right, Left   []string
}

func (p *Plan) write(file, name string, scale float64) ([]byte, error) {
	if err := above(0, figure{"scale", scale}); err != nil {
		return nil, err
	}
	l := listing{Model: p.model, Name: name, Scale: scale, RoadStep: p.road.Step, Yields: !p.pushy}
	for i, s := range p.road.Middle {
		// Any squeeze further off than this is as good as none.
		row := []float64{s.At.X, s.At.Y, p.road.Radius[i], min(p.toSqueeze()[i], 999)}
		if p.basic != nil {
			row = append(row, float64(p.road.Bend[i]), p.basic.swing[i])
		}
		l.Road = append(l.Road, cells(row...))
	}
	if p.basic != nil {
		l.Basic = &p.basic.Basic
	} else {
		sides := p.pilot.sides()
		l.Tuned, l.LineStep = &p.pilot.Tuned, p.pilot.line.Step
		l.Line, l.Right, l.Left = p.pilot.racing.rows(), sides[0].rows(), sides[1].rows()
	}
	var code bytes.Buffer
	err := template.Must(template.New(file).Funcs(template.FuncMap{"real": literal}).ParseFS(templates, "templates/"+file)).Execute(&code, l)
	return code.Bytes(), err
}

func (l lane) rows() (rows []string) {
	for i, s := range l.Path {
		rows = append(rows, cells(s.At.X, s.At.Y, l.planned[i]))
	}
	return rows
}

// cells keeps many decimals, since curvature is worked out from the points.
func cells(values ...float64) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 8, 64), "0"), ".")
	}
	return strings.Join(texts, ", ")
}

// literal has a point, so that no language takes it for a whole number.
func literal(value float64) string {
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
