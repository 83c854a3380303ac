package verdict

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bothways-go/bothways/bench/internal/samples"
)

// A machine makes up timings. Its speed jumps now and then, and every second run is slower.
type machine struct {
	*rand.Rand
	noise, load float64
	runs        int
}

func (m *machine) benchmark(name, unit string, before, after float64) Benchmark {
	return Benchmark{ID: samples.ID{Name: name}, Units: []string{unit}, Run: func(_ context.Context, side Side) (samples.Result, error) {
		m.runs++
		if m.IntN(30) == 0 {
			m.load = 2 * m.Float64()
		}
		factor := (1 + m.load) * (1 + 0.03*float64(m.runs%2)) * math.Exp(m.noise*m.NormFloat64())
		return samples.Result{Values: []samples.Value{{Unit: unit, Amount: [2]float64{before, after}[side] * factor}}}, nil
	}}
}

func steady(unit string, before, after float64) Benchmark {
	return Benchmark{Units: []string{unit}, Run: func(_ context.Context, side Side) (samples.Result, error) {
		return samples.Result{Values: []samples.Value{{Unit: unit, Amount: [2]float64{before, after}[side]}}}, nil
	}}
}

// A pairBudget is a context whose deadline comes after a number of pairs.
type pairBudget struct {
	context.Context
	left int
}

func (b *pairBudget) Err() error {
	if b.left <= 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func run(t *testing.T, seed uint64, rules Rules, pairs int, benchmarks ...Benchmark) []Row {
	t.Helper()
	budget := &pairBudget{t.Context(), pairs}
	outcome, err := Experiment{Benchmarks: benchmarks, Rules: rules, Random: rand.New(rand.NewPCG(seed, 7)), OnPair: func() { budget.left-- }}.Run(budget)
	require.NoError(t, err)
	require.Len(t, outcome.Results[New], len(outcome.Results[Old]))
	return outcome.Rows
}

func TestPairedVerdicts(t *testing.T) {
	for _, c := range []struct {
		unit          string
		before, after float64
		want          Verdict
		pairs         int
	}{
		{"allocs/op", 0, 1, Regression, 12},
		{"allocs/op", 0, 0, Same, 7},
		{"allocs/op", 1, 0, Improvement, 9},
		{"sec/op", 100, 105, Same, 7},
		{"sec/op", 100, 106, Regression, 12},
		{"B/s", 100, 90, Regression, 12},
		{"B/s", 100, 110, Improvement, 9},
		{"score", 100, 110, Changed, 12},
	} {
		row := run(t, 1, DefaultRules(), 100, steady(c.unit, c.before, c.after))[0]
		assert.Equal(t, c.want, row.Verdict, "%+v", c)
		assert.Equal(t, c.pairs, row.New.N, "%+v", c)
		assert.Equal(t, c.after > c.before, row.Change > 0, "%+v", c)
	}
}

// With no threshold to hide behind, only the test keeps false alarms down.
func TestFalseAlarmsStayWithinAlpha(t *testing.T) {
	alarms := 0
	for seed := range uint64(300) {
		m := &machine{Rand: rand.New(rand.NewPCG(seed, 1)), noise: 0.01}
		var benchmarks []Benchmark
		for i := range 5 {
			benchmarks = append(benchmarks, m.benchmark(fmt.Sprint(i), "sec/op", 1, 1))
		}
		report := Report{Rows: run(t, seed, Rules{Alpha: 0.05}, 500, benchmarks...)}
		alarms += min(1, len(report.With(Regression)))
	}
	assert.LessOrEqual(t, alarms, 15)
}

func TestAPlantedSlowdownIsCaughtAndGetsTheMostPairs(t *testing.T) {
	caught, plantedPairs, otherPairs := 0, 0, 0
	for seed := range uint64(100) {
		m := &machine{Rand: rand.New(rand.NewPCG(seed, 2)), noise: 0.01}
		benchmarks := []Benchmark{m.benchmark("planted", "sec/op", 1, 1.1)}
		for i := range 9 {
			benchmarks = append(benchmarks, m.benchmark(fmt.Sprint(i), "sec/op", 1, 1))
		}
		rows := run(t, seed, DefaultRules(), 2000, benchmarks...)
		if rows[0].Verdict == Regression {
			caught++
		}
		plantedPairs, otherPairs = plantedPairs+rows[0].New.N, otherPairs+rows[1].New.N
	}
	assert.GreaterOrEqual(t, caught, 95)
	assert.Greater(t, plantedPairs, otherPairs)
}

func TestASuspectThatRecoversIsNotAccused(t *testing.T) {
	runs := 0
	spell := Benchmark{Units: []string{"sec/op"}, Run: func(ctx context.Context, side Side) (samples.Result, error) {
		runs++
		if runs <= 2*10 {
			return steady("sec/op", 1, 2).Run(ctx, side)
		}
		return steady("sec/op", 1, 1).Run(ctx, side)
	}}
	row := run(t, 1, DefaultRules(), 200, spell)[0]
	assert.LessOrEqual(t, row.P, 0.01, "the first ten pairs were significant")
	assert.Equal(t, Same, row.Verdict)
}

func TestNoiseIsAdmitted(t *testing.T) {
	m := &machine{Rand: rand.New(rand.NewPCG(1, 3)), noise: 0.5}
	row := run(t, 1, DefaultRules(), 40, m.benchmark("wild", "sec/op", 1, 1))[0]
	assert.Equal(t, TooNoisy, row.Verdict)
	assert.Greater(t, row.Paired.Visible, 0.1)
	assert.Less(t, row.Paired.Visible, 1.0)
}

func TestHopelessNoiseIsGivenUpEarly(t *testing.T) {
	m := &machine{Rand: rand.New(rand.NewPCG(1, 3)), noise: 1}
	row := run(t, 1, DefaultRules(), 5000, m.benchmark("wild", "sec/op", 1, 1))[0]
	assert.Equal(t, TooNoisy, row.Verdict)
	assert.Less(t, row.New.N, 300)
}

func TestASlowBenchmarkDoesNotStarveAQuickOne(t *testing.T) {
	m := &machine{Rand: rand.New(rand.NewPCG(1, 3)), noise: 0.2}
	slow, quick := m.benchmark("slow", "sec/op", 1, 1), m.benchmark("quick", "sec/op", 1, 1)
	slow.Cost, quick.Cost = time.Second, 10*time.Millisecond
	rows := run(t, 1, DefaultRules(), 60, slow, quick)
	assert.Equal(t, []int{12, 48}, []int{rows[0].New.N, rows[1].New.N})
}

func TestTooFewPairsIsNotAPass(t *testing.T) {
	for _, pairs := range []int{0, 5, 11} {
		assert.Equal(t, TooFew, run(t, 1, DefaultRules(), pairs, steady("sec/op", 1, 9))[0].Verdict)
	}
}

func TestFailureAndInterruptionEndTheExperiment(t *testing.T) {
	broken := errors.New("broken")
	ctx, cancel := context.WithCancel(t.Context())
	e := Experiment{Rules: DefaultRules(), Random: rand.New(rand.NewPCG(1, 1)), Benchmarks: []Benchmark{{
		Run: func(context.Context, Side) (samples.Result, error) { return samples.Result{}, broken },
	}}}
	_, err := e.Run(ctx)
	assert.ErrorIs(t, err, broken)
	cancel()
	_, err = e.Run(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}
