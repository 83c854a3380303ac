package claims

import (
	"errors"
	"io/fs"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/model/starmodel"
	"github.com/bothways-go/bothways/solvers"
)

// A loadedModel is kept so that a model is compiled, or refused, only once.
type loadedModel struct {
	problem solvers.Problem
	err     error
}

// problem finds a built-in problem, or a model by its path from the file that names it.
func (l *Loader) problem(value input.Value) (solvers.Problem, error) {
	name, err := value.AsText("problem")
	if err != nil {
		return solvers.Problem{}, err
	}
	if !starmodel.IsPath(name) {
		problem, err := l.Problems.Find(name)
		return problem, value.Pos.Locate(err)
	}
	name = input.Beside(value.Pos.File, name)
	model, known := l.models[name]
	if !known {
		model.problem, model.err = starmodel.Load(l.Problems, l.Files, name, l.Limits)
		if l.models == nil {
			l.models = map[string]loadedModel{}
		}
		l.models[name] = model
	}
	if errors.Is(model.err, fs.ErrNotExist) {
		return model.problem, value.Pos.Errorf("cannot read the model %w", model.err)
	}
	return model.problem, model.err
}
