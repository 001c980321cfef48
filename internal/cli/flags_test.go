package cli

import (
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mooreland/mooreland/internal/base/testenv"
)

func TestCommandsAndFlagsAreAsRecorded(t *testing.T) {
	var lines []string
	var list func(*cobra.Command)
	list = func(command *cobra.Command) {
		lines = append(lines, command.CommandPath())
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			lines = append(lines, command.CommandPath()+" --"+flag.Name+" "+flag.Value.Type()+" ("+flag.DefValue+")")
		})
		for _, child := range command.Commands() {
			list(child)
		}
	}
	list((&program{}).root(nil))
	testenv.CompareRecord(t, "../api/commands.txt", lines)
}
