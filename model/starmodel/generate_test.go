package starmodel

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar gives the ways to write each <symbol>. The first of each has no symbol in it but
// plain ones, and is taken at the greatest depth. Lists are shared between variables,
// closures and containers, and numbers lie on both sides of every size at which their form changes.
var grammar = map[string][]string{
	"var":   {"a", "b", "c"},
	"lists": {"xs", "ys", "xs", "ys", "box[0]"},
	"small": {"1", "0", "2", "3", "-1", "-2", "5", "p.n"},
	"huge":  {"1073741823", "2147483648", "268435456", "536870912", "4611686018427387903", "(-4611686018427387904)", "4611686018427387904", "9223372036854775807", "(1 << 100)", "3037000500"},
	"int": {
		"<var>", "<small>", "<var>", "<small>", "<var>", "<huge>", "(<int> <op> <int>)", "(<int> <op> <int>)", "(<int> <div> (<int> or 3))", "(<int> <shift> <int> % 70)", "(-<int>)", "(~<int>)",
		"(<int> if <bool> else <int>)", "(<int> and <int>)", "len(<items>)", "<extreme>(<int>, <int>)", "<extreme>(<list> + [<int>])", "<extreme>([<int> for c2 in <items>] or [0])",
		"<extreme>([c2 % 5 for c2 in <list> + [1]])", "<extreme>(<list> + [1], key = <key>)", "<extreme>(<int>, <int>, <int>, key = <key>)", "<extreme>(list(d) or [0], key = d.get)", "sum(<items>)", "sum([<bool> for c2 in <items>])",
		"sum([c2 * <int> for c2 in <items> if <bool>])", "len([c2 for c2 in <items> if <bool>])", "(<list> + [7])[<int> % 2 - 1]", "int(<number>)", "int(<bool>)", "abs(<int>)",
		"TABLE.get(<int>, <int>)", "WIDE.get(<int>, -1)", "PAIRS.get((<int> % 4, <small>), 0)", "d.get(<int>, <int>)", "d.pop(<int>, 0)", "d.setdefault(<int>, <int>)", "{1: a, 2: 4}[1 + <int> % 2]",
		"f(<int>)", "f(<int>)", "helper(<int>)", "helper(<int>, scale = <int>)", "helper(*(<list>[:2] or [1]))", "gather(<int>, <int>, k = <int>)", "fib(<int> % 6)", "ADD(<int>)", "first(<list>)", "grow(<lists>)",
		"(lambda v, w = <int>: v - w + a)(<int>)", "pow(<int>, <int> % 4)", "(<number> // (<number> or 1))", "(<lists> or [0]).pop(<int> % 2 - 1)", "(<list> + [1]).index(1)", "<list>.count(<small>)", "<tuple>.count(<any>)", "max(xs + [1], key = xs.count)", "len(<text>)", "<draw>", "<draw>",
	},
	"op":      {"+", "-", "*", "&", "|", "^", "+", "-"},
	"div":     {"//", "%"},
	"shift":   {"<<", ">>"},
	"extreme": {"max", "min"},
	"order":   {"<", "<=", ">", ">=", "==", "!="},
	"key":     {"abs", "lambda v: -v", "lambda v: v % 3", "lambda v: (v % 2, v / 3)", "f", "helper"},
	"draw": {
		"roll(2)", "roll(3)", "pick([a, 1, 1])", "pick(<list>[:2] + [0])", "pick(range(<small>, 7, 4))", "pick((1, 2, 3), weights = [<int> % 3, 0.5, 2])", "pick([4, 5], [<int> % 2, 3])",
		"pick([5, 6, 7], weights = [0.25, 0, 2])", "int(chance(<int> % 4, 3))", "int(chance(1 / (1 + abs(<int>))))", "int(chance(p.rate, 0.75))", "sum(dice(<int> % 3, 2))", "sum(deal(<list>[:3] + [1, 1], 2))", "dice(2, sides = 3)[0]",
		"sum([roll(2) for _ in range(<int> % 4)])", "sorted([roll(3) for _ in range(2)], reverse = True)[0]", "max([roll(2) for _ in range(2)])", "[roll(2) for _ in range(2)][1]", "throw()", "<choice>",
	},
	"choice": {"choose([0, 2])", "choose(range(2))", "decide(a)", "choose(xs[:2] + [7], player = 2)", "choose([1, 3], player = 1 + <int> % 2)"},
	"number": {"<int>", "0.5", "p.rate", "(<int> / (<int> or 7))", "(<number> + <number>)", "(<number> - <number>)", "(<number> * <number>)", "(<number> / (<number> or 1))", "(<number> % (<number> or 1))", "(-<number>)", "abs(<number>)", "min(<number>, <number>)", "sum([<number>, <number>])", "pow(<number> or 1, <small>)"},
	"bool": {
		"(a > b)", "True", "(<int> <order> <int>)", "(<int> <order> <int>)", "(<number> <order> <number>)", "(<list> <order> <list>)", "(<tuple> <order> <tuple>)", "(<text> <order> <text>)", "(<set> <order> <set>)",
		"(<bool> and <bool>)", "(<bool> or <bool>)", "(not <bool>)", "(not <items>)", "(<int> in <items>)", "(<int> not in <items>)", "(<int> in range(<small>, <huge> // 8, 3))", "(<any> == <any>)",
		"any([<bool> for c2 in <items>])", "all([c2 for c2 in <items>])", "all(<items>)", "bool(<any>)", "(<text> in <text>)", "<text>.endswith(('a', 'b'))", "((<bool>) <order> (<bool>))",
	},
	"list": {
		"<lists>", "<lists>", "[]", "[<int>, <int>]", "[3, 1, 2]", "(<list> + <list>)", "(<list> * (<int> % 3))", "<list>[<bound>:<bound>]", "<list>[<bound>:<bound>:<small> or -1]", "list(<items>)", "sorted(<items>)",
		"sorted(<items>, key = <key>, reverse = <bool>)", "reversed(<items>)", "[<int> + c2 for c2 in <items> if <bool>]", "[c2 * c3 for c2 in <items> for c3 in (1, 2)]", "d.values()", "d.keys()",
		"[v - w for v, w in zip(<items>, <items>)]", "[v * w for v, w in enumerate(<items>)]", "[v + w for (v, w) in <pairs>]", "(<list> if <bool> else <list>)", "[ord(ch) for ch in <text>.elems()]", "(FROZEN + [])",
	},
	"pairs": {"d.items()", "list(zip(<items>, <items>))", "sorted(enumerate(<items>, <small>), reverse = True)", "list(zip(*[<list>, <list>]))"},
	"bound": {"", "<small>", "None"},
	"tuple": {"t", "()", "(<int>,)", "(<int>, <int>)", "(a, 1, <int>)", "tuple(<items>)", "(<tuple> + <tuple>)", "<tuple>[<bound>:<bound>]", "<tuple>[::-1]"},
	"set":   {"seen", "set(<items>)", "(<set> | <set>)", "(<set> & <set>)", "(<set> - <set>)", "<set>.union(<list>)"},
	"items": {"xs", "<list>", "<list>", "<tuple>", "<set>", "d", "range(<int> % 4)", "range(<small>, <small>, <small> or 2)", "FROZEN"},
	"text":  {"'ab'", "''", "str(<small>)", "(<text> + <text>)", "<text>[<bound>:<bound>]", "<text>[::-1]", "<text>.upper()", "('%s' % <int>)", "'-'.join([<text>, <text>])", "(<text> + 'a')[0]", "(<text> * 2)"},
	"any":   {"None", "<int>", "<number>", "<bool>", "<list>", "<tuple>", "<text>", "<set>", "d", "box", "TABLE", "{c2: <int> for c2 in <items>}", "dict(<pairs>)", "range(<small>)"},
	"simple": {
		"<var> = <int>", "<var> = <int>", "<var> = <draw>", "<var> += <draw>", "<var> <op>= <int>", "<var>, <var> = <int>, <int>", "a, (b, c) = c, [a, b]", "a, b, c = b, c, a",
		"q = <number>", "q /= 3", "q += <number>", "xs = <list>", "ys = <list>", "ys = xs", "box[0] = <list>", "box = [<lists>, <lists>]", "t = <tuple>", "<lists> += <items>", "<lists>.append(<int>)", "<lists>.append(<draw>)",
		"<lists>.extend(<items>)", "<lists>.insert(<small>, <int>)", "<lists>.append(1); xs[-1] <op>= <int>", "xs.append(2); xs[0], a = a, xs[0]", "ys.append(2); ys.remove(2)", "ys.clear()", "d[<int>] = <int>", "d[<draw>] = 1",
		"d[1] = d.get(1, 0); d[1] += <int>", "d.update(<pairs>)", "d |= {9: <int>}", "d = {c2: c2 for c2 in range(12)}", "d[0] = 0; d.popitem()", "seen.add(<int>)", "seen.discard(<int>)", "seen.update(<items>)", "seen = <set>",
		"f = lambda v: v + a", "f = lambda v: v + len(xs)", "f = counter()", "f = helper", "other = <any>", "gain(total = <int> % 5)", "gain(total = 0.5, hits = <bool>)",
		"bag.append(<draw>); a += sum(bag)", "bag.append(roll(3)); a += bag.count(2) * len(set(bag))", "bag = [roll(3) for _ in range(2)]; b += max(bag) * len([v for v in bag if v > 1])", "for c in range(<small>, 4, 2): a += roll(2)", "for _ in range(2): b += roll(p.n)", "a = sum([roll(2) for c2 in range(2)])", "if <bool>: return QUIT", "if <bool>: return done(**{'all': <int> % 9})", "d = {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: <small>}", "late = <int>", "pass", "<risky>",
	},
	"copying":  {"ys = <copy>", "ys = <copy>", "t = tuple(xs)", "box = [xs] * 2", "box = sorted([xs, ys])", "box = dict(zip((0, 1), box)).values()", "ys = max(box, key = len)", "f = lambda v, held = xs: len(held)"},
	"copy":     {"sorted(xs)", "sorted(xs, reverse = True)", "sorted(xs, key = abs)", "xs[:]", "list(xs)", "xs + []", "xs * 1", "reversed(xs)", "xs or []", "[v for v in xs]"},
	"changing": {"xs.insert(0, <draw>)", "ys.append(<draw>)", "xs += [roll(2)]; xs[0] = 9", "a += roll(2) + roll(2); box[0].append(a)"},
	"risky":    {"a = late", "a = <any> + <any>", "other = <any> < <any>", "a = <list>[<int>]", "a = <int> // <int>", "FROZEN.append(1)", "a, b = <items>", "a = roll(<int> % 3)", "other = sorted([<any>, <any>])", "other = helper(1, 2, 3)", "d[<any>] = 1", "return <any>", "a = d[<int>]"},
}

