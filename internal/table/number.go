package table

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bothways-go/bothways/internal/lazy"
)

var (
	// Groups of three digits, by the sign between them.
	spaceGroups = lazy.Regexp(`^[-+]?[1-9]\d{0,2}(?:[ ']\d{3})+(?:[.,]\d+)?$`)
	commaGroups = lazy.Regexp(`^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$`)
	pointGroups = lazy.Regexp(`^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$`)
	plainNumber = lazy.Regexp(`^[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?$`)

	plainSigns = strings.NewReplacer("− ", "-", "– ", "-", "−", "-", "–", "-", "’", "'")
	groupMarks = strings.NewReplacer(" ", "", "'", "")
)

// PlainNumber rewrites a cell that holds a number, as some locale spells it,
// with ASCII digits, no grouping and a decimal point. With decimalComma, 1,234 is
// a little over one and 1.234 over a thousand. Other text comes back as it is.
func PlainNumber(cell string, decimalComma bool) string {
	if strings.Trim(cell, "0123456789") == "" {
		return cell
	}
	text := plainSigns.Replace(norm.NFKC.String(cell))
	isOpen := strings.Count(text, ",")+strings.Count(text, ".") == 1
	switch {
	case spaceGroups().MatchString(text):
		text = groupMarks.Replace(text)
	case commaGroups().MatchString(text) && !(isOpen && decimalComma):
		text = strings.ReplaceAll(text, ",", "")
	case pointGroups().MatchString(text) && (!isOpen || decimalComma):
		text = strings.ReplaceAll(text, ".", "")
	}
	// Folding would also turn 10⁶ into 106.
	if !plainNumber().MatchString(text) || strings.ContainsAny(cell, "⁰¹²³⁴⁵⁶⁷⁸⁹") {
		return cell
	}
	return strings.ReplaceAll(text, ",", ".")
}
