// Package godotkit puts the files of a Godot export among a user's own.
package godotkit

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/safefile"
)

// Generated reports whether a file is one that each export writes anew.
func Generated(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 400)], []byte("Each export writes this file anew"))
}

// Due returns the parts to write into a folder, and the paths of the hooks that are there already and stay.
func Due(parts []export.Part, folder string) (due []export.Part, kept, warnings []string) {
	for _, part := range parts {
		path := filepath.Join(folder, part.Name)
		if part.Once {
			if filled, err := safefile.Read(path); !errors.Is(err, fs.ErrNotExist) {
				kept = append(kept, path)
				if lacking := part.Lacks(filled); err == nil && lacking != nil {
					warnings = append(warnings, fmt.Sprintf("%s does not have %s, which this machine uses", path, strings.Join(lacking, ", ")))
				}
				continue
			}
		}
		due = append(due, part)
	}
	return due, kept, warnings
}

// Blank ends the name of the hooks in an archive, so that unpacking it never replaces those that are filled in.
const Blank = ".new"

// Archive returns the parts as a zip file.
func Archive(parts []export.Part) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, part := range parts {
		if part.Once {
			part.Name += Blank
		}
		file, err := archive.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(part.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}
