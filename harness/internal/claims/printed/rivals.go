package printed

import (
	"errors"
	"strings"

	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

// This file holds the figures that say, or could say, more than one thing.

// A Rival is another way to read a figure.
type Rival struct {
	Figure Figure
	// Readings names the usual reading and this one, each in a form that says only that.
	Readings string
	// IsAsGood says that the figure holds if it does this way.
	IsAsGood bool
}

// or adds a rival reading, if the text has one.
func (f Figure) or(readings string, rival Figure, err error) Figure {
	if err == nil {
		f.Rivals = append(f.Rivals, Rival{Figure: rival, Readings: readings})
	}
	return f
}

var twoFormsPattern = lazy.Regexp(`^(.*[^\s^(,]) ?\((?:or |i\.e\.,? |= ?|即)?([^()]*\d[^()]*)\)$|^(.*\d.*?[^<>,]|\d),?(?: ?= ?| or )(.*\d.*)$|^(.*\d\D*?) ?(≈.+)$`)

// bothForms reads a figure that is given twice over, as in 12 of 144 (8.3%). Both must be right.
func (p parser) bothForms(text string) (Figure, bool) {
	parts := groups(twoFormsPattern(), text)
	if parts == nil || p.isPart {
		return Figure{}, false
	}
	p.isPart = true
	first, firstErr := p.whole(strings.TrimSpace(parts[0]))
	second, secondErr := p.whole(parts[1])
	// Two plain numbers are no two forms: 1.234(5) gives an uncertainty, and 3 or 4 a choice.
	if firstErr != nil || secondErr != nil || isPlain(parts[0]) && isPlain(parts[1]) {
		return Figure{}, false
	}
	first.Also = &second
	return first, true
}

func isPlain(text string) bool { return strings.Trim(text, "0123456789., ") == "" }

var unitWordsPattern = lazy.Regexp(`^(.*[\d%‰‱)])( ?\pL[\pL ]*)$`)

var misspeltScale = lazy.Regexp(`il+i?[oa]n|illiard|^p\pL?r\pL?cent|^thous|^pourcent|^prozent`)

// changingWords would change what a number means, so that ignoring them could not be right.
var changingWords = strings.Fields(`b t mil mill mm bln mln tn trn grand lakh lakhs crore crores dozen hundred hundreds thousands millions billions
	bp bps basis pp pc mio mrd percentage permille half halves third thirds quarter quarters fifth fifths tenth tenths hundredths squared cubed factorial
	e x pi or and to in of out not no less fewer more most least max min plus minus under over above below odd odds against on
	十 百 成 折 半 多 余 餘 以 分之 打 兆`)

// withoutUnitWords drops the words after a number that only say what it counts, as in 81.6 pulls.
func withoutUnitWords(text string) (string, error) {
	match := unitWordsPattern().FindStringSubmatch(text)
	if match == nil {
		return text, errUnreadable
	}
	rest, kept := strings.TrimSpace(match[2]), ""
	for name := range scales {
		// A scale in letters must be a word of its own; one in Chinese need not be.
		isScale := strings.HasPrefix(rest, name+" ") || name[0] > 'z' && strings.HasPrefix(rest, name)
		if isScale && len(name) > len(kept) {
			kept = name
		}
	}
	rest = strings.TrimSpace(rest[len(kept):])
	for _, harmless := range []string{"on average", "of the time", "of the ", "of all "} {
		rest = strings.Replace(rest, harmless, "", 1)
	}
	for word := range strings.FieldsSeq(rest) {
		if misspeltScale().MatchString(word) {
			return text, errors.New(words.Quote(word) + " looks like a scale, but is none that is known")
		}
		for _, changing := range changingWords {
			if word == changing || changing[0] > 'z' && strings.HasPrefix(word, changing) {
				return text, errUnreadable
			}
		}
	}
	return strings.TrimSpace(match[1] + " " + kept), nil
}
