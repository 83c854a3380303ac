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

	"github.com/spf13/cobra"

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
	kind       outfile.Kind
	file       outfile.File
	// render is set for a report.
	render func(io.Writer, document.Report) error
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
	guard           outfile.Guard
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
		if err := o.claim(t, asJSON); err != nil {
			return err
		}
		o.wanted = append(o.wanted, t)
	}
	return nil
}

// claim gives a target its file, or stdout.
func (o *outputs) claim(t *target, asJSON bool) (err error) {
	// Replacing the file that stdout is sent to would lose what is printed.
	if t.kind != outfile.Shard && isSameFile(t.path, os.Stdout) {
		t.path = "-"
	}
	printed := slices.IndexFunc(o.wanted, (*target).isStdout)
	switch {
	case !t.isStdout() || t.kind == outfile.Shard:
		t.file, err = o.guard.Claim(t.flag, t.path, t.kind)
	case asJSON:
		err = t.errorf("--json has stdout already; name a file")
	case printed >= 0:
		err = t.errorf("--%s writes there already", o.wanted[printed].flag)
	}
	return err
}

func isSameFile(path string, file *os.File) bool {
	named, err := os.Stat(path)
	open, openErr := file.Stat()
	return err == nil && openErr == nil && os.SameFile(named, open)
}

// spareUnknownInputs gives up each report that would replace anything but an
// earlier report. A claims file that was not read in full may name it as an input.
func (o *outputs) spareUnknownInputs() error {
	var kept []*target
	var errs []error
	for _, t := range o.wanted {
		old, err := t.file.Replaces()
		if err == nil && (len(old) == 0 || page.IsReport(old) || markdown.IsReport(old) || junit.IsReport(old)) {
			kept = append(kept, t)
		} else {
			errs = append(errs, t.errorf("that file is left as it is: it is no earlier report, and a claims file with errors may name it as an input"))
		}
	}
	o.wanted = kept
	return errors.Join(errs...)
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

// Stat looks at a file without opening it.
func (d *watchedDisk) Stat(name string) (fs.FileInfo, error) { return fs.Stat(input.Disk, name) }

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
