package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/setup"
)

func (p *program) starter() *cobra.Command {
	return &cobra.Command{
		Use: "new NAME", Short: "Write NAME.star, a working script of a world to change", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if languages := p.worlds.Languages(); len(languages) > 0 {
				return p.writeStarter(languages[0], args[0])
			}
			return errors.New("this program has no scripted worlds")
		},
	}
}

func (p *program) writeStarter(language setup.Language, name string) error {
	name = strings.TrimSuffix(name, language.Extension())
	if strings.TrimSpace(name) == "" || os.IsPathSeparator(name[len(name)-1]) {
		return usagef("the world needs a name")
	}
	path := name + language.Extension()
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s: it exists already, and is left as it is", path)
	}
	if err := safefile.Write(path, []byte(language.Starter(filepath.Base(name)))); err != nil {
		return err
	}
	_, err := fmt.Fprintf(p.out, "Wrote %s. Next:\n  mooreland evolve %[2]s\n  mooreland %[2]s\n", path, shellwords.Join([]string{path}))
	return err
}
