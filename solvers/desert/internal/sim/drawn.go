package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/simulate"
	"github.com/bothways-go/bothways/solvers/desert/internal/rules"
	"github.com/bothways-go/bothways/solvers/internal/simkit"
)

var errNoOdds = errors.New("the weather cannot be drawn without odds")

// New returns the experiment of one crossing under drawn weather, and its default
// number of trials. A step of the policy that breaks a rule ends the run with an
// error that wraps a [*Breach].
func New(r rules.Rules, policy rules.Policy, measures []rules.Measure, layout outcome.Layout, spend simkit.Spend) (experiment simkit.Experiment, defaultTrials uint64, err error) {
	switch {
	case simkit.Sum(r.Odds[:]...) == 0:
		return experiment, 0, errNoOdds
	case policy == nil:
		return experiment, 0, simkit.ErrNoPolicy
	}
	if err := spend(int64(r.Days)); err != nil {
		return experiment, 0, err
	}
	experiment.NewPlayer = func() simkit.Player {
		return &policyPlayer{outcome.NewCounter(layout), newOpenReferee(r), policy, measures, make([]int64, len(measures))}
	}
	defaultTrials, experiment.BlockSize = simulate.Pace(simkit.Product(int64(r.Days)+1, 100), 1)
	return experiment, defaultTrials, nil
}

// newOpenReferee returns a referee whose weather is filled in morning by morning.
func newOpenReferee(r rules.Rules) referee {
	r.Weather = make([]rules.Weather, r.Days)
	return newReferee(r)
}

// canAct says whether a day has a legal action. Staying is allowed everywhere,
// and nothing uses less.
func (r referee) canAct(day int, now Day) bool {
	water, food := use(r.Rules, r.Weather[day-1], rules.Stay)
	return water <= now.Water && food <= now.Food
}

// doublePayoff returns twice what a player is paid whose game is over.
func (r referee) doublePayoff(end Day) int64 {
	if end.Region != r.Finish {
		return 2 * (end.Cash - r.Penalty)
	}
	return 2*end.Cash + end.Water*r.Water.Price + end.Food*r.Food.Price
}

// A policyPlayer follows a policy under the referee's eye.
type policyPlayer struct {
	*outcome.Counter
	referee
	policy   rules.Policy
	measures []rules.Measure
	values   []int64
}

func (t *policyPlayer) Play(stream *simulate.Stream, trials int) error {
	for range trials {
		end, err := t.cross(stream)
		if err != nil {
			return err
		}
		for i, measure := range t.measures {
			switch {
			case measure == rules.DoublePayoff:
				t.values[i] = t.doublePayoff(end)
			case end.Region == t.Finish:
				t.values[i] = 1
			default:
				t.values[i] = 0
			}
		}
		t.Add(t.values, 1)
	}
	return nil
}

// cross returns the player's state on arriving or failing.
func (t *policyPlayer) cross(stream *simulate.Stream) (now Day, err error) {
	now = t.outset()
	for day := 0; day <= t.Days && now.Region != t.Finish; day++ {
		seen := rules.Situation{Day: day, Region: now.Region, Cash: now.Cash, Water: now.Water, Food: now.Food}
		if day > 0 {
			seen.Weather = t.drawWeather(stream)
			t.Weather[day-1] = seen.Weather
			if !t.canAct(day, now) {
				break
			}
		}
		step, err := t.policy(seen)
		if err != nil {
			return now, err
		}
		if now, err = t.takeStep(day, now, step); err != nil {
			return now, fmt.Errorf("the policy's step is illegal: %w", err)
		}
	}
	return now, nil
}

// takeStep is act and then buy, for a step that no parser has vetted.
func (r referee) takeStep(day int, now Day, step rules.Step) (Day, error) {
	if !slices.Contains([]rules.Action{rules.Prepare, rules.Stay, rules.Go, rules.Mine}, step.Action) {
		return now, breach(day, 2, "each day the player must stay, go or mine")
	}
	if step.Water < 0 || step.Food < 0 {
		return now, breach(day, 4, "boxes can be bought, but not sold")
	}
	now, err := r.act(day, now, step)
	if err != nil {
		return now, err
	}
	return r.buy(day, now, step.Water, step.Food)
}

func (t *policyPlayer) drawWeather(stream *simulate.Stream) (weather rules.Weather) {
	for pick := int64(stream.Below(uint64(simkit.Sum(t.Odds[:]...)))); pick >= t.Odds[weather]; weather++ {
		pick -= t.Odds[weather]
	}
	return weather
}
