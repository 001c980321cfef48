package study

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
)

// A study file may be of any size, and is read a value at a time: an arm, a part or a record.
const maxValue = 250 << 20

// DecodeResults is [ReadResults] for a file's content.
func DecodeResults(path string, data []byte) (*Results, error) {
	switch jsonfile.Format(data) {
	case Format:
		return readStudy(path, bytes.NewReader(data))
	case lab.RunFormat:
		return readRun(path, data)
	}
	_, err := jsonfile.Decode[jsonfile.Header](path, data, studyHeader())
	return nil, cmp.Or(err, fmt.Errorf("%s: this is not a %s file", path, Format))
}

// ReadResults reads a study file or a saved run. A last line that a crash cut short is left out.
func ReadResults(path string, file fs.File) (*Results, error) {
	buffered := bufio.NewReaderSize(file, 1<<16)
	head, _ := buffered.Peek(buffered.Size()) // reading on gives the error again
	if jsonfile.Format(head) == Format {
		return readStudy(path, buffered)
	}
	data, err := safefile.ReadFile(path, peeked{file, buffered})
	if err != nil {
		return nil, err
	}
	return DecodeResults(path, data)
}

type peeked struct {
	fs.File
	whole io.Reader
}

func (p peeked) Read(into []byte) (int, error) { return p.whole.Read(into) }

func readRun(path string, data []byte) (*Results, error) {
	run, err := lab.ParseRunFile(path, data)
	if err != nil {
		return nil, err
	}
	file := studyFile{Header: studyHeader(), Program: run.Program, Commands: []string{run.Command}, Warnings: slices.Concat(run.InputWarnings, run.Warnings), Parts: parts{}}
	file.Arms = []savedArm{{Name: run.Name, Saved: file.Parts.pack(run.Saved)}}
	file.Records = []Record{{Result: run.Result}}
	return &Results{file, true}, nil
}

var errLongValue = fmt.Errorf("it is over the limit of %d MiB for one value", maxValue>>20)

// A studyReader holds no more of the text than one value.
type studyReader struct {
	path    string
	text    io.LimitedReader // to the longest value
	decoder *json.Decoder
	file    studyFile
}

func readStudy(path string, from io.Reader) (*Results, error) {
	r := &studyReader{path: path, file: studyFile{Parts: parts{}}}
	r.text = io.LimitedReader{R: transform.NewReader(from, unicode.BOMOverride(unicode.UTF8.NewDecoder())), N: maxValue}
	r.decoder = json.NewDecoder(&r.text)
	if err := r.object(); err != nil {
		return nil, err
	}
	if err := r.appended(); err != nil {
		return nil, err
	}
	if err := r.file.settle(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Results{file: r.file}, nil
}

func (r *studyReader) place(what string, args ...any) string {
	return fmt.Sprintf("%s (%s)", r.path, fmt.Sprintf(what, args...))
}

func (r *studyReader) broken(place string, err error) error {
	switch ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); {
	case err == nil:
		return nil
	case ended && r.text.N == 0:
		return fmt.Errorf("%s: %w", place, errLongValue)
	case ended:
		return fmt.Errorf("%s: broken JSON: the file ends too early", place)
	}
	return fmt.Errorf("%s: broken JSON: %w", place, err)
}

func (r *studyReader) raw(place string) (value json.RawMessage, err error) {
	r.text.N = maxValue
	err = r.decoder.Decode(&value)
	return value, r.broken(place, err)
}

