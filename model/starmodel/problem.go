// Package starmodel offers a game written in Starlark as a problem. It is a layer over
// package model. The interpreter runs the file's code in a sandbox, and is the
// reference for the compiled engine, which does nearly all the work.
package starmodel

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/model"
	"github.com/bothways-go/bothways/model/internal/sandbox"
	"github.com/bothways-go/bothways/solvers"
)

// A file is a model that has been compiled, and whose top level has run.
type file struct {
	pos     input.Pos
	limits  input.ModelLimits
	program *sandbox.Program
	runners runners
	// tree is the file as written, and globals are what its top level made.
	tree    *syntax.File
	globals starlark.StringDict

	defaults       parameters
	takesFractions map[string]bool
	// measures are those of any ending, and gains those of gain, in the order first written.
	measures, gains []string
	ranges          map[string]span
	// signedGains are those with an amount that is not plainly 0 or more.
	signedGains        map[string]bool
	meanings           map[string]string
	maximize, minimize string
	// strategies are the names that play can give.
	strategies []string
	// hasOpponent says that the text may give a decision to player 2, and movesTogether that it names choose_together.
	hasOpponent, movesTogether bool
	// lines has the line of each assignment at the top level.
	lines map[string]int
	// uniformLine is the first that names uniform, or 0.
	uniformLine int
	// readsMeanings says that the file's code uses a global of that name, which is then its own affair.
	readsMeanings bool
	notices       []string
}

// Problem compiles a model and runs its top level. Messages call it by name.
func Problem(name string, source []byte, limits input.Limits) (solvers.Problem, error) {
	if int64(len(source)) > limits.FileSize {
		return solvers.Problem{}, input.FileError(name, limits.TooLarge())
	}
	f := &file{pos: input.Pos{File: name}, limits: limits.Model,
		ranges: map[string]span{}, meanings: map[string]string{}, lines: map[string]int{},
		signedGains: map[string]bool{}, takesFractions: map[string]bool{}}
	if err := f.load(source); err != nil {
		return solvers.Problem{}, err
	}
	problem := solvers.Problem{
		Name: name, Summary: "a model", Source: append([]byte{}, source...), Open: f.open, Meanings: maps.Clone(f.meanings),
		Examples: []string{words.Shell("check", name), words.Shell("solve", name, "--ask", "E(steps)")},
	}
	for _, p := range f.defaults {
		kind := kindOf(p.value)
		if _, isNumber := sandbox.Rat(p.value); isNumber && f.takesFractions[p.name] {
			kind = "a number"
		}
		problem.Parameters = append(problem.Parameters, solvers.Entry{Name: p.name, Default: sandbox.Describe(p.value), Meaning: cmp.Or(f.meanings[p.name], kind)})
	}
	addMeasure := func(name, meaning string) {
		problem.Measures = append(problem.Measures, solvers.Entry{Name: name, Meaning: cmp.Or(f.meanings[name], meaning)})
	}
	for _, measure := range f.measures {
		meaning := "given to done(), with no declared range"
		if within, declared := f.ranges[measure]; declared {
			meaning = fmt.Sprintf("given to done(), from %s to %s", within.low.RatString(), within.high.RatString())
		}
		addMeasure(measure, meaning)
	}
	for _, gain := range f.gains {
		addMeasure(gain, "the total given to gain()")
	}
	addMeasure(model.Steps, "the calls of step that returned a state")
	if f.objective() != "" {
		problem.Quantities = f.quantities()
		problem.Examples = append(problem.Examples, words.Shell("solve", name, "--ask", best, "--policy", "-"))
	}
	return problem, nil
}

func (f *file) objective() string { return f.maximize + f.minimize }

// at returns the place of a global.
func (f *file) at(global string) input.Pos { return input.Pos{File: f.pos.File, Line: f.lines[global]} }

// allMeasures lists every name that an ask can use.
func (f *file) allMeasures() []string {
	return slices.Concat(f.measures, f.gains, []string{model.Steps})
}

// compile reads the source twice, as the sandbox rewrites its tree.
func (f *file) compile(source []byte) error {
	guarded, err := sandbox.Parse(f.pos.File, source)
	if err != nil {
		return err
	}
	if f.program, err = sandbox.Compile(guarded, builtinNames(), f.limits); err != nil {
		return err
	}
	if f.tree, err = sandbox.Parse(f.pos.File, source); err != nil {
		return err
	}
	return sandbox.Resolve(f.tree, builtinNames())
}

