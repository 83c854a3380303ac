// Package junit writes a report as JUnit XML, for the dashboards of CI systems.
// It fails just where the exit status does: a finding is a failure, and bad input an error.
package junit

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/words"
)

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type suites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	counts
	Suites []suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	counts
	Cases  []testCase `xml:"testcase"`
	Output string     `xml:"system-out,omitempty"`
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Line    int      `xml:"line,attr,omitempty"`
	Failure *outcome `xml:"failure"`
	Error   *outcome `xml:"error"`
	Skipped *outcome `xml:"skipped"`
	Output  string   `xml:"system-out,omitempty"`
}

type outcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func (c *counts) add(test testCase) {
	c.Tests++
	switch {
	case test.Failure != nil:
		c.Failures++
	case test.Error != nil:
		c.Errors++
	case test.Skipped != nil:
		c.Skipped++
	}
}

func (all *suites) add(name string, cases []testCase) {
	s := suite{Name: words.Printable(name), Cases: cases}
	for i, test := range cases {
		cases[i].Class = s.Name
		s.counts.add(test)
		all.counts.add(test)
	}
	all.Suites = append(all.Suites, s)
}

// IsReport reports whether a text looks like one that [Write] wrote.
func IsReport(text []byte) bool { return bytes.HasPrefix(text, []byte(xml.Header+"<testsuites ")) }

// Write writes one suite for each section, and one for any errors.
func Write(out io.Writer, report document.Report) error {
	all := suites{Name: words.Printable(report.Title)}
	var errs []testCase
	for i, text := range report.Errors {
		text = words.Printable(text)
		errs = append(errs, testCase{Name: fmt.Sprintf("error %d", i+1), Error: &outcome{text, "bad input", text}})
	}
	if len(errs) > 0 {
		all.add("input", errs)
	}
	for _, section := range report.Sections {
		var cases []testCase
		for _, entry := range section.Entries {
			cases = append(cases, caseOf(entry, report.Columns))
		}
		for _, claim := range section.ToDo {
			cases = append(cases, testCase{
				Name: words.Printable(claim.ID), File: words.Printable(claim.File), Line: claim.Line,
				Skipped: &outcome{Message: words.Printable("still to do: " + claim.Quote.String())},
			})
		}
		all.add(cmp.Or(section.Name, section.Title), cases)
		all.Suites[len(all.Suites)-1].Output = coverage(section.Coverage)
	}
	markup, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = io.WriteString(out, xml.Header+string(markup)+"\n")
	}
	return err
}

func coverage(c *document.Coverage) string {
	if c == nil {
		return ""
	}
	lines := []string{words.Printable(c.Summary)}
	for _, figure := range c.Unclaimed {
		lines = append(lines, words.Printable(fmt.Sprintf("unclaimed: %s (%s:%d)", figure.Quote.Figure, figure.File, figure.Line)))
	}
	return strings.Join(lines, "\n")
}

func caseOf(entry document.Entry, columns document.Columns) testCase {
	message := words.Printable(entry.Brief(columns))
	lines := []string{"verdict: " + entry.FullVerdict()}
	if entry.Values != "" {
		lines = append(lines, words.Printable("row: "+entry.Values))
	}
	if entry.Quote != nil {
		lines = append(lines, words.Printable("quote: "+entry.Quote.String()))
	}
	for _, fact := range entry.Facts {
		lines = append(lines, words.Printable(fact.Label+": "+fact.Text.String()))
	}
	details := strings.Join(append(lines, "reproduce: "+words.Printable(entry.Command)), "\n")
	test := testCase{Name: words.Printable(entry.ID), File: words.Printable(entry.File), Line: entry.Line}
	switch {
	case entry.Finding:
		test.Failure = &outcome{message, entry.Verdict, details}
	case entry.Tone == document.Doubt:
		test.Skipped, test.Output = &outcome{Message: message}, details
	default:
		test.Output = details
	}
	return test
}