const preamble = `
params = {"n": 4, "rate": 0.25}
TABLE = {1: 5, 3: -2, 4: 1 << 70}
WIDE = {n * n - 9: n for n in range(20)}
PAIRS = {(v, w): v + w for v in range(4) for w in range(4)}
FROZEN = [2, 0, 2]
def helper(v, scale = 2): return v * scale + 1
def gather(v, *rest, **named): return v + rest[0] - named["k"]
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def adder(n): return lambda v: v + n
ADD = adder(3)
QUIT = done(all = 7)
def first(items):
    for item in items:
        return item
    return 0
def grow(items):
    items.append(len(items))
    return 1
def counter():
    calls = []
    def count(v):
        calls.append(v)
        return len(calls)
    return count
def throw(): return roll(2) * roll(2)
def decide(v): return choose([v, 1])
def fickle(p, view, options):
    if type(options) == "list":
        options.append(options[0])
    return options[-1] if view[1] == 1 else pick(options)
strategies = {"fickle": fickle}
def start(p): return (0, 1, (2,), ())
def step(p, state):
    turn, a, t, carried = state
    if turn < 0: late = 0
    b, c, q, xs, ys, d, seen, f, other, bag = 2, -3, 1, [4, 1, 3], [2, 0], {1: 2}, set(), abs, None, []
    box = [xs, ys]
`

