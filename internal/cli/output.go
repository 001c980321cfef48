package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/plan"
)

func (p *program) addForceFlag(command *cobra.Command) {
	command.Flags().BoolVar(&p.force, "force", false, "replace even an input, a file of another kind, or saved runs")
}

// reads notes files that the command reads, which it then does not replace.
func (p *program) reads(paths ...string) { p.inputs = append(p.inputs, paths...) }

// readsPlan notes all the files that a plan came from.
func (p *program) readsPlan(name string, opened plan.Plan) {
	if name != opened.Scenario.Name { // or it is built in
		p.reads(name)
	}
	p.reads(opened.Scenario.Files...)
	for _, named := range slices.Concat(opened.Scenario.Maps, opened.TestMaps) {
		p.reads(named.Name)
		if named.Level != nil {
			p.reads(named.Level.Files...)
		}
	}
}

// An objection says why the file at path must not be replaced, or is nil.
type objection func(path string) error

// unless objects to every file but those of one kind.
func unless(kind string, is func(path string, data []byte) bool) objection {
	return func(path string) error {
		data, err := safefile.Read(path)
		if err == nil && is(path, data) {
			return nil
		}
		return otherKind(kind, data)
	}
}

func otherKind(kind string, data []byte) error {
	if format := jsonfile.Format(data); format != "" {
		return fmt.Errorf("a %s file is saved here, and not %s", suggest.Shorten(format), kind)
	}
	return errors.New("a file is here that is not " + kind)
}

// claim comes before the work. It locks an output until the command ends, and refuses one that
// cannot be written or, without --force, whose content would be lost. All inputs must have been noted.
func (p *program) claim(path string, object objection) error {
	if err := p.reserve(path); err != nil {
		return err
	}
	return p.mayReplace(path, object)
}

func (p *program) reserve(path string) error {
	if slices.ContainsFunc(p.outputs, func(other string) bool { return safefile.Same(path, other) }) && !safefile.IsStream(path) {
		return usagef("%s is named twice as a file to write", path)
	}
	if err := safefile.CheckWritable(path); err != nil {
		return err
	}
	unlock, err := safefile.Lock(path)
	if err == nil {
		p.outputs = append(p.outputs, path)
		p.atExit(unlock)
	}
	return err
}

func (p *program) mayReplace(path string, object objection) error {
	if p.force || !holdsData(path) {
		return nil
	}
	var loss error
	if index := slices.IndexFunc(p.inputs, func(input string) bool { return safefile.Same(path, input) }); index >= 0 && p.inputs[index] == path {
		loss = errors.New("this is an input of the command")
	} else if index >= 0 {
		loss = fmt.Errorf("this is %s, an input of the command", p.inputs[index])
	} else if !safefile.IsStream(path) {
		loss = object(path)
	}
	if loss != nil {
		return fmt.Errorf("%s: %w; choose another file, or replace it with --force", path, loss)
	}
	return nil
}

func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// save writes what encode gives. Once it has begun on a file, an interrupt waits for it.
func (p *program) save(path string, encode func() ([]byte, error)) error {
	data, err := encode()
	if err != nil {
		return err
	}
	return p.write(path, data)
}

func (p *program) write(path string, data []byte) error {
	if !safefile.IsStream(path) { // whose reader may never come
		p.writing.Lock()
		defer p.writing.Unlock()
	}
	return safefile.Write(path, data)
}

// refuge returns a new place for work that was cut short and has no file of its own.
func refuge(name string) (string, error) {
	folder, err := os.MkdirTemp("", "mooreland-")
	return filepath.Join(folder, name), err
}
