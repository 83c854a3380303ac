package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/internal/jsonout"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/version"
	"github.com/bothways-go/bothways/simulate"
)

// addVersion gives the root the version command, and --version for the same.
func addVersion(root *cobra.Command) {
	var asJSON, wanted bool
	show := func(cmd *cobra.Command, _ []string) error { return printVersion(cmd, asJSON) }
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Show the revision, and the kernels that this CPU has",
		Example: "  bothways version\n  bothways version --json",
		Args:    cobra.NoArgs,
		RunE:    show,
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	root.AddCommand(cmd)
	root.Flags().BoolVar(&wanted, "version", false, "show the revision and this CPU's kernels")
	root.Flags().BoolVar(&asJSON, "json", false, "with --version, print one JSON object")
	root.RunE = func(root *cobra.Command, args []string) error {
		if wanted {
			return show(root, args)
		}
		noticeIdle(root, "without a command or --version", "json")
		return root.Help()
	}
}

func printVersion(cmd *cobra.Command, asJSON bool) error {
	v := struct {
		Format int `json:"format"`
		version.Build
		Go       string   `json:"go"`
		Platform string   `json:"platform"`
		Kernels  []string `json:"kernels"`
	}{Format: report.JSONFormat, Build: version.Running(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	v.Kernels = lists.Map(simulate.Kernels(), simulate.Kernel.String)
	if asJSON {
		return jsonout.Write(cmd.OutOrStdout(), v)
	}
	revision := cmp.Or(v.Revision, "not recorded in this build")
	if v.Modified {
		revision += ", with uncommitted changes"
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "bothways %s\nrevision  %s\nbuilt     %s, %s\nkernels   %s\n",
		v.Version, revision, v.Go, v.Platform, strings.Join(v.Kernels, ", "))
	return err
}
