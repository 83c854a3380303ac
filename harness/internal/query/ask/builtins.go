package ask

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/internal/interval"
)

// A builtin is a function that every ask can call.
type builtin struct {
	usage        string
	fewest, most int // arguments
	apply        func(*evaluator, []Value) (Value, error)
}

var builtins = map[string]builtin{
	"range":  {"range(end), range(first, end) or range(first, end, step)", 1, 3, rangeOf},
	"len":    {"len(list)", 1, 1, onList(length)},
	"sum":    {"sum(list)", 1, 1, onList(sum)},
	"sorted": {"sorted(list)", 1, 1, onList(sorted)},
	"all":    {"all(list)", 1, 1, onList(quantifier(False))},
	"any":    {"any(list)", 1, 1, onList(quantifier(True))},
	"min":    {"min(list) or min(a, b, ...)", 1, math.MaxInt, extreme(less, interval.Number.Min)},
	"max":    {"max(list) or max(a, b, ...)", 1, math.MaxInt, extreme(greater, interval.Number.Max)},
	"abs":    {"abs(number)", 1, 1, onNumbers(absolute)},
	"comb":   {"comb(n, k)", 2, 2, onNumbers(combinations)},
	"pow":    {"pow(base, exponent)", 2, 2, power},
}

func onList(f func(*evaluator, []Value) (Value, error)) func(*evaluator, []Value) (Value, error) {
	return func(e *evaluator, args []Value) (Value, error) {
		if args[0].Kind != ListKind {
			return notAList(args[0])
		}
		if err := e.budget.Tick(); err != nil {
			return Value{}, err
		}
		return f(e, args[0].Items)
	}
}

func onNumbers(f func(*evaluator, []interval.Number) (interval.Number, error)) func(*evaluator, []Value) (Value, error) {
	return func(e *evaluator, args []Value) (Value, error) {
		numbers, err := asNumbers(args)
		if err != nil {
			return Value{}, err
		}
		result, err := f(e, numbers)
		return NumberValue(result), err
	}
}