const postamble = `    seen_all = hash(str([a, b, c, q, xs, ys, box, d, seen, t, other, carried, f(1), sorted(bag)]))
    return (1, seen_all % 3, t[:2], (q, str(c), None)) if turn == 0 else done(all = seen_all)
`

var symbol = regexp.MustCompile(`<[a-z]+>`)

// A generator writes models at random.
type generator struct {
	*rand.Rand
	decides bool
	text    strings.Builder
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.decides = g.IntN(3) == 0
	if g.decides {
		g.text.WriteString(`maximize = "all"`)
	}
	g.text.WriteString(preamble)
	g.block(1, 2+g.IntN(5), false)
	g.line(1, "<var> += <choice>")
	// Each model also tries whether a result shares anything with its operand.
	g.line(1, "<copying>")
	g.line(1, "<changing>")
	return g.text.String() + postamble
}

func (g *generator) expand(template string, depth int) string {
	return symbol.ReplaceAllStringFunc(template, func(name string) string {
		ways := grammar[strings.Trim(name, "<>")]
		if name == "<choice>" && !g.decides {
			return "1"
		}
		if depth <= 0 && strings.Contains(strings.Join(ways, ""), name) {
			return g.expand(ways[0], 0)
		}
		if depth < -1 {
			return g.expand(ways[0], depth)
		}
		return g.expand(ways[g.IntN(len(ways))], depth-1)
	})
}

func (g *generator) line(indent int, template string) {
	fmt.Fprintf(&g.text, "%s%s\n", strings.Repeat("    ", indent), g.expand(template, 2+g.IntN(2)))
}

func (g *generator) block(indent, statements int, inLoop bool) {
	loops := []string{"for <var> in range(<small>, 2):", "for <var> in <list>[:2]:", "for c in ys:", "for a, b in zip(xs, (1, 2)):", "for a, b in enumerate(t[:2]):"}
	for range statements {
		switch kind := g.IntN(12); {
		case indent > 2 || kind > 3:
			g.line(indent, "<simple>")
		case kind == 0:
			g.line(indent, loops[g.IntN(len(loops))])
			g.block(indent+1, 1+g.IntN(2), true)
		case kind == 1 && !inLoop:
			g.line(indent, "n = 0")
			g.line(indent, "while n < 2 and <bool>:")
			g.line(indent+1, "n += 1")
			g.block(indent+1, 2, true)
		case kind == 1:
			g.line(indent, "if <bool>: "+[]string{"break", "continue"}[g.IntN(2)])
		default:
			g.line(indent, "if <bool>:")
			g.block(indent+1, 1, inLoop)
			g.line(indent, "else:")
			g.block(indent+1, g.IntN(2)+1, inLoop)
		}
	}
}
