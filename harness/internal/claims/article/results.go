package article

import (
	"strings"
	"unicode/utf8"

	"github.com/bothways-go/bothways/internal/lazy"
)

// This file tells an article's results from its other numbers.

const (
	month = `(?:(?i:jan(?:uary)?|feb(?:ruary)?|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)|Mar(?:ch)?|May)\b\.?`
	day   = `\b\d\d?(?:st|nd|rd|th)?\b`
	year  = `\b(?:1[5-9]|20)\d\d\b`
	clock = `(?:,? (?:at )?\d\d?:\d\d(?::\d\d)?)?`
)

var (
	noisePattern = lazy.Regexp(strings.Join([]string{
		// Addresses.
		`(?i:https?://|www\.|doi: ?|arxiv: ?)[!-~]+|(?i:isbn|issn)[-:\d Xx]+`,
		// Dates and times.
		`(?:` + day + ` (?:of )?` + month + `(?:,? ` + year + `)?|\b` + month + `,? (?:` + year + `|` + day + `(?:,? (?:` + year + `|['’]\d\d))?)|` +
			year + `[-/.]\d\d?[-/.]\d\d?\b|\b\d\d?[-/.]\d\d?[-/.](?:` + year + `|\d\d\b)|\d{4} ?年(?: ?\d\d? ?月)?(?: ?\d\d? ?[日号])?|\d\d? ?月(?: ?\d\d? ?[日号])?)` + clock,
		`\b\d\d?:\d\d(?::\d\d| ?(?i:[ap]\.?m\b))|` + year + ` ?[-–] ?(?:` + year + `|\d\d\b)`,
		// References to the parts of a text, and citations.
		`(?:\b(?i:sections?|chapters?|pages?|figures?|tables?|equations?|appendix|version|volume|exercise|theorem|lemma|` +
			`(?:sec|ch|pp?|figs?|eqs?|no|vol)\.)|[§#№第图圖注]|(?:^|[^代])表|公式) ?\(?\d+(?:[.–-]\d+)*(?:(?: of| and) \d+\b)?`,
		// "In this case 0.25" is no reference, but "Case 2.1" is.
		`\b(?:Part|Step|Level|Issue|Example|Problem|Question|Rule|Case) \(?\d+(?:[.–-]\d+)*(?: (?:of|and) \d+\b)?|\b(?i:part|step|level|issue|example|problem|question|rule|case) \(?\d+(?: (?:of|and) \d+\b)?`,
		markPattern + `|\b\d+(?:\.\d\d?){2,}\b|\(\d\d?\)$|\d+ (?:replies|comments|views|likes|votes)\b`,
		// What is struck out in plain text. Markdown's parser has dropped its own.
		`~~[^~]+~~`,
		// A function's arguments, and a run of cards or dice.
		`\b[A-Za-z]\w*\([\d, ]+\)|\b\d\d?(?:[-,] ?\d\d?\b){2,}|\(\d+/\d+\)\d+|(?:\(\d+\)){2,}`,
	}, "|"))
	referencesPattern = lazy.Regexp(`(?i)^[\d. ]*(?:references|bibliography|works cited|参考文献|參考文獻|参考资料)[:：]?$`)
	sectionPattern    = lazy.Regexp(`^(?:#+ )?\d\d?(?:\.\d\d?)*[.、]?(?: |\p{Han})`)

	operatorBefore = lazy.Regexp(`(?:[\d)\]}%!] ?[*×÷+/·−-]|[\d)] x|\w[*/]|\w\+|\w-|[\^_{]|\\[a-z]*(?:times|cdot|choose)) ?[(\[]? ?$`)
	operatorAfter  = lazy.Regexp(`^ ?[)\]]? ?(?:[*×÷+/·−-] ?[\d(\[]|x \d|[*+/] ?[A-Za-z]\b|[*×] ?[A-Z]|\^|\\(?:times|cdot|choose|right))|^\}`)
	wholePattern   = lazy.Regexp(`^\p{Nd}+$|^1(?:0|00)?(?:,000)+$`)
	smallPair      = lazy.Regexp(`^(?:\d\d?(?: to |[-–~～])\d{1,3}|0 to 1|\d\d+ in [2-9])$`)
	yearPattern    = lazy.Regexp(`^` + year + `$`)

	// These mark a whole number as a result, and as a part of the rules.
	resultBefore = lazy.Regexp(`(?i)(?:(?:average|mean|median|expect\w*|total|answer|odds)(?: \w+){0,3}:?|there are(?: only)?|takes?|once (?:in|every)|[\d)] ?=|(?:平均|期望|共有|一共|总共)\p{Han}{0,4}) ?$`)
	resultAfter  = lazy.Regexp(`(?i)^ ?(?:(?:\w+ )?(?:ways|combinations|outcomes|possibilities|permutations|hands)\b|(?:\w+ )?on average|[种種])`)
	ruleAfter    = lazy.Regexp(`(?i)^(?:-\pL|['’]s\b| ?(?:\w+ )?(?:cards?|decks?|dice|die|sides|sided|faces|suits|ranks|players?|people|numbers|balls|coins|doors|squares|years?)\b| ?(?:[张張副面人点點岁]|[个颗枚]?骰))`)
	ruleBefore   = lazy.Regexp(`(?i)(?:\b(?:an?|the|[a-z] ?=|roll(?:s|ed|ing)?(?: of)?|(?:sum|simulations?|tests?|runs?) of|number|square|space|position|box|` +
		`through|at|from|to|before|after|until|with|within|for|equal|than)|\d(?:,| or| and|, or|, and)) $|\b[a-zA-Z]=$|(?:从|的|成了)$`)
)

// isPair is false of two small whole numbers that are more likely a list or a score than a ratio.
func isPair(text string) bool {
	return !smallPair().MatchString(text) || strings.HasSuffix(text, " to 1") && text[0] != '0'
}

// isResult judges a number by its own form and by the text on each side of it.
func isResult(before, text, after string, isHedged bool, where setting) bool {
	const reach = 48
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	// Outside a formula, a dash between spaces only parts the items of a line.
	if !strings.ContainsAny(before+after, "=()") {
		before, after = strings.ReplaceAll(before, " - ", "; "), strings.ReplaceAll(after, " - ", "; ")
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	isWhole := wholePattern().MatchString(text)
	switch {
	case isLatin(last) || isLatin(next) && (isWhole || next != 'x') || strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻!", next) && isWhole && len(text) < 3:
		return false // as in 2d6, 3rd, 6³ and 52!
	case operatorBefore().MatchString(before) || operatorAfter().MatchString(after):
		return false
	case !isWhole:
		return true
	case where == inLabel:
		return len(text) > 2 && before+after != "" && !yearPattern().MatchString(text)
	case where == inCell && before+after == "":
		return true
	case resultAfter().MatchString(after):
		return true
	case ruleAfter().MatchString(after) && len(text) < 4 && !resultBefore().MatchString(before) || text[0] == '0' && len(text) > 1:
		return false
	case yearPattern().MatchString(text) && !strings.Contains(before, "="):
		return resultBefore().MatchString(before)
	case len(text) == 1:
		return resultBefore().MatchString(before) && !ruleAfter().MatchString(after)
	}
	return isHedged || resultBefore().MatchString(before) || !ruleBefore().MatchString(before)
}
