package claims

import (
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
)

// mostReadings bounds the audits that one command repeats.
const mostReadings = 200

// Readings returns every way to give each of some parameters one of its values. A value that is no list is the only one.
func Readings(choices input.Map) ([]input.Map, error) {
	if len(choices.Fields) == 0 {
		return nil, nil
	}
	readings := []input.Map{{}}
	for _, choice := range choices.Fields {
		values := choice.Value.Items
		if choice.Value.Kind == input.Scalar || choice.Value.Kind == input.Mapping {
			values = []input.Value{choice.Value}
		}
		switch {
		case choice.Value.Kind == input.Scalar && strings.Contains(choice.Value.Text, ","):
			return nil, choice.Pos.Errorf("several values go in square brackets, as in %s=[%s]", choice.Key, choice.Value.Text)
		case len(values) == 0:
			return nil, choice.Pos.Errorf("%s has no values; write them as in decks=[1,2,6]", words.Quote(choice.Key))
		case len(readings)*len(values) > mostReadings:
			return nil, choice.Pos.Errorf("the values make more readings than the fixed limit of %d", mostReadings)
		}
		var longer []input.Map
		for _, reading := range readings {
			for _, value := range values {
				longer = append(longer, input.Map{Fields: append(slices.Clone(reading.Fields), input.Field{Key: choice.Key, Value: value})})
			}
		}
		readings = longer
	}
	return readings, nil
}

// underReading returns a claim's parameters, with those of the loader's reading that its problem has and that its own row does not set.
func (l *Loader) underReading(s settings) input.Map {
	if len(l.Reading.Fields) == 0 {
		return s.params
	}
	return s.params.With(input.Map{Pos: s.params.Pos, Fields: slices.DeleteFunc(slices.Clone(l.Reading.Fields), func(field input.Field) bool {
		_, isRows := s.rowParams.Get(field.Key)
		return isRows || !isAmong(field.Key, s.problem.Parameters.Names()...)
	})})
}

// Parameters returns the names of the parameters that any of a file's claims has.
func (f *File) Parameters() (names []string) {
	seen := map[string]bool{}
	for _, claim := range f.Claims {
		if problem := &claim.Game.Problem; !seen[problem.Name] {
			seen[problem.Name], names = true, append(names, problem.Parameters.Names()...)
		}
	}
	return names
}
