package ask

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/interval"
	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

var groupedDigits = lazy.Regexp(`\d,\d{3}\b`)

var errNotAMeasure = errors.New("this is not a measure on its own")

// Parse checks an ask's syntax and names.
func Parse(text string, names Names, limits input.Limits) (*Ask, error) {
	root, src, err := parse(text, names, limits, false)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(src.constants, func(a, b constantUse) int { return a.start - b.start })
	parsed := &Ask{form: &form{typed: text, source: src, root: root, limits: limits}}
	return parsed.With(names.Constants), nil
}

func parse(text string, names Names, limits input.Limits, inTerm bool) (*node, *source, error) {
	expr, src, err := readSyntax(text, limits)
	if err != nil {
		return nil, nil, err
	}
	if _, isBare := expr.(*syntax.TupleExpr); isBare && groupedDigits().MatchString(text) {
		return nil, nil, errors.New("a comma in an ask makes a list; write 1,000 as 1000 or 1_000")
	}
	root, err := converter{source: src, names: names, limits: limits, inTerm: inTerm}.convert(expr)
	return root, src, err
}

// A converter turns Starlark's tree into nodes. It is passed by value, so what
// it learns of one subtree stays there.
type converter struct {
	*source
	names     Names
	limits    input.Limits
	variables []string
	inTerm    bool
}

func (c converter) convert(expr syntax.Expr) (*node, error) {
	switch e := expr.(type) {
	case nil:
		return nil, nil
	case *syntax.ParenExpr:
		return c.convert(e.X)
	case *syntax.Literal:
		return c.literal(e)
	case *syntax.Ident:
		return c.name(e)
	case *syntax.CallExpr:
		return c.call(e)
	case *syntax.UnaryExpr:
		if e.Op == syntax.MINUS || e.Op == syntax.PLUS || e.Op == syntax.NOT {
			return c.build(opUnary, e.Op.String(), e.X)
		}
	case *syntax.BinaryExpr:
		if regrouped := c.regroupPower(e); regrouped != expr {
			return c.convert(regrouped)
		}
		if e.Op == syntax.STARSTAR {
			return c.build(opBuiltin, "pow", e.X, e.Y)
		}
		if e.Op == syntax.PIPE || e.Op == syntax.AMP {
			return nil, errors.New("write and, or and given=condition in words, not as & or |")
		}
		if e.Op != syntax.LTLT && e.Op != syntax.GTGT {
			return c.build(opBinary, e.Op.String(), e.X, e.Y)
		}
	case *syntax.CondExpr:
		return c.build(opConditional, "", e.Cond, e.True, e.False)
	case *syntax.ListExpr:
		return c.build(opList, "", e.List...)
	case *syntax.TupleExpr:
		return c.build(opList, "", e.List...)
	case *syntax.IndexExpr:
		return c.build(opIndex, "", e.X, e.Y)
	case *syntax.SliceExpr:
		if e.Step == nil {
			return c.build(opSlice, "", e.X, e.Lo, e.Hi)
		}
	case *syntax.Comprehension:
		if !e.Curly {
			return c.comprehension(e)
		}
	}
	return nil, fmt.Errorf("%s is not something that an ask can hold", words.Quote(c.textOf(expr)))
}

func (c converter) build(op op, name string, operands ...syntax.Expr) (*node, error) {
	n := &node{op: op, name: name}
	for _, operand := range operands {
		converted, err := c.convert(operand)
		if err != nil {
			return nil, err
		}
		n.operands = append(n.operands, converted)
	}
	return n, nil
}

func (c converter) literal(e *syntax.Literal) (*node, error) {
	if text, isText := e.Value.(string); isText {
		return &node{value: Value{Kind: TextKind, Text: text}}, nil
	}
	typed := c.numbers[int(e.TokenPos.Col)]
	digits := strings.ReplaceAll(typed, "_", "")
	if _, power, found := strings.Cut(strings.ToLower(digits), "e"); found {
		if exponent, err := strconv.Atoi(power); err != nil || exponent > c.limits.Exponent || exponent < -c.limits.Exponent {
			return nil, fmt.Errorf("%s: %w", words.Quote(typed), c.limits.TooHigh())
		}
	}
	x, ok := new(big.Rat).SetString(digits)
	if !ok || len(typed) != len(e.Raw) {
		return nil, fmt.Errorf("%s is not a number", words.Quote(c.textOf(e)))
	}
	return &node{value: NumberValue(interval.Point(x))}, nil
}

func (c converter) name(e *syntax.Ident) (*node, error) {
	name := e.Name
	if slices.Contains(c.variables, name) {
		return &node{op: opVariable, name: name}, nil
	}
	if place, found := c.names.constant(name); found {
		start := int(e.NamePos.Col) - 1
		c.constants = append(c.constants, constantUse{c.names.Constants[place].Name, place, start, start + utf8.RuneCountInString(name)})
		return &node{op: opConstant, place: place}, nil
	}
	if lower := strings.ToLower(name); lower == "true" || lower == "false" {
		return &node{value: truthValue(TruthOf(lower == "true"))}, nil
	}
	return c.problemName(name)
}

