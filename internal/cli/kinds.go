package cli

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/signed"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/film"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/report"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
	"github.com/mooreland/mooreland/mapfmt"
)

// What each command may replace.

func unlessRun() objection {
	return unless("a run", func(_ string, data []byte) bool { return jsonfile.Format(data) == lab.RunFormat })
}

func unlessRender() objection {
	return unless("a picture that render drew", func(_ string, data []byte) bool { return signed.By(data, film.Signature) })
}

func unlessReport() objection {
	return unless("a report", func(_ string, data []byte) bool { return report.Recognizes(data) })
}

// unlessExport lets only a machine file replace a machine file, which may have been drawn.
func unlessExport(format string) objection {
	if strings.EqualFold(format, "json") {
		return unless("a machine", func(_ string, data []byte) bool { return jsonfile.Format(data) == fsm.FileFormat })
	}
	return unless("exported code or a diagram", func(_ string, data []byte) bool {
		head := textfile.Head(data[:min(len(data), 400)])
		return strings.Contains(head, ", exported by Mooreland") || strings.HasPrefix(head, "digraph machine {\n  rankdir=LR;") ||
			strings.HasPrefix(head, "stateDiagram-v2\n  direction LR\n  state \"") || strings.HasPrefix(head, "<svg") && strings.Contains(head, `font-family="Go, `)
	})
}

// unlessMap wants the format that the name asks for. Any PNG can be read as a map, but only a grey one is taken for one.
func (p *program) unlessMap() objection {
	formats := map[string]mapfmt.Format{
		".mp": mapfmt.MP, ".tga": mapfmt.TGA, ".png": mapfmt.PNG, ".txt": mapfmt.Text, ".csv": mapfmt.Text, ".tmx": mapfmt.TMX, ".tmj": mapfmt.TMJ, ".json": mapfmt.TMJ,
	}
	return unless("a map of this format", func(path string, data []byte) bool {
		if picture, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && picture.ColorModel != color.GrayModel {
			return false
		}
		decoded, err := setup.DecodeMap(p.worlds.List, path, data, mapfmt.Options{})
		return err == nil && decoded.Format == formats[strings.ToLower(filepath.Ext(path))]
	})
}

// unlessStudy takes a study with no runs, and one whose runs will all be there again.
func unlessStudy(again func(earlier *study.Results) bool, advice string) objection {
	return func(path string) error {
		file, err := safefile.Open(path)
		if err != nil {
			return otherKind("a study", nil)
		}
		defer file.Close()
		head, _ := io.ReadAll(io.LimitReader(file, 1<<16)) // what cannot be read is no study
		earlier, err := readResults(path)
		switch format := jsonfile.Format(head); {
		case err != nil && format == study.Format:
			return errors.New("a study is saved here that cannot be read")
		case err != nil || !earlier.IsStudy():
			return otherKind("a study", head)
		}
		done, planned := earlier.Progress()
		switch {
		case done == 0 || again(earlier):
			return nil
		case done < planned:
			return fmt.Errorf("an unfinished study is saved here (%d of %d runs)%s", done, planned, advice)
		}
		return fmt.Errorf("another study is saved here, with %s%s", textfile.Count(done, "run"), advice)
	}
}
