package mapfmt

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// A tiledScalar is a JSON value of any type, as text.
type tiledScalar string

func (s *tiledScalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = tiledScalar(data)
	return nil
}

type tiledProperty struct {
	Name    string          `xml:"name,attr" json:"name"`
	Type    string          `xml:"type,attr,omitempty" json:"type"`
	Class   string          `xml:"propertytype,attr,omitempty" json:"propertytype"`
	Value   tiledScalar     `xml:"value,attr" json:"value"`
	Lines   string          `xml:",chardata" json:"-"`            // in place of a value with line ends
	Members tiledProperties `xml:"properties,omitempty" json:"-"` // of a class
}

func (p tiledProperty) isClass() bool { return p.Type == "class" }

// holding names some members as its own.
func (p tiledProperty) holding(members tiledProperties) tiledProperties {
	members = slices.Clone(members)
	for i := range members {
		members[i].Name = suggest.Shorten(p.Name) + "." + members[i].Name
	}
	return members
}

func (p tiledProperty) MarshalJSON() ([]byte, error) {
	value := json.RawMessage(p.Value)
	if p.Type == "string" {
		value, _ = json.Marshal(p.Value) // a string cannot fail
	}
	return json.Marshal(struct {
		Name  string          `json:"name"`
		Type  string          `json:"type"`
		Value json.RawMessage `json:"value"`
	}{p.Name, p.Type, value})
}

type tiledProperties []tiledProperty

type tiledPropertiesXML struct {
	List []tiledProperty `xml:"property"`
}

func (list *tiledProperties) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element tiledPropertiesXML
	err := d.DecodeElement(&element, &start)
	*list = flattened(element.List)
	return err
}

func (list tiledProperties) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(tiledPropertiesXML{list}, start)
}

// UnmarshalJSON also reads the plain object that Tiled wrote before 1.2.
func (list *tiledProperties) UnmarshalJSON(data []byte) (err error) {
	var nested []tiledProperty
	if data[0] == '{' {
		nested, err = membersOf(data, 0)
	} else {
		err = json.Unmarshal(data, &nested)
	}
	for i, p := range nested {
		if p.isClass() && err == nil && strings.HasPrefix(string(p.Value), "{") {
			nested[i].Members, err = membersOf([]byte(p.Value), 0)
		}
	}
	*list = flattened(nested)
	return err
}

func membersOf(object []byte, depth int) (members []tiledProperty, err error) {
	const deepest = 8
	var values map[string]json.RawMessage
	err = json.Unmarshal(object, &values)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		member := tiledProperty{Name: name}
		if values[name][0] == '{' && depth < deepest {
			member.Type = "class"
			member.Members, _ = membersOf(values[name], depth+1) // it has been parsed once
		} else {
			err = cmp.Or(err, member.Value.UnmarshalJSON(values[name]))
		}
		members = append(members, member)
	}
	return flattened(members), err
}

// flattened puts the members of class properties after the others, as "class.member".
func flattened(list []tiledProperty) (flat tiledProperties) {
	var members tiledProperties
	for _, p := range list {
		p.Name = strings.TrimSpace(p.Name)
		if p.Value == "" && strings.TrimSpace(p.Lines) != "" {
			p.Value = tiledScalar(p.Lines)
		}
		members, p.Members = append(members, p.holding(p.Members)...), nil
		flat = append(flat, p)
	}
	return append(flat, members...)
}

// ownName is without the class that it is a member of.
func (p tiledProperty) ownName() string { return p.Name[strings.LastIndexByte(p.Name, '.')+1:] }

func (list tiledProperties) get(name string) (string, bool) {
	for _, property := range list {
		if !property.isClass() && strings.EqualFold(property.ownName(), name) {
			return string(property.Value), true
		}
	}
	return "", false
}

func (list tiledProperties) or(name, fallback string) string {
	if value, ok := list.get(name); ok {
		return value
	}
	return fallback
}

// marks are what the properties of a tile, an object or a layer say about walls.
type marks struct {
	penalty  int
	passable bool // it says that it does not collide
}

func unmarked() marks { return marks{penalty: noPenalty} }

func (m marks) or(inherited marks) marks {
	if m == unmarked() {
		return inherited
	}
	return m
}

// readMarks takes a penalty, or else whether it collides.
func (t *tiledImport) readMarks(list tiledProperties, where func() string) (marks, error) {
	if text, given := list.get("penalty"); given {
		penalty, rounded, err := parsePenalty(text)
		if rounded {
			t.warnf(where, "the penalty %s was rounded to %d", text, penalty)
		}
		return marks{penalty: penalty}, err
	}
	for _, name := range []string{"collides", "collide", "collision", "collidable", "solid"} {
		text, given := list.get(name)
		switch collides, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(text))); {
		case err == nil && collides:
			return marks{penalty: Wall}, nil
		case err == nil:
			return marks{penalty: noPenalty, passable: true}, nil
		case given && name == "collides":
			t.warnf(where, "collides is %q, which is neither true nor false; it is not used", suggest.Shorten(text))
		}
	}
	for _, property := range list {
		if meant, near := suggest.Slip(property.ownName(), "penalty", "collides"); near && !property.isClass() && !strings.EqualFold(meant, property.ownName()) && !t.doubted[property.Name] {
			t.doubted[property.Name] = true
			t.warnf(where, "the property %q is not used; did you mean %q?", property.Name, meant)
		}
	}
	return unmarked(), nil
}
