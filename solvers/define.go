package solvers

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"sync"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/simulate"
)

// A Definition is the short way to write a [Problem].
//
// P is the struct of its parameters, as [DecodeParams] reads it. M is the struct
// of one trial's measures: each exported field is a bool or a signed whole number,
// or an array of them that an ask indexes from 1, as in cash(2). Those fields take
// the tags meaning, name, min and max.
//
// Each call of a side gets parameters of its own, which are decoded and checked
// anew, so that what one side does to them cannot reach another.
//
// Only Name and one of Exact, Sampler and Quantities are required.
type Definition[P any, M comparable] struct {
	Name, Summary string
	// Examples are command lines, without the program's name.
	Examples []string
	// Program is as in [Problem].
	Program string
	// Check refuses parameters that do not fit together. It may fill in what
	// follows from them, in memory that it makes anew for each call.
	Check func(*P) error
	// Range bounds each measure, where the parameters say more than its tags.
	// The mean of a measure without a range has no simulated bounds.
	Range func(P) (low, high M)
	// Items is the number of items in use in each array of measures; by default all.
	Items func(P) int
	// Overview returns the asks to answer when the user gives none; by default each measure and quantity.
	Overview func(P) []string
	// Legend returns lines that explain the overview, such as who each player is.
	Legend func(P) []string
	// OverviewParams, a YAML mapping, has the defaults that differ then.
	OverviewParams string

	// Exact is the exact side. It charges its work to the budget, and returns that error past a limit.
	Exact func(*exact.Budget, P) (exact.Dist[M], error)
	// Second is another exact method, which backs a verdict that does not hold.
	// It returns [ErrNoRecount] for parameters that it cannot take.
	Second func(*exact.Budget, P) (exact.Dist[M], error)
	// SecondName says in a few words what Second is.
	SecondName string
	// Sampler returns a function that plays one trial. Each worker calls it once,
	// so the function may reuse its memory from trial to trial.
	Sampler func(P) func(*simulate.Stream) M
	// Nanoseconds is a rough guess at one trial's time, which sets the default
	// number of trials; by default 1,000. Seeded counts depend on it.
	Nanoseconds func(P) int64

	// Quantities are the numbers that the parameters alone decide.
	Quantities []Quantity[P]
}

// A Quantity is a number without chance in it, such as a count or an optimum.
type Quantity[P any] struct {
	Name, Meaning string
	// Exact finds it, and charges its work to the budget.
	Exact func(*exact.Budget, P) (*big.Rat, error)
	// Recount, if set, finds it by another method. It returns [ErrNoRecount] for parameters that it cannot take.
	Recount func(*exact.Budget, P) (*big.Rat, error)
}

// Define returns the problem. It panics if P or M is not a struct as described.
func Define[P any, M comparable](d Definition[P, M]) Problem {
	if d.Name == "" || d.Exact == nil && d.Sampler == nil && len(d.Quantities) == 0 {
		panic("solvers: a definition needs a name, and Exact, Sampler or Quantities")
	}
	problem := Problem{Name: d.Name, Summary: d.Summary, Examples: d.Examples, Program: d.Program, OverviewParams: d.OverviewParams, Open: d.open}
	for _, f := range fieldsOf(reflect.TypeFor[P]()) {
		problem.Parameters = append(problem.Parameters, f.entry())
	}
	for _, f := range fieldsOf(reflect.TypeFor[M]()) {
		if item := reflect.Zero(f.item()); !item.CanInt() && item.Kind() != reflect.Bool {
			panic(fmt.Sprintf("solvers: the measure %s of %s is a %v, and not a bool or a signed whole number", f.name, d.Name, f.Type))
		}
		entry := Entry{Name: f.name, Meaning: f.Tag.Get("meaning")}
		if f.isArray() {
			entry.Arguments = "(i)"
		}
		problem.Measures = append(problem.Measures, entry)
	}
	for _, q := range d.Quantities {
		if q.Name == "" || q.Exact == nil || slices.Contains(slices.Concat(problem.Measures, problem.Quantities).Names(), q.Name) {
			panic(fmt.Sprintf("solvers: the quantity %q of %s needs a name of its own, and Exact", q.Name, d.Name))
		}
		problem.Quantities = append(problem.Quantities, Entry{Name: q.Name, Meaning: q.Meaning})
	}
	return problem
}

func (f field) isArray() bool { return f.Type.Kind() == reflect.Array }

// item is the type of one measure of the field.
func (f field) item() reflect.Type {
	if f.isArray() {
		return f.Type.Elem()
	}
	return f.Type
}

func (d Definition[P, M]) open(typed Params) (Instance, error) {
	in := &defined[P, M]{definition: d, typed: typed, fields: fieldsOf(reflect.TypeFor[M]())}
	var err error
	if in.params, err = in.decode(); err != nil {
		return nil, err
	}
	return in, nil
}