// each calls read for all that is in the next list or object, with its key if it has one.
func (r *studyReader) each(place string, opening json.Delim, read func(key string) error) error {
	if token, err := r.decoder.Token(); err != nil {
		return r.broken(place, err)
	} else if token != opening {
		return fmt.Errorf("%s: it must start with %s", place, opening)
	}
	for r.decoder.More() {
		var key string
		if opening == '{' {
			token, err := r.decoder.Token()
			if err != nil {
				return r.broken(place, err)
			}
			key, _ = token.(string)
		}
		if err := read(key); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return r.broken(place, err)
}

func next[T any](r *studyReader, place string) (*T, error) {
	text, err := r.raw(place)
	if err != nil {
		return nil, err
	}
	return jsonfile.ParseExact[T](place, string(text))
}

// object reads the long values one by one, and the rest together, with those left empty.
func (r *studyReader) object() error {
	var rest [][]byte
	outline := func() string { return "{" + string(bytes.Join(rest, []byte(","))) + "}" }
	var keys []string
	err := r.each(r.path, '{', func(key string) (err error) {
		place, value := r.place("%q", suggest.Shorten(key)), json.RawMessage("[]")
		switch key {
		case "arms":
			err = r.each(place, '[', r.arm)
		case "records":
			err = r.each(place, '[', r.record)
		case "parts":
			value, err = json.RawMessage("{}"), r.each(place, '{', r.part)
		default:
			value, err = r.raw(place)
		}
		name, _ := json.Marshal(key) // any string can be
		keys, rest = append(keys, key), append(rest, slices.Concat(name, []byte(":"), value))
		if err != nil || key != "version" && len(keys) <= mostKeys {
			return err
		} else if key != "version" {
			return jsonfile.Exact[studyFile](r.place("its top level"), outline())
		}
		header, err := jsonfile.Parse[jsonfile.Header](place, outline())
		if err != nil {
			return err
		}
		return jsonfile.Header{Format: Format, Version: header.Version}.Check(r.path, studyHeader())
	})
	if err != nil {
		return err
	}
	whole, err := jsonfile.ParseExact[studyFile](r.place("its top level"), outline())
	if err == nil {
		whole.Arms, whole.Parts, whole.Records = r.file.Arms, r.file.Parts, r.file.Records
		r.file = *whole
	}
	return err
}

// With more keys than these, some are unknown.
const mostKeys = 20

func (r *studyReader) arm(string) error {
	arm, err := next[savedArm](r, r.place("arm %d", len(r.file.Arms)+1))
	if err == nil {
		arm.Saved = r.file.Parts.pack(arm.Saved) // version 1 has no parts
		r.file.Arms = append(r.file.Arms, *arm)
	}
	return err
}

func (r *studyReader) part(id string) error {
	place := r.place("part %q", suggest.Shorten(id))
	text, err := next[string](r, place)
	if err != nil {
		return err
	}
	if digest(*text) != id {
		return fmt.Errorf("%s: it has been changed since the study was saved", place)
	}
	r.file.Parts[id] = *text
	return nil
}

func (r *studyReader) record(string) error {
	text, err := r.raw(r.place("record %d", len(r.file.Records)+1))
	if err != nil {
		return err
	}
	return r.add(text)
}

func (r *studyReader) add(text []byte) error {
	place := r.place("record %d", len(r.file.Records)+1)
	record, err := jsonfile.ParseExact[Record](place, string(text))
	if err != nil {
		return err
	}
	if err := record.Check(); err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	r.file.Records = append(r.file.Records, *record)
	return nil
}

// appended reads the records that follow the object, a line each.
func (r *studyReader) appended() error {
	lines := bufio.NewReader(io.MultiReader(r.decoder.Buffered(), &r.text))
	for {
		r.text.N = maxValue
		line, err := lines.ReadBytes('\n')
		if err != nil && (err != io.EOF || r.text.N == 0) {
			return r.broken(r.place("record %d", len(r.file.Records)+1), err)
		}
		if err == io.EOF && !json.Valid(line) {
			return nil
		}
		if len(bytes.TrimSpace(line)) > 0 {
			if err := r.add(line); err != nil {
				return err
			}
		}
	}
}

// settle checks a file that has been read, and brings it to today's version.
func (f *studyFile) settle(path string) error {
	if len(f.Arms) == 0 || f.Runs < 0 || f.Runs > maxRuns {
		return fmt.Errorf("a study cannot have %d arms of %d runs; the limit is %d runs", len(f.Arms), f.Runs, maxRuns)
	}
	if f.Race && (len(f.Arms) < 2 || f.Runs == 0 || f.Shard.Count > 1) {
		return errors.New("a race has two arms or more, some runs, and no shards")
	}
	if _, err := ParseShard(f.Shard.String()); err != nil {
		return err
	}
	for i := range f.Arms {
		if f.Version == 1 {
			f.Arms[i].RecallEvaluator(f.Commands...)
		}
		if err := f.Parts.check(f.Arms[i]); err != nil {
			return err
		}
	}
	ids, seen, kept := f.armIDs(), map[runKey]bool{}, f.Records[:0]
	for i, record := range f.Records {
		if f.Version > 1 && record.ArmID == "" {
			return fmt.Errorf(`record %d: the key "arm_id" is missing`, i+1)
		}
		own := record.Arm >= 0 && record.Arm < len(f.Arms) && (f.Version == 1 || record.ArmID == ids[record.Arm]) && f.plans(record)
		if !own && f.Version > 1 {
			return fmt.Errorf("record %d is not of this study: no arm here has its settings, maps and seed", i+1)
		}
		if own && !seen[record.key()] {
			seen[record.key()], kept = true, append(kept, record)
		}
	}
	// Two commands could write to one file of version 1.
	if strays := len(f.Records) - len(kept); strays > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s: left out %s that it holds twice, or that another study wrote to it", path, textfile.Count(strays, "run")))
	}
	f.Header, f.Records = studyHeader(), kept
	return nil
}