func asNumbers(values []Value) (numbers []interval.Number, err error) {
	numbers = make([]interval.Number, len(values))
	for i, value := range values {
		if numbers[i], err = value.asNumber(); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func rangeOf(e *evaluator, args []Value) (Value, error) {
	numbers, err := asNumbers(args)
	if err != nil {
		return Value{}, err
	}
	if len(numbers) == 1 {
		numbers = []interval.Number{interval.Int(0), numbers[0]}
	}
	first, end, step := numbers[0], numbers[1], append(numbers, interval.Int(1))[2]
	if slices.ContainsFunc(numbers, func(x interval.Number) bool { return x.IsPoint() && !x.Low.IsInt() }) || step.IsZero() {
		return Value{}, errors.New("it takes whole numbers, and a step other than 0")
	}
	steps := end.Sub(first).Div(step)
	if !step.IsPoint() || !steps.IsBounded() {
		return Value{}, nil
	}
	fewest, most := arith.Ceil(steps.Low), arith.Ceil(steps.High)
	if most.Sign() <= 0 {
		return listValue(nil), nil
	}
	if most.Cmp(big.NewInt(int64(e.limits.List))) > 0 {
		return Value{}, e.limits.TooLong()
	}
	if err := cmp.Or(e.grow(int(most.Int64())), e.grow(int(most.Int64())*(end.Bits()/1024))); err != nil {
		return Value{}, err
	}
	items := make([]Value, most.Int64())
	for i := range items {
		items[i], first = NumberValue(first), first.Add(step)
		items[i].Optional = fewest.Sign() <= 0 || int64(i) >= fewest.Int64()
	}
	return listValue(items), nil
}

func length(_ *evaluator, items []Value) (Value, error) {
	certain := 0
	for _, item := range items {
		if !item.Optional {
			certain++
		}
	}
	return NumberValue(interval.Between(float64(certain), float64(len(items)))), nil
}

// quantifier makes any, which one true item decides, or all, which a false one does.
func quantifier(decisive Truth) func(*evaluator, []Value) (Value, error) {
	return func(_ *evaluator, items []Value) (Value, error) {
		decided := False
		for _, item := range items {
			truth, err := item.asTruth()
			if err != nil {
				return Value{}, err
			}
			decided = max(decided, min(item.presence(), Decide(truth == decisive, truth == decisive.Not())))
		}
		if decisive == False {
			decided = decided.Not()
		}
		return truthValue(decided), nil
	}
}

func greater(a, b Value) Truth { return less(b, a) }

func checkAlike(items []Value) error {
	for _, item := range items {
		if !alike(items[0], item) {
			return fmt.Errorf("cannot compare %v with %v", items[0].Kind, item.Kind)
		}
	}
	return nil
}

func extreme(beats func(a, b Value) Truth, pick func(a, b interval.Number) interval.Number) func(*evaluator, []Value) (Value, error) {
	return func(_ *evaluator, items []Value) (Value, error) {
		if len(items) == 1 && items[0].Kind != ListKind {
			return notAList(items[0])
		} else if len(items) == 1 {
			items = items[0].Items
		}
		if len(items) == 0 {
			return Value{}, errors.New("the list is empty")
		}
		if err := checkAlike(items); err != nil || !listValue(items).HasFixedLength() {
			return hullOf(items), err
		}
		best := items[0]
		for _, item := range items[1:] {
			switch wins := beats(item, best); {
			case wins == True:
				best = item
			case wins == Maybe && item.Kind == NumberKind && best.Kind == NumberKind:
				best.Number = pick(best.Number, item.Number)
			case wins == Maybe:
				best = hull(best, item)
			}
		}
		return best, nil
	}
}

func sorted(_ *evaluator, items []Value) (Value, error) {
	if err := checkAlike(items); err != nil {
		return Value{}, err
	}
	items, doubtful := slices.Clone(items), false
	slices.SortStableFunc(items, func(a, b Value) int {
		before, after := less(a, b), less(b, a)
		doubtful = doubtful || before == Maybe || after == Maybe
		return int(after) - int(before)
	})
	if !doubtful {
		return listValue(items), nil
	}
	numbers, err := asNumbers(items)
	if err != nil || !listValue(items).HasFixedLength() || slices.ContainsFunc(numbers, func(x interval.Number) bool { return !x.IsBounded() }) {
		// Any item may then stand in any place.
		anywhere := hullOf(items)
		for i := range items {
			anywhere.Optional = items[i].Optional
			items[i] = anywhere
		}
		return listValue(items), nil
	}
	// The i-th smallest lies between the i-th smallest low end and high end.
	highs := slices.Clone(numbers)
	slices.SortFunc(numbers, func(a, b interval.Number) int { return a.Low.Cmp(b.Low) })
	slices.SortFunc(highs, func(a, b interval.Number) int { return a.High.Cmp(b.High) })
	for i := range items {
		items[i] = Value{Kind: NumberKind, Number: interval.Number{Low: numbers[i].Low, High: highs[i].High}, Probability: items[i].Probability}
	}
	return listValue(items), nil
}

func absolute(_ *evaluator, x []interval.Number) (interval.Number, error) { return x[0].Abs(), nil }

func combinations(e *evaluator, args []interval.Number) (interval.Number, error) {
	if !args[0].IsPoint() || !args[1].IsPoint() {
		return interval.Between(0, math.Inf(1)), nil
	}
	n, wholeN := args[0].AsWhole()
	k, wholeK := args[1].AsWhole()
	if !wholeN || !wholeK || n.Sign() < 0 || k.Sign() < 0 {
		return interval.Number{}, errors.New("it takes whole numbers that are not negative")
	}
	if rest := new(big.Int).Sub(n, k); rest.Sign() < 0 {
		return interval.Int(0), nil
	} else if rest.Cmp(k) < 0 {
		k = rest
	}
	if k.Cmp(big.NewInt(int64(e.limits.Exponent))) > 0 {
		return interval.Number{}, e.limits.TooHigh()
	}
	if err := e.checkLength(float64(k.Int64()) * float64(n.BitLen())); err != nil {
		return interval.Number{}, err
	}
	return interval.Whole(e.binomial.choose(n, k.Int64())), nil
}

// power takes whole exponents, and halves so that a standard deviation can be asked for.
func power(e *evaluator, args []Value) (Value, error) {
	numbers, err := asNumbers(args)
	if err != nil || !numbers[1].IsPoint() {
		return NumberValue(interval.Number{}), err
	}
	base, exponent := numbers[0], numbers[1].Low
	switch isHalf := exponent.Denom().Cmp(big.NewInt(2)) == 0; {
	case !isHalf && !exponent.IsInt():
		return Value{}, errors.New("the exponent must be a whole number or a half")
	case exponent.Num().CmpAbs(big.NewInt(int64(e.limits.Exponent))) > 0:
		return Value{}, e.limits.TooHigh()
	case exponent.Sign() < 0 && base.IsZero():
		return Value{}, errDivisionByZero
	case isHalf && base.Below(interval.Int(0)):
		return Value{}, errors.New("a negative number has no square root")
	case isHalf:
		base = base.Sqrt()
	}
	times := exponent.Num().Int64()
	if err := e.checkLength(math.Abs(float64(times)) * float64(base.Bits())); err != nil {
		return Value{}, err
	}
	return Value{Kind: NumberKind, Number: base.Pow(times), Probability: args[0].Probability && times > 0}, nil
}