// defined is the [Instance] of a [Definition].
type defined[P any, M comparable] struct {
	definition Definition[P, M]
	typed      Params
	// params describe the game. No side is given them.
	params P
	// decoding keeps the workers from calling Check at the same time.
	decoding sync.Mutex
	fields   []field
	// solved and solvedAgain serve every request.
	solved, solvedAgain *exact.Dist[M]
}

// decode returns parameters that share no memory with any others.
func (in *defined[P, M]) decode() (P, error) {
	in.decoding.Lock()
	defer in.decoding.Unlock()
	params, err := DecodeParams[P](in.typed)
	if err == nil && in.definition.Check != nil {
		err = in.typed.Pos.Locate(in.definition.Check(&params))
	}
	return params, err
}

// compute calls an exact method with parameters of its own.
func compute[P any, M comparable, R any](in *defined[P, M], method func(*exact.Budget, P) (R, error), budget *exact.Budget) (result R, err error) {
	params, err := in.decode()
	if err != nil {
		return result, err
	}
	return method(budget, params)
}

func (in *defined[P, M]) Overview() (asks []string) {
	if in.definition.Overview != nil {
		return in.definition.Overview(in.params)
	}
	for _, f := range in.fields {
		if !f.isArray() {
			asks = append(asks, f.name)
			continue
		}
		for i := range in.items(f) {
			asks = append(asks, fmt.Sprintf("%s(%d)", f.name, i+1))
		}
	}
	for _, q := range in.definition.Quantities {
		asks = append(asks, q.Name)
	}
	return asks
}

func (in *defined[P, M]) Legend() []string {
	if in.definition.Legend == nil {
		return nil
	}
	return in.definition.Legend(in.params)
}

func (in *defined[P, M]) items(f field) int {
	if in.definition.Items == nil {
		return f.Type.Len()
	}
	return min(f.Type.Len(), in.definition.Items(in.params))
}

// locate returns the part of a struct of measures that a call names.
func (in *defined[P, M]) locate(call Call, measures *M) (reflect.Value, field, error) {
	at := slices.IndexFunc(in.fields, func(f field) bool { return f.name == call.Name })
	if at < 0 {
		return reflect.Value{}, field{}, fmt.Errorf("unknown measure %s", words.Quote(call.Name))
	}
	f, args := in.fields[at], call.Read()
	part := reflect.ValueOf(measures).Elem().FieldByIndex(f.Index)
	if f.isArray() {
		part = part.Index(int(args.Int("i", 1, int64(in.items(f)))) - 1)
	}
	return part, f, args.Err()
}

func wholeOf(part reflect.Value) int64 {
	switch {
	case part.CanInt():
		return part.Int()
	case part.Bool():
		return 1
	}
	return 0
}

func (in *defined[P, M]) Measure(call Call) (Measure, error) {
	var measures M
	part, f, err := in.locate(call, &measures)
	switch {
	case err != nil:
		return Measure{}, err
	case !part.CanInt():
		return Measure{High: 1, Truth: true}, nil
	}
	var m Measure
	m.Low, m.High = f.wholeRange(f.item())
	if in.definition.Range != nil {
		low, high := in.definition.Range(in.params)
		measures = low
		m.Low = max(m.Low, part.Int())
		measures = high
		m.High = min(m.High, part.Int())
	}
	return m, nil
}

// A recorder turns the measures that are put in it into a request's values.
type recorder[M comparable] struct {
	measures M
	parts    []reflect.Value // of measures
	ranges   []Measure
	values   []int64
}

// ranges checks and describes each measure of a request.
func (in *defined[P, M]) ranges(request Request) ([]Measure, error) {
	ranges := make([]Measure, len(request.Measures))
	for i, call := range request.Measures {
		var err error
		if ranges[i], err = in.Measure(call); err != nil {
			return nil, err
		}
	}
	return ranges, nil
}

func (in *defined[P, M]) newRecorder(request Request, ranges []Measure) *recorder[M] {
	r := &recorder[M]{ranges: ranges, values: make([]int64, len(ranges))}
	for _, call := range request.Measures {
		part, _, _ := in.locate(call, &r.measures) // a call that has a range is sound
		r.parts = append(r.parts, part)
	}
	return r
}

// record also reports whether the values are in their ranges. If not, no cap may hide them.
func (r *recorder[M]) record(measures M) (values []int64, inRange bool) {
	r.measures, inRange = measures, true
	for i, part := range r.parts {
		value := wholeOf(part)
		r.values[i], inRange = value, inRange && r.ranges[i].Low <= value && value <= r.ranges[i].High
	}
	return r.values, inRange
}

// marginal returns the distribution of the measures that a request names.
func (in *defined[P, M]) marginal(whole exact.Dist[M], request Request) (exact.Dist[Outcome], error) {
	if whole.Len() == 0 {
		return exact.Dist[Outcome]{}, errors.New("the exact side gave a distribution without outcomes")
	}
	ranges, err := in.ranges(request)
	if err != nil {
		return exact.Dist[Outcome]{}, err
	}
	r := in.newRecorder(request, ranges)
	return exact.Map(whole, func(measures M) Outcome {
		values, inRange := r.record(measures)
		if !inRange {
			return OutcomeOf(values...)
		}
		return request.Layout.Key(values...)
	}), nil
}

