package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/bothways-go/bothways/bench/internal/samples"
	"github.com/bothways-go/bothways/bench/internal/verdict"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/progress"
	"github.com/bothways-go/bothways/internal/words"
)

// Settings say how test binaries are measured.
type Settings struct {
	verdict.Rules
	Bench     string // as for go test -bench
	Benchtime Benchtime
	Threads   []int         // as for go test -cpu; nil leaves the choice to the gate
	Budget    time.Duration // for all measuring; building is not counted
	TestFlags []string      // for each test binary
	Watch     progress.Watcher
}

// DefaultSettings returns the settings of a command without flags.
func DefaultSettings() Settings {
	return Settings{Rules: verdict.DefaultRules(), Bench: ".", Benchtime: Benchtime{Time: time.Millisecond}, Budget: 5 * time.Minute}
}

// A Measurement is a report with the results that it rests on.
type Measurement struct {
	*verdict.Report
	Raw [2]*samples.File // by side

	versions [2]Version
	settings Settings
	plans    map[samples.ID]plan
}

// Measure runs two versions against each other.
func Measure(ctx context.Context, versions [2]Version, s Settings) (*Measurement, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Budget)
	defer cancel()
	var pilots [2]*pilot
	for side, version := range versions {
		var err error
		if pilots[side], err = runPilot(ctx, version, s); err != nil {
			return nil, err
		}
	}
	before, after := pilots[verdict.Old], pilots[verdict.New]
	if len(before.Results)+len(after.Results) == 0 {
		return nil, fmt.Errorf("no benchmark matches --bench %s, in %s or in %s", words.Shell(s.Bench), before.Name, after.Name)
	}
	// A change may correct a unit's direction, so the new declaration wins.
	units, err := before.Units.Join(after.Units)
	if err != nil {
		units = after.Units
	}
	absences := slices.Concat(before.explainAbsences(ctx, after), after.explainAbsences(ctx, before))

	m := &Measurement{Report: &verdict.Report{Rules: s.Rules, Old: before.Name, New: after.Name}, versions: versions, settings: s, plans: map[samples.ID]plan{}}
	benchmarks, planned, err := m.plan(ctx, pilots)
	if err != nil {
		return nil, err
	}
	outcome, err := experiment(ctx, verdict.Experiment{Benchmarks: benchmarks, Units: units, Rules: s.Rules}, s.Watch, "measuring")
	if err != nil {
		return nil, err
	}
	machines := slices.Concat(after.Machines, before.Machines)
	m.Rows, m.Machine = outcome.Rows, machines[0].String()
	rename := func(id samples.ID) samples.ID { return cmp.Or(planned[id], id) }
	m.Finish(before.Renamed(rename), after.Renamed(rename))
	m.Notes = lists.AppendNew(m.Notes, absences...)
	for side, results := range outcome.Results {
		m.Raw[side] = &samples.File{Results: results, Machines: machines, Units: units}
	}
	if ctx.Err() != nil {
		m.Note("The budget of %s ran out; --budget raises it.", s.Budget)
	}
	return m, nil
}

// plan prepares the benchmarks that both sides have. Planned maps their IDs in the pilots to those in the report.
func (m *Measurement) plan(ctx context.Context, pilots [2]*pilot) (benchmarks []verdict.Benchmark, planned map[samples.ID]samples.ID, err error) {
	shared := slices.DeleteFunc(pilots[verdict.New].IDs(), func(id samples.ID) bool { return pilots[verdict.Old].found[id] == nil })
	var done atomic.Int64
	defer m.settings.Watch.Start(progress.Task{Name: "sizing", Unit: "benchmarks", Total: int64(len(shared)), Done: done.Load})()
	planned = map[samples.ID]samples.ID{}
	for _, id := range shared {
		p, err := makePlan(ctx, id, pilots, m.settings)
		if errors.Is(err, context.DeadlineExceeded) {
			return nil, nil, budgetError(m.settings, "the iterations of "+words.Quote(id.Name)+" were being chosen")
		} else if err != nil {
			return nil, nil, err
		}
		benchmarks, m.plans[p.id()], planned[id] = append(benchmarks, p.between(m.versions)), p, p.id()
		done.Add(1)
	}
	return benchmarks, planned, nil
}

// experiment runs e, and shows its progress as the task.
func experiment(ctx context.Context, e verdict.Experiment, watch progress.Watcher, task string) (verdict.Outcome, error) {
	var pairs atomic.Int64
	defer watch.Start(progress.Task{Name: task, Unit: "pairs", Done: pairs.Load})()
	// The test rests on an order that nothing on the machine can keep step with, so it has no fixed seed.
	e.Random, e.OnPair = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), func() { pairs.Add(1) }
	return e.Run(ctx)
}
