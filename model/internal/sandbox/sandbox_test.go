package sandbox

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.starlark.net/starlark"

	"github.com/bothways-go/bothways/internal/input"
)

// run runs a source within a limit of time, or if that is 0, of work.
func run(source string, limit time.Duration) (starlark.StringDict, error) {
	file, err := Parse("m.star", []byte(source))
	if err != nil {
		return nil, err
	}
	program, err := Compile(file, nil, input.ModelLimits{Memory: 1_000_000, Time: limit, Work: 1_000_000})
	if err != nil {
		return nil, err
	}
	return program.NewMachine().Init(nil)
}

const (
	// shared is small in memory, and has 2^60 parts when written out.
	shared = "t = ()\nfor _ in range(60): t = (t, t)\n"
	deep   = "t = ()\nfor _ in range(5000): t = (t,)\n"
	long   = "s = 'x' * 10000\n"
	ever   = "for _ in range(1 << 60): "
)

func TestRunawaysAreStoppedAtTheirLine(t *testing.T) {
	for want, sources := range map[string][]string{
		"1.0 MB of memory": {
			"x = [0] * 100000000", "x = 100000000 * (0,)", "x = 'ab' * 100000000", "x = b'ab' * 100000000", "x = [0]\nx *= 100000000",
			"x = list(range(1 << 40))", "x = tuple(range(1 << 40))", "x = sorted(range(1 << 40))", "x = set(range(1 << 40))",
			"x = zip(range(1 << 40))", "x = enumerate(range(1 << 40))", "x = reversed(range(1 << 40))", "x = bytes(range(1 << 40))",
			"x = max(range(1 << 40))", "x = all(range(1, 1 << 40))", "x = max(*range(1 << 40))", "x = [0 for _ in range(1 << 40)]",
			"x = {i: 0 for i in range(1 << 40)}", "x = []\nx += range(1 << 40)", "[].extend(range(1 << 40))", "getattr([], 'extend')(range(1 << 40))",
			"x = 'a'\n" + ever + "x += x", "x = [0]\n" + ever + "x.extend(x)", "x = [(0,)]\n" + ever + "x[0] += x[0]", "x = []\n" + ever + "x.append(0)",
			"x = {}\nfor i in range(1 << 40): x[i] = 0", "x = 0\n" + ever + "x = [x]", "x = 0\n" + ever + "x = lambda y=x: y",
			"def f(*a): return a\nx = 0\n" + ever + "x = f(x)\n#1", "x = [0] * 1000\n" + ever + "x = x[:]",
			long + "x = s.join([''] * 10000)", long + "x = s.replace('', s)", long + "x = ('{0}' * 1000).format(s)",
			long + "x = ('%(a)s' * 1000) % {'a': s}", long + "x = str([s] * 1000)", long + "x = ''.join([s] * 1000)", long + "x = (s * 10).split('x')",
			shared + "x = t == t", shared + "x = {t: 0}", shared + "x = {}[t]", shared + "x = t in {}", shared + "x = t in [t]", shared + "x = repr(t)",
			shared + "x = sorted([1, 2], key=lambda _: t)", shared + "x = {}.get(t)", shared + "fail(t)", shared + "x = [t].index(t)",
		},
		"65,536 bits": {"x = 3\n" + ever + "x *= x", "x = int('9' * 30000)", "x = 2/3\n" + ever + "x *= x", "x = pow(3, 1 << 40)", "x = pow(0.5, -70000)", "x = 1e-99999", "x = " + strings.Repeat("9", 30000)},
		"100 levels":  {deep + "x = {t: 0}", deep + "x = str(t)", "x = []\nx.append(x)\ny = str(x)"},
		"recursion":   {"def f(n): return f(n + 1)\nf(0)\n#1"},
		"float":       {"x = float(1)"},
		"cannot load": {"load('other.star', 'x')"},
		"print":       {"print(1)"},
	} {
		for _, source := range sources {
			line := strings.Count(source, "\n") + 1
			if strings.HasSuffix(source, "#1") {
				line = 1
			}
			_, err := run(source, time.Minute)
			if assert.ErrorContains(t, err, want, cut(source, 100)) {
				assert.Equal(t, input.Pos{File: "m.star", Line: line}, err.(*input.Error).Pos, cut(source, 100))
			}
		}
	}
}

func TestEndlessWorkIsStopped(t *testing.T) {
	for _, source := range []string{ever + "pass", "while True: pass", "x = [0 for _ in range(1 << 60) if False]", "x = set(range(0, 5000 << 32, 1 << 32))"} {
		_, err := run(source, time.Microsecond)
		assert.ErrorContains(t, err, "m.star:1: one call is past the limit of 1µs of time", source)
		_, err = run(source, 0)
		assert.ErrorContains(t, err, "m.star:1: one call is past the limit of counted work", source)
	}
}

func TestWhatCannotBeFrozenOrCompiledIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		shared: "in the global t",
		"def f():\n  def g(): return g\n  return g\nx = f()": "holds itself",
		"x = 1" + strings.Repeat(" + 1", 50_000):             "nested past",
		"x = time.now() + open('f')":                         "m.star:1: undefined: time",
		"x = (":                                              "m.star:1:",
	} {
		_, err := run(source, time.Minute)
		assert.ErrorContains(t, err, want)
	}
}

