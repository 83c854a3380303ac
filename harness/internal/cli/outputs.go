package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bothways-go/bothways/harness/internal/cluster/shard"
	"github.com/bothways-go/bothways/harness/internal/report"
	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/harness/internal/report/junit"
	"github.com/bothways-go/bothways/harness/internal/report/markdown"
	"github.com/bothways-go/bothways/harness/internal/report/page"
	"github.com/bothways-go/bothways/harness/internal/report/text"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/terminal"
)

// A target is one file that a flag may ask for.
type target struct {
	flag, path string
	file       outfile.File
	// render is set for a report.
	render func(io.Writer, document.Report) error
	// isTable marks the policy, which may be printed below the answers, and isShard the file that is resumed.
	isTable, isShard bool
}

func (t *target) isWanted() bool { return t != nil && t.path != "" }

func (t *target) isStdout() bool { return t.path == "-" }

func (t *target) errorf(format string, args ...any) error {
	return fmt.Errorf("--%s %s: %w", t.flag, t.path, fmt.Errorf(format, args...))
}

// outputs are all that a command writes. The zero value writes only to stdout.
type outputs struct {
	offered, wanted []*target
	policy          *target
}

func (o *outputs) offer(cmd *cobra.Command, flag, usage string) *target {
	t := &target{flag: flag}
	cmd.Flags().StringVar(&t.path, flag, "", usage)
	o.offered = append(o.offered, t)
	return t
}

func (o *outputs) offerReports(cmd *cobra.Command) {
	const where = " to `FILE` (- is stdout)"
	o.offer(cmd, "html", "write a page with pictures"+where).render = page.Write
	o.offer(cmd, "markdown", "write a report in Markdown"+where).render = markdown.Write
	o.offer(cmd, "junit", "write JUnit XML"+where).render = junit.Write
}

// prepare refuses files that could not be written, before any work is done.
func (o *outputs) prepare(cmd *cobra.Command, asJSON bool) error {
	for _, t := range o.offered {
		if !cmd.Flags().Changed(t.flag) || t.path == "" && t.render == nil {
			continue
		}
		if err := t.check(asJSON); err != nil {
			return err
		}
		for _, other := range o.wanted {
			if t.isStdout() == other.isStdout() && (t.isStdout() || t.file.Overlaps(other.file)) {
				return t.errorf("--%s writes there already", other.flag)
			}
		}
		o.wanted = append(o.wanted, t)
	}
	return nil
}

func (t *target) check(asJSON bool) (err error) {
	if t.isShard {
		// The store has its own checks, and a finished shard may be read-only.
		t.file, _ = outfile.Check(t.path)
		return nil
	}
	// Replacing the file that stdout is sent to would lose what is printed.
	if isSameFile(t.path, os.Stdout) {
		t.path = "-"
	}
	switch {
	case t.isStdout() && asJSON:
		return t.errorf("--json has stdout already; name a file")
	case t.isStdout():
		return nil
	case strings.HasPrefix(t.path, "--"):
		return t.errorf("a file's name must follow --%s", t.flag)
	case t.isNamedLikeInput():
		return t.errorf("that is named like an input file; the output's own name must follow --%s", t.flag)
	case shard.IsShard(t.path):
		return t.errorf("that file is a shard, and its counts would be lost")
	}
	t.file, err = outfile.Check(t.path)
	if err != nil {
		return t.errorf("cannot write there: %w", err)
	}
	return nil
}

// isNamedLikeInput catches "audit --html claims.yaml", where the report's name was forgotten.
func (t *target) isNamedLikeInput() bool {
	return input.HasExtension(t.path, ".yaml", ".yml", ".star") || !t.isTable && input.HasExtension(t.path, ".csv", ".tsv", ".xlsx")
}

func isSameFile(path string, file *os.File) bool {
	named, err := os.Stat(path)
	open, openErr := file.Stat()
	return err == nil && openErr == nil && os.SameFile(named, open)
}

// protect refuses an output that would replace one of these input files, of which - is stdin.
func (o *outputs) protect(paths ...string) error {
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" {
			info, err = os.Stdin.Stat()
		}
		for _, t := range o.wanted {
			if err == nil && t.file.Is(info) {
				return t.errorf("that file is an input, and an output never overwrites one")
			}
		}
	}
	return nil
}

// A watchedDisk notes the files that are opened, such as the tables that claims name.
type watchedDisk struct {
	opened []string
}

// Open notes the name.
func (d *watchedDisk) Open(name string) (fs.File, error) {
	d.opened = append(d.opened, name)
	return input.Disk.Open(name)
}

// write sends a result to each report that is wanted, and to stdout as text or JSON.
func (o *outputs) write(cmd *cobra.Command, s *settings, result report.Result) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	// An interrupted run prints what it has, but replaces no report.
	reports := slices.DeleteFunc(slices.Clone(o.wanted), func(t *target) bool { return t.render == nil || ctx.Err() != nil })
	if s.json && len(reports) == 0 {
		return result.WriteJSON(out)
	}
	built := result.Document(ctx, report.Builder{
		Options: s.options, Brief: len(reports) == 0,
		Pictures: slices.ContainsFunc(reports, func(t *target) bool { return t.flag == "html" }),
	})
	var errs []error
	for _, t := range reports {
		errs = append(errs, t.writeReport(ctx, out, built))
	}
	if s.json {
		errs = append(errs, result.WriteJSON(out, causes(errors.Join(errs...))...))
	} else if !slices.ContainsFunc(reports, (*target).isStdout) {
		buffered := bufio.NewWriter(out)
		text.Write(terminal.For(buffered), built)
		errs = append(errs, buffered.Flush())
	}
	return errors.Join(errs...)
}

func (t *target) writeReport(ctx context.Context, stdout io.Writer, built document.Report) error {
	var page bytes.Buffer
	err := cmp.Or(t.render(&page, built), ctx.Err())
	if err == nil && t.isStdout() {
		_, err = page.WriteTo(stdout)
	} else if err == nil {
		err = t.file.Write(page.Bytes())
	}
	if err != nil {
		return t.errorf("cannot write the report: %w", err)
	}
	return nil
}