func (c converter) problemName(name string) (*node, error) {
	switch isMeasure := slices.Contains(c.names.Measures, name); {
	case isMeasure && c.inTerm:
		return &node{op: opMeasure, name: name, source: name}, nil
	case isMeasure:
		return nil, fmt.Errorf("%s varies from trial to trial, so it stands only inside P(...) or E(...)", name)
	case slices.Contains(c.names.Quantities, name):
		return &node{op: opQuantity, name: name, source: name}, nil
	case isFunction(name):
		return nil, fmt.Errorf("%s is a function; write %s(...)", name, name)
	}
	known := slices.Concat(c.variables, c.names.Measures, c.names.Quantities)
	for _, constant := range c.names.Constants {
		known = append(known, constant.Name)
	}
	functions := append(slices.Sorted(maps.Keys(builtins)), terms...)
	if meant, found := words.Nearest(name, slices.Concat(known, functions)); found {
		known = []string{meant}
	}
	return nil, fmt.Errorf("unknown name %s; %s", words.Quote(name), words.Suggest(name, known))
}

// terms are the functions within which measures may stand.
var terms = []string{"P", "E", "var", "sd"}

func isFunction(name string) bool {
	_, isBuiltin := builtins[name]
	return isBuiltin || slices.Contains(terms, name)
}

func (c converter) call(e *syntax.CallExpr) (*node, error) {
	function, named := e.Fn.(*syntax.Ident)
	if !named {
		return nil, fmt.Errorf("%s is not a function; is a * missing?", words.Quote(c.textOf(e.Fn)))
	}
	kind := opBuiltin
	// A problem's own var or sd keeps its meaning.
	isOwn := len(function.Name) > 1 && slices.Contains(terms, function.Name) &&
		(slices.Contains(c.names.Measures, function.Name) || slices.Contains(c.names.Quantities, function.Name))
	if slices.Contains(terms, function.Name) && !isOwn {
		kind, c.inTerm = opTerm, true
	} else if isOwn || !isFunction(function.Name) {
		callee, err := c.problemName(function.Name)
		if err != nil {
			return nil, err
		}
		kind = callee.op
	}
	var arguments []syntax.Expr
	var keywords []string
	for _, argument := range e.Args {
		if pair, ok := argument.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
			keyword := c.textOf(pair.X)
			if slices.Contains(keywords, keyword) {
				return nil, fmt.Errorf("the argument %s is given twice", keyword)
			}
			keywords, argument = append(keywords, keyword), pair.Y
		} else if len(keywords) > 0 {
			return nil, fmt.Errorf("in %s, an argument without a name follows one with a name", words.Quote(c.textOf(e)))
		}
		arguments = append(arguments, argument)
	}
	n, err := c.build(kind, function.Name, arguments...)
	if err != nil {
		return nil, err
	}
	n.names, n.source = keywords, c.textOf(e)
	if n.op == opBuiltin && n.name == "sum" && len(n.operands) == 1 {
		n.operands[0].deferReduction()
	}
	return n, checkCall(n)
}

func checkCall(n *node) error {
	switch n.op {
	case opTerm:
		if n.positional() == 0 && len(n.names) > 0 && n.names[0] != "given" {
			return fmt.Errorf("in %s, compare with ==, not with =", words.Quote(n.source))
		}
		if n.positional() != 1 || len(n.names) > 1 || len(n.names) == 1 && n.names[0] != "given" {
			return fmt.Errorf("%s takes one argument, and then given=condition if you wish", n.name)
		}
	case opBuiltin:
		if b := builtins[n.name]; len(n.names) > 0 || n.positional() < b.fewest || n.positional() > b.most {
			return fmt.Errorf("%s: write %s", words.Quote(n.source), b.usage)
		}
	case opMeasure:
		if slices.ContainsFunc(n.operands, func(arg *node) bool { return arg.contains(opMeasure) }) {
			return fmt.Errorf("%s: a measure's arguments must be the same in every trial", words.Quote(n.source))
		}
	}
	return nil
}

func (c converter) comprehension(e *syntax.Comprehension) (*node, error) {
	loop := &node{op: opLoop}
	for _, clause := range e.Clauses {
		var converted *node
		var err error
		switch clause := clause.(type) {
		case *syntax.IfClause:
			converted, err = c.build(opIf, "", clause.Cond)
		case *syntax.ForClause:
			if converted, err = c.build(opFor, "", clause.X); err == nil {
				converted.names, err = c.loopNames(clause.Vars)
				c.variables = slices.Concat(c.variables, converted.names)
			}
		}
		if err != nil {
			return nil, err
		}
		loop.operands = append(loop.operands, converted)
	}
	item, err := c.convert(e.Body)
	loop.operands = append(loop.operands, item)
	return loop, err
}

// loopNames reads the n of "for n in", or the a, b of "for a, b in".
func (c converter) loopNames(target syntax.Expr) ([]string, error) {
	targets := []syntax.Expr{target}
	switch e := target.(type) {
	case *syntax.ParenExpr:
		return c.loopNames(e.X)
	case *syntax.TupleExpr:
		targets = e.List
	}
	var names []string
	for _, each := range targets {
		if name, ok := each.(*syntax.Ident); ok {
			names = append(names, name.Name)
		}
	}
	if len(names) == 0 || len(names) < len(targets) {
		return nil, fmt.Errorf("a name must follow for, not %s", words.Quote(c.textOf(target)))
	}
	return names, nil
}
