package article

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/bothways-go/bothways/internal/lazy"
)

// markdown adds CommonMark with tables and strikethrough.
func (b *builder) markdown(lines []string) {
	b.takeFrontMatter(lines)
	m := markdownReader{builder: b, source: []byte(strings.Join(lines, "\n"))}
	offset := 0
	for _, line := range lines {
		m.starts, offset = append(m.starts, offset), offset+len(line)+1
	}
	root := parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser())).Parse(m.source)
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { return m.visit(node, entering), nil }) // visit has no errors
}

var settingPattern = lazy.Regexp(`^([\w-]+) ?[:=] *["']?(.*?)["']?\s*$`)

// takeFrontMatter blanks the settings that a site generator keeps above the text, but for their title.
func (b *builder) takeFrontMatter(lines []string) {
	first := 1 + slices.IndexFunc(lines[1:], func(line string) bool { return !strings.HasPrefix(line, "#") })
	if fence := lines[0]; fence != "---" && fence != "+++" || len(lines) < 3 || !settingPattern().MatchString(lines[first]) {
		return
	}
	for i := range slices.Index(lines[1:], lines[0]) + 2 {
		if match := settingPattern().FindStringSubmatch(lines[i]); match != nil && match[1] == "title" {
			b.Title = match[2]
			if strings.Trim(b.Title, ">|+-") == "" {
				b.Title = indentedAfter(lines[i+1:])
			}
		}
		lines[i] = ""
	}
}

// indentedAfter joins the lines of a block scalar.
func indentedAfter(lines []string) string {
	end := slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(line, " ") })
	return strings.Join(strings.Fields(strings.Join(lines[:max(end, 0)], " ")), " ")
}

type markdownReader struct {
	*builder
	source []byte
	starts []int // of the source's lines
}

func (m markdownReader) lineAt(offset int) int {
	before, _ := slices.BinarySearch(m.starts, offset+1)
	return before
}

func (m markdownReader) visit(node ast.Node, entering bool) ast.WalkStatus {
	if _, isBlock := node.(ast.BlockNode); isBlock && m.unseen.isInline {
		m.unseen = element{}
	}
	begin := func(kind Kind) {
		if !entering {
			kind = Paragraph
		}
		m.begin(kind)
	}
	switch node := node.(type) {
	case *ast.Heading:
		begin(Heading)
	case *ast.ListItem:
		begin(Item)
	case *ast.Paragraph:
		begin(Paragraph)
	case *ast.CodeBlock:
		begin(Code)
		if entering && len(node.Value.Segments()) > 0 {
			m.write(node.Value.Str(m.source), m.lineAt(node.Value.Segments()[0].Start))
		}
	case *ast.Emphasis:
		// The stars in 2*3*4 are products, and without them the digits would join.
		if before, isText := node.PreviousSibling().(*ast.Text); isText && endsInDigit(before.Value.Bytes(m.source)) {
			m.write("*", m.lineOf(node))
		}
	case *gfm.Strikethrough:
		if bytes.HasPrefix(m.source[max(node.Pos(), 0):], []byte("~~")) {
			return ast.WalkSkipChildren
		}
		m.words(node, "~") // as in 1~2% and 3~4%
	case *ast.Link:
		m.followLink(entering)
	case *ast.Image:
		return ast.WalkSkipChildren
	case *gfm.Table:
		if entering {
			m.beginTable()
		} else {
			m.endTable()
		}
	default:
		if entering {
			m.enter(node)
		}
	}
	return ast.WalkContinue
}

func endsInDigit(text []byte) bool { return len(text) > 0 && isDigit(text[len(text)-1]) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (m markdownReader) lineOf(node ast.Node) int { return m.lineAt(max(node.Pos(), 0)) }

func (m markdownReader) enter(node ast.Node) {
	switch node := node.(type) {
	case *gfm.TableHeader, *gfm.TableRow:
		m.beginRow()
	case *gfm.TableCell:
		m.beginCell(1, 1)
	case *ast.HTMLBlock:
		m.html(node.Value.Str(m.source), m.lineOf(node))
	case *ast.RawHTML:
		wasSeen := m.unseen.depth == 0
		m.html(node.Value.Str(m.source), m.lineOf(node))
		m.unseen.isInline = m.unseen.isInline || wasSeen
	case *ast.AutoLink:
		m.write(node.Label.Str(m.source), m.lineOf(node))
	case *ast.CodeSpan:
		start := len(m.text)
		m.words(node, node.Value.Value(m.source))
		// In a table, code is only a way to line digits up.
		if m.table == nil {
			m.quiet = append(m.quiet, Span{start, len(m.text)})
		}
	case *ast.Text:
		words := node.Value.Value(m.source)
		if node.SoftLineBreak() || node.HardLineBreak() {
			words += "\n"
		}
		m.words(node, words)
	}
}

func (m markdownReader) words(node ast.Node, words string) {
	if m.unseen.depth == 0 {
		m.write(words, m.lineOf(node))
	}
}
