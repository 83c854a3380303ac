package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/cli/starter"
	"github.com/bothways-go/bothways/internal/words"
)

func (p Program) newNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new NAME",
		Short:   "Write a starter model, NAME.star, and its claims file, NAME.yaml",
		Example: "  bothways new pig\n  bothways audit pig.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("give one name, as in: %s pig", cmd.CommandPath())
			}
			model, claims, err := starter.Write(args[0])
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s and %s. Next:\n  %s\n  %s\n", words.Printable(model), words.Printable(claims),
				words.Printable(words.Shell(p.Name, "check", model)), words.Printable(words.Shell(p.Name, "audit", claims)))
			return nil
		},
	}
}
