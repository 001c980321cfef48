package mapfmt

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// These types are the part of LDtk's JSON that we use. Its y axis points down, and it measures in pixels.

// An ldtkFile is a project, or one level that was saved apart from its project.
type ldtkFile struct {
	ldtkLevel
	GridSize float64 `json:"defaultGridSize"`
	Defs     struct {
		Layers []ldtkLayerDef `json:"layers"`
	} `json:"defs"`
	Levels []ldtkLevel `json:"levels"`
	Worlds []struct {
		Name   string      `json:"identifier"`
		Levels []ldtkLevel `json:"levels"`
	} `json:"worlds"`
}

type ldtkLayerDef struct {
	ID     int `json:"uid"`
	Values []struct {
		Value int    `json:"value"`
		Name  string `json:"identifier"`
		Group int    `json:"groupUid"`
	} `json:"intGridValues"`
	Groups []struct {
		ID   int    `json:"uid"`
		Name string `json:"identifier"`
	} `json:"intGridValuesGroups"`
}

type ldtkLevel struct {
	Name   string      `json:"identifier"`
	Width  float64     `json:"pxWid"`
	Height float64     `json:"pxHei"`
	Source string      `json:"externalRelPath"`
	Layers []ldtkLayer `json:"layerInstances"` // from the top down
}

type ldtkLayer struct {
	Name      string       `json:"__identifier"`
	Type      string       `json:"__type"`
	Width     int          `json:"__cWid"`
	Height    int          `json:"__cHei"`
	GridSize  float64      `json:"__gridSize"`
	Opacity   *float64     `json:"__opacity"`
	OffsetX   float64      `json:"__pxTotalOffsetX"`
	OffsetY   float64      `json:"__pxTotalOffsetY"`
	Tileset   string       `json:"__tilesetRelPath"`
	Def       int          `json:"layerDefUid"`
	Visible   *bool        `json:"visible"`
	Cells     []int32      `json:"intGridCsv"`
	AutoTiles []ldtkTile   `json:"autoLayerTiles"`
	Tiles     []ldtkTile   `json:"gridTiles"`
	Entities  []ldtkEntity `json:"entityInstances"`
	OldCells  []struct {   // before LDtk 0.8, with values from 0
		Index int   `json:"coordId"`
		Value int32 `json:"v"`
	} `json:"intGrid"`
}

type ldtkTile struct {
	At      [2]int32 `json:"px"`
	From    [2]int32 `json:"src"`
	Flips   uint8    `json:"f"`
	Opacity *float32 `json:"a"`
}

type ldtkEntity struct {
	Name   string     `json:"__identifier"`
	At     [2]float64 `json:"px"`
	Pivot  [2]float64 `json:"__pivot"`
	Width  float64    `json:"width"`
	Height float64    `json:"height"`
	Fields []struct {
		Name  string          `json:"__identifier"`
		Value json.RawMessage `json:"__value"`
	} `json:"fieldInstances"`
}

func looksLikeLDtk(name, head string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Ext(name)), ".ldtk") || !strings.Contains(head, `"tiledversion"`) &&
		slices.ContainsFunc([]string{`"jsonVersion"`, `"layerInstances"`, `"intGridValues"`}, func(key string) bool { return strings.Contains(head, key) })
}

func parseLDtk(name string, data []byte) (*ldtkFile, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	return jsonfile.Parse[ldtkFile](name, text)
}

func (r *reading) readLDtk(data []byte) error {
	project, err := parseLDtk(r.name, data)
	if err != nil {
		return err
	}
	projectPath := r.name
	if level := project.ldtkLevel; level.Layers != nil {
		project, projectPath, err = r.projectOf(level)
		if err != nil {
			return err
		}
	}
	level, err := r.chooseLevel(project)
	if err != nil {
		return r.errorf("%w", err)
	}
	if level.Layers == nil && level.Source != "" {
		level, err = r.openLevel(beside(r.name, level.Source))
		if err != nil {
			return r.errorf("level %s: %w", r.Level, err)
		}
	}
	return r.importLDtk(project, projectPath, level)
}

// projectOf finds the project of a lone level, which is named as the level's folder is.
func (r *reading) projectOf(level ldtkLevel) (project *ldtkFile, path string, err error) {
	folder, _ := filepath.Abs(filepath.Dir(r.name)) // without it, the project is not found
	project, path = &ldtkFile{}, filepath.Join(filepath.Dir(r.name), "..", filepath.Base(folder)+".ldtk")
	data, err := r.readNamed(path)
	if isMissing(err) {
		r.warnf(r.file, "its project, which names its values, is missing: %v", err)
	} else if err != nil {
		return nil, "", r.errorf("%w", err)
	} else if project, err = parseLDtk(path, data); err != nil {
		return nil, "", r.errorf("%w", err)
	}
	project.Levels, project.Worlds = []ldtkLevel{level}, nil
	return project, path, nil
}

func (r *reading) openLevel(path string) (ldtkLevel, error) {
	data, err := r.readNamed(path)
	if err != nil {
		return ldtkLevel{}, err
	}
	file, err := parseLDtk(path, data)
	if err != nil {
		return ldtkLevel{}, err
	}
	if file.Layers == nil {
		return ldtkLevel{}, fmt.Errorf("%s: this is not an LDtk level: it has no layerInstances", path)
	}
	return file.ldtkLevel, nil
}

func (r *reading) chooseLevel(project *ldtkFile) (ldtkLevel, error) {
	var levels []ldtkLevel
	add := func(world string, list []ldtkLevel) {
		for _, level := range list {
			levels, r.Levels = append(levels, level), append(r.Levels, world+level.Name)
		}
	}
	add("", project.Levels)
	for _, world := range project.Worlds {
		if len(project.Worlds) == 1 {
			add("", world.Levels)
		} else {
			add(suggest.Shorten(world.Name)+"/", world.Levels)
		}
	}
	if levels == nil {
		return ldtkLevel{}, fmt.Errorf("this LDtk project has no levels")
	}
	const mostNamed = 200
	index, wanted := 0, strings.TrimSpace(r.options.Level)
	if wanted != "" {
		index = slices.Index(r.Levels, wanted)
	} else if others := r.Levels[1:min(len(levels), mostNamed)]; len(others) > 0 {
		r.warnf(r.file, "its first level, %s, was read; --level picks another: %s%s", r.Levels[0], strings.Join(others, ", "), andOthers(len(levels)-len(others)))
	}
	for i, level := range levels {
		if index >= 0 && r.Levels[index] == wanted || !strings.EqualFold(level.Name, wanted) && !strings.EqualFold(r.Levels[i], wanted) || wanted == "" {
			continue
		}
		if index >= 0 {
			return ldtkLevel{}, fmt.Errorf("the level %q may be %s or %s", wanted, r.Levels[index], r.Levels[i])
		}
		index = i
	}
	if index < 0 {
		return ldtkLevel{}, suggest.Unknown("level", wanted, r.Levels[:min(len(levels), mostNamed)])
	}
	r.Level = cmp.Or(r.Levels[index], "1")
	return levels[index], nil
}