func (f *file) load(source []byte) error {
	if err := f.compile(source); err != nil {
		return err
	}
	written, err := f.readText()
	if err != nil {
		return err
	}
	first, err := f.newRunner()
	if err != nil {
		return err
	}
	f.globals = first.globals
	f.runners.adopt(first)
	if err := f.readDefaults(f.globals["params"]); err != nil {
		return err
	}
	if written.mentions == 0 {
		return f.at("step").Errorf("the game can never end, as nothing returns done(...)")
	}
	if written.mentions > written.plainCalls {
		// Some measures' names are not in the text, so the game has to show them.
		ending, err := f.newInstance(f.defaults).firstEnding()
		if err != nil {
			return err
		}
		f.noteMeasures(ending.names())
	}
	f.readMeanings()
	err = errors.Join(f.readRanges(f.globals["ranges"]), f.readObjective(f.globals))
	f.readStrategies()
	return err
}

// readMeanings refuses nothing, as a file is free to have a global of that name for its own ends.
func (f *file) readMeanings() {
	meanings, isDict := f.globals["meanings"].(*starlark.Dict)
	if !isDict {
		return
	}
	known := append(f.allMeasures(), f.defaults.AttrNames()...)
	for key, value := range meanings.Entries() {
		name, _ := starlark.AsString(key)
		text, isText := value.(starlark.String)
		switch {
		case isText && slices.Contains(known, name):
			f.meanings[name] = strings.Join(strings.Fields(string(text)), " ")
		case f.readsMeanings || len(f.notices) > 0:
		case !isText:
			f.notices = append(f.notices, fmt.Sprintf("%v: the meaning of %s is not a string, so it is not used", f.at("meanings"), sandbox.Describe(key)))
		default:
			f.notices = append(f.notices, fmt.Sprintf("%v: meanings names %s, which is no measure or parameter; %s",
				f.at("meanings"), sandbox.Describe(key), words.Suggest(name, known)))
		}
	}
}

func (f *file) readRanges(value starlark.Value) error {
	if value == nil {
		return nil
	}
	pos := f.at("ranges")
	ranges, isDict := value.(*starlark.Dict)
	if !isDict {
		return pos.Errorf(`ranges must be a dict such as {"score": (0, 100)}, but is %s`, kindOf(value))
	}
	for key, ends := range ranges.Entries() {
		name, _ := starlark.AsString(key)
		if name == model.Steps || slices.Contains(f.gains, name) {
			return pos.Errorf("ranges cannot bound %s; keep a count in the state, and give that to done", name)
		}
		if !slices.Contains(f.measures, name) {
			return pos.Errorf("ranges names %s, which no done(...) gives; %s", sandbox.Describe(key), words.Suggest(name, f.measures))
		}
		within, valid := spanOf(ends)
		if !valid {
			return pos.Errorf("the range of %s must be two numbers (lowest, highest) that fit 64 bits, but is %s", name, sandbox.Describe(ends))
		}
		f.ranges[name] = within
	}
	return nil
}

func spanOf(ends starlark.Value) (within span, valid bool) {
	pair, isPair := ends.(starlark.Indexable)
	if !isPair || pair.Len() != 2 {
		return within, false
	}
	within.low, _ = sandbox.Rat(pair.Index(0))
	within.high, _ = sandbox.Rat(pair.Index(1))
	return within, within.low != nil && within.high != nil && within.low.Cmp(within.high) <= 0 &&
		within.low.Cmp(big.NewRat(math.MinInt64, 1)) > 0 && within.high.Cmp(big.NewRat(math.MaxInt64, 1)) < 0
}

func (f *file) readObjective(globals starlark.StringDict) error {
	if globals.Has("maximize") && globals.Has("minimize") {
		return f.at("minimize").Errorf("maximize and minimize are both set; keep one")
	}
	for aim, target := range map[string]*string{"maximize": &f.maximize, "minimize": &f.minimize} {
		if british := strings.Replace(aim, "ize", "ise", 1); globals.Has(british) && !globals.Has(aim) {
			return f.at(british).Errorf("%s sets nothing; did you mean %s?", british, aim)
		}
		if !globals.Has(aim) {
			continue
		}
		known := f.allMeasures()
		*target, _ = starlark.AsString(globals[aim])
		if !slices.Contains(known, *target) {
			return f.at(aim).Errorf("%s must name a measure, but is %s; %s", aim, sandbox.Describe(globals[aim]), words.Suggest(*target, known))
		}
		if slices.Contains(known, best) {
			return f.at(aim).Errorf("best is the optimum's name, so no measure can have it")
		}
	}
	return nil
}