func (in *defined[P, M]) Solve(budget *exact.Budget, request Request) (Solution, error) {
	if in.definition.Exact == nil {
		return Solution{}, &NoSideError{Reason: in.definition.Name + " has no exact side"}
	}
	if in.solved == nil {
		whole, err := compute(in, in.definition.Exact, budget)
		if err != nil {
			return Solution{}, err
		}
		in.solved = &whole
	}
	dist, err := in.marginal(*in.solved, request)
	return Solution{Dist: dist}, err
}

func (in *defined[P, M]) SolveAgain(budget *exact.Budget, request Request) (exact.Dist[Outcome], string, error) {
	if in.definition.Second == nil {
		return exact.Dist[Outcome]{}, "", ErrNoRecount
	}
	if in.solvedAgain == nil {
		whole, err := compute(in, in.definition.Second, budget)
		if err != nil {
			return exact.Dist[Outcome]{}, "", err
		}
		in.solvedAgain = &whole
	}
	dist, err := in.marginal(*in.solvedAgain, request)
	return dist, cmp.Or(in.definition.SecondName, "a second exact method"), err
}

func (in *defined[P, M]) Simulator(_ *exact.Budget, request Request) (Simulator, error) {
	if in.definition.Sampler == nil {
		return Simulator{}, &NoSideError{Reason: in.definition.Name + " has no simulator"}
	}
	ranges, err := in.ranges(request)
	if err != nil {
		return Simulator{}, err
	}
	nanoseconds := int64(1000)
	if in.definition.Nanoseconds != nil {
		nanoseconds = in.definition.Nanoseconds(in.params)
	}
	var s Simulator
	s.DefaultTrials, s.Experiment.BlockSize = simulate.Pace(nanoseconds, 1)
	s.Experiment.NewPlayer = func() simulate.Player[Outcome] {
		player := &sampler[M]{counter: outcome.NewCounter(request.Layout), outside: map[Outcome]uint64{}, recorder: in.newRecorder(request, ranges)}
		params, err := in.decode()
		if err == nil {
			player.trial = in.definition.Sampler(params)
		}
		player.err = err
		return player
	}
	return s, nil
}

type sampler[M comparable] struct {
	counter *outcome.Counter
	// outside counts the outcomes that have a value outside its range.
	outside  map[Outcome]uint64
	recorder *recorder[M]
	trial    func(*simulate.Stream) M
	// err says why there is no trial.
	err error
}

func (s *sampler[M]) Play(stream *simulate.Stream, trials int) error {
	if s.err != nil {
		return s.err
	}
	for range trials {
		values, inRange := s.recorder.record(s.trial(stream))
		if inRange {
			s.counter.Add(values, 1)
		} else {
			s.outside[OutcomeOf(values...)]++
		}
	}
	return nil
}

func (s *sampler[M]) Drain(report func(Outcome, uint64)) {
	s.counter.Drain(report)
	for o, count := range s.outside {
		report(o, count)
	}
	clear(s.outside)
}

func (in *defined[P, M]) Quantity(budget *exact.Budget, call Call) (Result, error) {
	q, err := in.quantity(call)
	if err != nil {
		return Result{}, err
	}
	return in.result(budget, q.Exact, "the exact side")
}

func (in *defined[P, M]) Recount(budget *exact.Budget, call Call) (Result, error) {
	q, err := in.quantity(call)
	if err != nil || q.Recount == nil {
		return Result{}, cmp.Or(err, ErrNoRecount)
	}
	return in.result(budget, q.Recount, "a recount")
}

func (in *defined[P, M]) quantity(call Call) (Quantity[P], error) {
	for _, q := range in.definition.Quantities {
		if q.Name == call.Name {
			return q, call.Read().Err()
		}
	}
	return Quantity[P]{}, fmt.Errorf("unknown quantity %s", words.Quote(call.Name))
}

func (in *defined[P, M]) result(budget *exact.Budget, find func(*exact.Budget, P) (*big.Rat, error), method string) (Result, error) {
	x, err := compute(in, find, budget)
	if err != nil || x == nil {
		return Result{}, cmp.Or(err, fmt.Errorf("%s gave no number", method))
	}
	// The method may keep its number, and write the next one over it.
	return Result{Value: Fraction(new(big.Rat).Set(x)), Method: method}, nil
}

// NoQuantities is embedded in an [Instance] that has only measures.
type NoQuantities struct{}

// Quantity fails for every call.
func (NoQuantities) Quantity(_ *exact.Budget, call Call) (Result, error) {
	return Result{}, fmt.Errorf("unknown quantity %s; the problem has none", words.Quote(call.Name))
}

// Recount fails for every call.
func (n NoQuantities) Recount(budget *exact.Budget, call Call) (Result, error) {
	return n.Quantity(budget, call)
}