func TestGuardsChangeNoResult(t *testing.T) {
	const source = `
calls = []
def place():
    calls.append(1)
    return 0
def fib(n, *rest, scale = 1, **more):
    return n * scale if n < 2 else fib(n - 1) + fib(n - 2)
rows = [[1]]
alias = rows[0]
rows[place()] += [2]
counts = {"a": 1}
counts["a"] <<= 3
counts["b"], (x, [y]) = 2, (-3, [~4])
x //= 2
x -= 1; x *= 5; x %= 7; x |= 8; x &= 13; x ^= 3; x >>= 1
order = sorted(counts.items(), key = lambda pair, *_: -pair[1])
text = "%s-%d " % ("a", fib(*[10], **{})) + "{}".format(",".join(["x", "y"]))[::-1]
tests = [1 < x, x not in (1, 2), [1] + [2] == alias, not (x and 0), {k: v for k, v in order if v > 2}, set([1, 2]) - set([2]), len(set(range(2000)))]
huge = (1 << 500) * (1 << 500) // (1 << 499)
`
	want, err := starlark.ExecFileOptions(&dialect, new(starlark.Thread), "m.star", source, nil)
	require.NoError(t, err)
	got, err := run(source, time.Minute)
	require.NoError(t, err)
	assert.Equal(t, want.String(), got.String())
}

func TestExpressions(t *testing.T) {
	const prelude = "def nest(n): return (nest(n - 1),) if n else 1\ndef halve(x):\n  x[0] /= 2\n  return x\n"
	for source, want := range map[string]string{
		"0.1 + 0.2 == 0.3, 6 / 3, 1e3, .5, 2.5e-1, type(2.0), type(1 / 3)":                          `(True, 2, 1000, 1/2, 1/4, "int", "fraction")`,
		"-3.5 // 1, -3.5 % 1, 7 % -1.5, int(-3.5), abs(-0.5), halve([3])":                           "(-4, 1/2, -1/2, -3, 1/2, [3/2])",
		"1 < 1.5, 1.5 <= 1, (1, 0.5) > (1, 0), [2] >= [2.5], {0.5: 1}[1 / 2]":                       "(True, False, True, False, 1)",
		"sorted([1, 0.5, -2]), max(1, 1.5), min([(1.5,), (1,)])":                                    "([-2, 1/2, 1], 3/2, (1,))",
		"max([1, 2, 3], key = lambda n: n / 2), sorted([1, 2], lambda n: 1 / n)":                    "(3, [2, 1])",
		"sum([1, 0.5, True]), sum([], 2), sum(range(101))":                                          "(5/2, 2, 5050)",
		"pow(2, 10), pow(-0.5, -3), pow(0, 0), pow(-1, 1 << 80), pow(3, -1, 7), pow(2, 3, -5)":      "(1024, -8, 1, 1, 5, -2)",
		"[n * 1000000000 in range(1000000000, 5000000000) for n in (0, 1, 4, 5)]":                   "[False, True, True, False]",
		"[n in range(1 << 62, -(1 << 62), -2) for n in (1 << 62, 3, -4, -(1 << 62), 1 << 70, 0.5)]": "[True, False, True, False, False, False]",
		"nest(100) == nest(100), nest(99) in {nest(99): 0}, nest(50) < nest(50)":                    "(True, True, False)",
	} {
		globals, err := run(prelude+"x = "+source, time.Minute)
		if assert.NoError(t, err, source) {
			assert.Equal(t, want, globals["x"].String(), source)
		}
	}
	for source, want := range map[string]string{
		"1 / 0": "division by zero", "0.5 % 0": "division by zero", "pow(0, -1)": "division by zero", "'a' / 2": "string / int",
		"pow(4, 0.5)": "must be a whole number", "sum(['a'])": "want a number", "0.5 < 'a'": "fraction < string",
		"2 ** 3": "write pow(x, n)", "sum(x for x in [])": "no generators", "1\nb = c = 0": "write a, b = 0, 0",
	} {
		_, err := run("x = "+source, time.Minute)
		assert.ErrorContains(t, err, want)
	}
}

func TestATableIsNotWalkedToCompareItWithNone(t *testing.T) {
	file, err := Parse("m.star", []byte("TABLE = list(range(100000))\ndef f(): return TABLE == None"))
	require.NoError(t, err)
	program, err := Compile(file, nil, input.DefaultLimits().Model)
	require.NoError(t, err)
	machine := program.NewMachine()
	globals, err := machine.Init(nil)
	require.NoError(t, err)
	result, err := machine.Call(globals["f"], nil)
	require.NoError(t, err)
	assert.Equal(t, starlark.False, result)
	assert.Less(t, machine.Work(), int64(1000))
	assert.Equal(t, int64(100_002*itemBytes/1024), machine.Pace(), "the pace, which seeded counts follow from, has the table's size")
}
