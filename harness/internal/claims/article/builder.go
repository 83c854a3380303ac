package article

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A cell longer than longestCell shows that its table only lays out the page. widestTable bounds what colspan and rowspan can add.
const longestCell, widestTable = 600, 100

// A builder gathers an article's blocks, from any format.
type builder struct {
	*Article
	text []byte
	// kind and start are those of the block, or the cell, that is being written.
	kind     Kind
	start    int
	hasSpace bool // one is due before the next letter
	table    *openTable
	htmlState
}

type openTable struct {
	rows [][]Span
	// cells has each cell once, and carried those that reach down into the next rows, by column.
	cells   []Span
	carried map[int]carriedCell
	// across and down are the extent of the open cell; 0 between cells.
	across, down int
}

type carriedCell struct {
	Span
	rows int
}

func isHan(r rune) bool {
	return unicode.Is(unicode.Han, r) || '\u3000' <= r && r <= '\u303f' || '\uff01' <= r && r <= '\uff0f'
}

// write adds text that starts on the given line. Outside code, a run of spaces becomes one.
func (b *builder) write(text string, line int) {
	for _, r := range text {
		last, _ := utf8.DecodeLastRune(b.text[b.start:])
		// These group digits where a plain space would part two numbers.
		isGrouping := (r == '\u00a0' || r == '\u2009' || r == '\u202f') && unicode.IsDigit(last) && !b.hasSpace
		switch {
		case unicode.Is(unicode.Cf, r) && r != '\u200d':
		case unicode.IsSpace(r) && !isGrouping && (b.kind != Code || r == '\n' && len(b.text) == b.start):
			b.hasSpace = b.hasSpace || len(b.text) > b.start && !(r == '\n' && isHan(last))
		default:
			if b.hasSpace {
				b.text, b.hasSpace = append(b.text, ' '), false
			}
			if len(b.lines) == 0 || b.lines[len(b.lines)-1].line != line {
				b.lines = append(b.lines, lineStart{len(b.text), line})
			}
			b.text = utf8.AppendRune(b.text, r)
		}
		if r == '\n' {
			line++
		}
	}
}

func (b *builder) space() { b.hasSpace = len(b.text) > b.start }

// cut ends the text that is being written, and returns its span.
func (b *builder) cut() Span {
	span := Span{b.start, b.start + len(strings.TrimRightFunc(string(b.text[b.start:]), unicode.IsSpace))}
	if len(b.text) > b.start {
		b.text = append(b.text, '\n')
	}
	b.start, b.hasSpace = len(b.text), false
	return span
}

// begin ends the open block and starts another. Within a cell, it only parts words.
func (b *builder) begin(kind Kind) {
	if b.table != nil && b.table.across > 0 {
		if kind != Heading && kind != Code && len(b.text)-b.start <= longestCell {
			b.space()
			return
		}
		b.dissolveTable()
	}
	if span := b.cut(); !span.IsEmpty() && b.table != nil && len(b.table.cells) > 0 {
		b.table.cells = append(b.table.cells, span)
	} else if !span.IsEmpty() {
		b.Blocks = append(b.Blocks, Block{Span: span, Kind: b.kind})
	} else if b.kind == Item && kind == Paragraph {
		return // an item's first paragraph is the item
	}
	b.kind = kind
}

func (b *builder) beginTable() {
	// A table around another only lays out the page.
	b.dissolveTable()
	b.begin(Paragraph)
	b.table, b.kind = &openTable{carried: map[int]carriedCell{}}, Paragraph
}

func (b *builder) beginRow() {
	b.endCell()
	if b.table != nil {
		b.table.rows = append(b.table.rows, nil)
		b.table.carry()
	}
}

// beginCell starts a cell that covers the given numbers of columns and rows.
func (b *builder) beginCell(across, down int) {
	b.endCell()
	b.begin(Paragraph)
	if b.table == nil {
		return
	}
	if len(b.table.rows) == 0 {
		b.beginRow()
	}
	b.table.across, b.table.down = max(across, 1), down
}

func (b *builder) endCell() {
	t := b.table
	if t == nil || t.across == 0 {
		return
	}
	if len(b.text)-b.start > longestCell {
		b.dissolveTable()
		return
	}
	cell, row := b.cut(), &t.rows[len(t.rows)-1]
	if t.down > 1 && len(*row) < widestTable {
		t.carried[len(*row)] = carriedCell{cell, t.down - 1}
	}
	*row, t.cells = append(*row, cell), append(t.cells, cell)
	for ; t.across > 1 && len(*row) < widestTable; t.across-- {
		*row = append(*row, Span{cell.End, cell.End})
	}
	t.across = 0
	t.carry()
}

// carry fills the row's next columns with the cells that reach down into them.
func (t *openTable) carry() {
	row := &t.rows[len(t.rows)-1]
	for cell := t.carried[len(*row)]; cell.rows > 0; cell = t.carried[len(*row)] {
		t.carried[len(*row)] = carriedCell{cell.Span, cell.rows - 1}
		*row = append(*row, cell.Span)
	}
}

func (b *builder) endTable() {
	b.endCell()
	if b.table != nil {
		rows := slices.DeleteFunc(b.table.rows, func(row []Span) bool {
			return !slices.ContainsFunc(row, func(cell Span) bool { return !cell.IsEmpty() })
		})
		if len(rows) > 1 && slices.ContainsFunc(rows, func(row []Span) bool { return len(row) > 1 }) {
			cells := b.table.cells
			b.Blocks, b.table = append(b.Blocks, Block{Span{cells[0].Start, cells[len(cells)-1].End}, Table, rows}), nil
		}
	}
	b.dissolveTable()
	b.begin(Paragraph)
}

// dissolveTable makes paragraphs of the open table's cells.
func (b *builder) dissolveTable() {
	if b.table == nil {
		return
	}
	for _, cell := range b.table.cells {
		if !cell.IsEmpty() {
			b.Blocks = append(b.Blocks, Block{Span: cell, Kind: Paragraph})
		}
	}
	b.table = nil
}

func (b *builder) finish() *Article {
	b.endSuperscript()
	b.endTable()
	b.Text = string(b.text)
	if len(b.Blocks) > 0 && b.Blocks[0].Kind == Heading && b.Title == "" {
		b.Title = b.At(b.Blocks[0].Span)
	}
	return b.Article
}
