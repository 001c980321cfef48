package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

const mostLoaded = 64

// A LoadedFile is a further text that a [Source] loads.
type LoadedFile struct {
	Key  string // its path from the source's folder, with slashes
	Text string
}

// Path returns the name by which to speak of a loaded file. For a source on disk, that is its path.
func (s Source) Path(key string) string {
	if !s.OnDisk {
		return key
	}
	return filepath.Join(filepath.Dir(s.Name), filepath.FromSlash(key))
}

// Files lists the paths of the source and of all that it loads, if it is on disk.
func (s Source) Files() (paths []string) {
	if !s.OnDisk {
		return nil
	}
	paths = append(paths, s.Name)
	for _, file := range s.Loaded {
		paths = append(paths, s.Path(file.Key))
	}
	return paths
}

// Load returns the text of a file in the source's folder or below, and keeps it in Loaded.
func (s *Source) Load(key string) (string, error) {
	if index := slices.IndexFunc(s.Loaded, func(file LoadedFile) bool { return file.Key == key }); index >= 0 {
		return s.Loaded[index].Text, nil
	}
	switch {
	case !fs.ValidPath(key) || strings.Contains(key, ":") || !filepath.IsLocal(filepath.FromSlash(key)):
		return "", errors.New("a script may load only files in its own folder or below")
	case !s.OnDisk:
		return "", fmt.Errorf("this script is inside another file, which holds no %s", key)
	case len(s.Loaded) == mostLoaded:
		return "", fmt.Errorf("a script may load at most %d files", mostLoaded)
	}
	if s.Asked != nil {
		s.Asked(s.Path(key))
	}
	data, err := s.readBelow(key)
	if errors.Is(err, fs.ErrNotExist) && path.Ext(key) == "" && safefile.Exists(s.Path(key)+filepath.Ext(s.Name)) {
		return "", fmt.Errorf("%w; did you mean %s?", err, path.Base(key)+filepath.Ext(s.Name))
	} else if err != nil {
		return "", err
	}
	file, err := newSource(s.Path(key), data, true)
	if err == nil {
		s.Loaded = append(s.Loaded, LoadedFile{key, file.Text})
	}
	return file.Text, err
}

func (s Source) readBelow(key string) ([]byte, error) {
	name := s.Path(key)
	if browser.Inside { // a page has no folders: it holds the files that the user gave it, by name
		data, err := safefile.Read(filepath.Join(filepath.Dir(s.Name), path.Base(key)))
		if err != nil {
			return nil, fmt.Errorf("%w; choose or drop it together with the script", err)
		}
		return data, nil
	}
	// Where a link cannot be followed, reading says why.
	folder, errFolder := realPath(filepath.Dir(s.Name))
	if target, err := realPath(name); err == nil && errFolder == nil {
		if way, err := filepath.Rel(folder, target); err != nil || !filepath.IsLocal(way) {
			return nil, fmt.Errorf("%s leads out of the script's folder through a link", name)
		}
	}
	return safefile.Read(name)
}

func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

// readLoaded reads a scenario's <loaded> elements.
func readLoaded(elements []*etree.Element) (files []LoadedFile, err error) {
	for _, element := range elements {
		if !xmlfile.Is(element, "loaded") {
			continue
		}
		key := attr(element, "name")
		if err := onlyAttrs(element, "name"); err != nil {
			return nil, err
		} else if !fs.ValidPath(key) || len(files) == mostLoaded || slices.ContainsFunc(files, func(file LoadedFile) bool { return file.Key == key }) {
			return nil, fmt.Errorf(`each <loaded> needs a name of its own, such as "lib/moves.star", and there may be %d`, mostLoaded)
		}
		file, err := newSource(key, []byte(element.Text()), false)
		if err != nil {
			return nil, err
		}
		files = append(files, LoadedFile{key, file.Text})
	}
	return files, nil
}

func writeSource(root *etree.Element, source Source) {
	element := root.CreateElement("source")
	element.CreateAttr("name", filepath.Base(source.Name))
	element.SetText(source.Text)
	for _, file := range source.Loaded {
		element := root.CreateElement("loaded")
		element.CreateAttr("name", file.Key)
		element.SetText(file.Text)
	}
}
