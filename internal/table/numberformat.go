package table

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/bothways-go/bothways/internal/lazy"
)

// This file mends what the library makes of a workbook's number formats.

var (
	// The library ignores conditions, and an exponent of one digit.
	conditionPattern = lazy.Regexp(`\[(<=|>=|<>|<|>|=) ?([-+.\deE]+)\]`)
	shortExponent    = lazy.Regexp(`(?:#+)?(0(?:\.[0#]*)?[eE][-+])0\b`)
	sectionPattern   = lazy.Regexp(`(?:"[^"]*"|\\.|[^;])+`)
)

// engineeringFormat is the number of the built-in ##0.0E+0.
const engineeringFormat = 48

func (b *workbook) findOddFormats() {
	b.oddFormats, b.plainStyles = map[int]string{}, map[string]int{}
	for id := 0; ; id++ {
		style, err := b.GetStyle(id)
		switch {
		case err != nil: // there are no more
			return
		case style.NumFmt == engineeringFormat:
			b.oddFormats[id] = "0.0E+0"
		case style.CustomNumFmt != nil && (conditionPattern().MatchString(*style.CustomNumFmt) || shortExponent().MatchString(*style.CustomNumFmt)):
			b.oddFormats[id] = *style.CustomNumFmt
		}
	}
}

// display returns a number's cell as it is shown, but with a minus sign where that has brackets or a colour.
func (b *workbook) display(sheet, cell string, number float64, shown string) string {
	if len(b.oddFormats) > 0 {
		style, _ := b.GetCellStyle(sheet, cell) // the sheet and the cell are there
		if format, isOdd := b.oddFormats[style]; isOdd {
			shown = cmp.Or(b.displayAs(sheet, cell, plainFormat(format, number)), shown)
		}
	}
	if number < 0 && !strings.ContainsAny(shown[:max(strings.IndexAny(shown, "0123456789"), 0)], "-−–") && strings.ContainsAny(shown, "123456789") {
		return "-" + strings.TrimSpace(strings.NewReplacer("(", "", ")", "").Replace(strings.TrimSuffix(shown, "-")))
	}
	return shown
}

// displayAs returns nothing if the library cannot use the format.
func (b *workbook) displayAs(sheet, cell, format string) (shown string) {
	if text, isQuoted := strings.CutPrefix(format, `"`); isQuoted && strings.Index(text, `"`) == len(text)-1 {
		return strings.TrimSuffix(text, `"`)
	}
	style, isMade := b.plainStyles[format]
	var err error
	if !isMade {
		style, err = b.NewStyle(&excelize.Style{CustomNumFmt: &format})
		b.plainStyles[format] = style
	}
	if cmp.Or(err, b.SetCellStyle(sheet, cell, cell, style)) == nil {
		shown, _ = b.GetCellValue(sheet, cell)
	}
	return strings.TrimSpace(shown)
}

// plainFormat returns the part of a format that applies to a number, with an exponent of two digits.
func plainFormat(format string, number float64) string {
	format = shortExponent().ReplaceAllString(format, "${1}00")
	if !conditionPattern().MatchString(format) {
		return format
	}
	for _, section := range sectionPattern().FindAllString(format, -1) {
		condition := conditionPattern().FindStringSubmatch(section)
		if condition == nil {
			return section
		}
		bound, _ := strconv.ParseFloat(condition[2], 64)
		if strings.Contains(condition[1], []string{"<", "=", ">"}[cmp.Compare(number, bound)+1]) {
			return strings.Replace(section, condition[0], "", 1)
		}
	}
	return "General"
}
