package ask

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
)

// longestAsk keeps the parser's recursion, and so its stack, small.
const longestAsk = 100_000

// typography undoes what word processors and PDFs do to an expression.
var typography = strings.NewReplacer(
	"“", `"`, "”", `"`, "‘", "'", "’", "'", "−", "-", "–", "-", "×", "*", "÷", "/",
	"≥", ">=", "≤", "<=", "≠", "!=", "\u00a0", " ", "\u202f", " ", "\u3000", " ",
	"（", "(", "）", ")", "，", ",", "\r", " ", "\t", " ",
)

var (
	// tokenPattern finds strings, names and numbers, so that each is taken whole. Whatever is
	// not ASCII goes with the names, as Unicode's classes would slow every command's start.
	tokenPattern = lazy.Regexp(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#.*|[A-Za-z_[:^ascii:]][\w[:^ascii:]]*|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?|[^\w"'#.[:^ascii:]]+`)
	hints        = []struct {
		pattern func() *regexp.Regexp
		hint    string
	}{
		{lazy.Regexp(`[&|]|![^=]`), "write and, or, not and given=condition in words"},
		{lazy.Regexp(`=[<>]`), "write >= or <="},
		{lazy.Regexp(`[<>]=?[^<>=(),]+[<>]`), "write a < b < c as a < b and b < c"},
		{lazy.Regexp(`\([^\[]* for `), "put a comprehension in square brackets"},
		{lazy.Regexp(`[^=!<>]=[^=]`), "compare with =="},
		{lazy.Regexp(`\d\s*%\s*($|[)\]])`), "write a percentage as a fraction, such as 5/100"},
	}
)

// A source is an ask's text, made ready for Starlark's parser.
type source struct {
	text []rune
	// numbers holds each number as typed, by the column at which its stand-in
	// starts. Starlark would refuse 1e400 and 1_000, and read 010 as an error.
	numbers map[int]string
	// constants are the places where one is named.
	constants []constantUse
}

// readSyntax parses text. The tree's positions refer to the returned source.
func readSyntax(text string, limits input.Limits) (syntax.Expr, *source, error) {
	if len(text) > longestAsk {
		return nil, nil, fmt.Errorf("the ask is past the fixed limit of %d bytes", longestAsk)
	}
	text = tokenPattern().ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '#' {
			return ""
		} else if token[0] == '"' || token[0] == '\'' {
			return token
		}
		return strings.ReplaceAll(typography.Replace(token), "\n", " ")
	})
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, nil, errors.New("the ask is empty")
	}
	src := &source{text: []rune(text), numbers: map[int]string{}}
	masked, err := src.mask(text, limits)
	if err != nil {
		return nil, nil, err
	}
	expr, err := (&syntax.FileOptions{}).ParseExpr("", masked, 0)
	if problem, ok := errors.AsType[syntax.Error](err); ok {
		err = fmt.Errorf("cannot read the ask at column %d: %s%s", problem.Pos.Col, problem.Msg, hintFor(text))
	}
	return expr, src, err
}

// powerMask stands in for **, which Starlark lacks. It parses as a product.
const powerMask = "*~"

// regroupPower turns a product that stands for a ** into the power that Python
// would read: its base is the last operand before it. Any other expression stays.
func (s *source) regroupPower(expr syntax.Expr) syntax.Expr {
	product, isBinary := expr.(*syntax.BinaryExpr)
	if !isBinary || product.Op != syntax.STAR {
		return expr
	}
	exponent, isUnary := product.Y.(*syntax.UnaryExpr)
	if !isUnary || exponent.Op != syntax.TILDE || s.text[exponent.OpPos.Col-1] != '*' {
		return expr
	}
	whole := s.regroupPower(product.X)
	for last := &whole; ; {
		switch e := (*last).(type) {
		case *syntax.BinaryExpr:
			last = &e.Y
		case *syntax.UnaryExpr:
			last = &e.X
		default:
			*last = &syntax.BinaryExpr{X: e, OpPos: product.OpPos, Op: syntax.STARSTAR, Y: exponent.X}
			return whole
		}
	}
}

// mask replaces each number by as many ones and each ** by its stand-in, and checks the nesting on its way.
func (s *source) mask(text string, limits input.Limits) (string, error) {
	masked := []byte(text)
	depth, column, counted := 0, 1, 0
	for _, span := range tokenPattern().FindAllStringIndex(text, -1) {
		token := text[span[0]:span[1]]
		column, counted = column+len([]rune(text[counted:span[0]])), span[0]
		switch first := token[0]; {
		case first == '.' || '0' <= first && first <= '9':
			s.numbers[column] = token
			copy(masked[span[0]:], strings.Repeat("1", len(token)))
		case first != '"' && first != '\'':
			copy(masked[span[0]:], strings.ReplaceAll(token, "**", powerMask))
			for _, r := range token {
				if strings.ContainsRune("([{", r) {
					depth++
				} else if strings.ContainsRune(")]}", r) {
					depth--
				}
				if depth > limits.Depth {
					return "", limits.TooDeep()
				}
			}
		}
	}
	return string(masked), nil
}

func hintFor(text string) string {
	if strings.Count(text, "(")+strings.Count(text, "[") != strings.Count(text, ")")+strings.Count(text, "]") {
		return "; its brackets do not match"
	}
	for _, h := range hints {
		if h.pattern().MatchString(strings.ReplaceAll(text, "given=", "")) {
			return "; " + h.hint
		}
	}
	return ""
}

// textOf returns the text of an expression.
func (s *source) textOf(expr syntax.Expr) string {
	start, end := expr.Span()
	first := min(max(int(start.Col)-1, 0), len(s.text))
	return string(s.text[first:min(max(int(end.Col)-1, first), len(s.text))])
}
