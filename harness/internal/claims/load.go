package claims

import (
	"errors"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims/article"
	"github.com/bothways-go/bothways/harness/internal/claims/printed"
	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
)

var (
	// settingKeys may stand in a file, for all its claims, and in a claim.
	settingKeys = []string{"problem", "params", "against", "play", "unit", "decimal"}
	fileKeys    = slices.Concat([]string{"format", "title", "source", "article", "ignore", "claims"}, settingKeys)
	claimKeys   = slices.Concat([]string{"id", "ask", "printed", "quote", "trials", "expect", "note"}, tableKeys, settingKeys)
	markNames   = []string{"point", "comma"}
)

// A Loader reads claims files. Claims with the same problem and parameters get
// the same game, even across files, and so share their work.
type Loader struct {
	Problems solvers.Catalog
	Files    fs.FS
	Limits   input.Limits
	// Reading has parameters that take the place of the files' own.
	Reading input.Map
	games   query.Games
	models  map[string]loadedModel
}

// settings are what a claim inherits from its file.
type settings struct {
	file             *File
	problem, against *solvers.Problem
	play             []string
	playPos          input.Pos
	params           solvers.Params
	style            printed.Style
	// constants are what a row of a table gives the ask's own names.
	constants []solvers.Keyword
	// rowParams are those that a row sets itself, and place is its figure's in the article.
	rowParams solvers.Params
	place     article.Span
	memo      *rowMemo
	// broken says that an error in them has been reported already.
	broken bool
}

// Load reads one file. It reports every error in it at once, and returns the
// claims that have none.
func (l *Loader) Load(path string) (*File, error) {
	file := &File{Path: path}
	root, parseErr := input.ParseFile(l.Files, path, l.Limits)
	if parseErr != nil && root.Kind != input.Mapping {
		return file, parseErr
	}
	top, err := root.AsMap("a claims file")
	if err != nil {
		return file, err
	}
	r := top.Read("key", fileKeys...)
	r.Fail(parseErr)
	if format := r.Int("format", Format, 1, math.MaxInt32); format > Format {
		return file, r.PosOf("format").Errorf("the file has format %d, and this bothways reads up to format %d; upgrade it", format, Format)
	}
	file.Title, file.Source = optionalText(r, "title"), optionalText(r, "source")
	l.readArticle(r, file)
	// A draft leaves the problem blank.
	r.Fields = slices.DeleteFunc(r.Fields, func(field input.Field) bool {
		return input.SameName(field.Key, "problem") && field.Value.Kind == input.Null
	})
	shared := l.settings(r, settings{file: file, style: printed.Style{Unit: printed.NoUnit, Limits: l.Limits}})
	r.Require("claims")
	if list, given := r.Get("claims"); given && list.Kind == input.List && len(list.Items) == 0 {
		r.Fail(list.Pos.Errorf("claims is empty, so there is nothing to judge"))
	}
	ids := map[string]bool{}
	var errs Errors
	for i, item := range r.List("claims") {
		fields, err := item.AsMap("a claim")
		if err != nil {
			errs.Add(new(Claim), err)
			continue
		}
		for claim, err := range l.claims(fields, strconv.Itoa(i+1), shared) {
			if claim.IsSimulated() {
				file.Simulated++
			}
			if ids[claim.ID] && claim.ID != "" {
				err = errors.Join(err, claim.PrintedPos.Errorf("the id %s is given to two claims", words.Quote(claim.ID)))
			}
			ids[claim.ID] = true
			switch {
			case err != nil:
				errs.Add(claim, err)
			case claim.isToDo:
				file.ToDo = append(file.ToDo, claim)
			case claim.Ask != nil:
				file.Claims = append(file.Claims, claim)
			}
		}
	}
	return file, errors.Join(r.Err(), errs.Err(), file.toDoError())
}

// optionalText allows a key that is left blank.
func optionalText(r *input.Reader, key string) string {
	if value, _ := r.Get(key); value.Kind == input.Null {
		return ""
	}
	return r.Text(key, "")
}

func (l *Loader) settings(r *input.Reader, inherited settings) settings {
	s := inherited
	if value, given := r.Get("problem"); given {
		problem, err := l.problem(value)
		s.problem, s.params, s.against, s.play, s.broken = &problem, solvers.Params{}, nil, nil, r.Fail(err)
	}
	if value, given := r.Get("against"); given && value.Kind == input.Null {
		s.against = nil
	} else if given {
		against, err := l.problem(value)
		s.against, s.broken = &against, r.Fail(err) || s.broken
	}
	if value, given := r.Get("play"); given {
		var err error
		s.play, err = strategies(value)
		s.playPos, s.broken = value.Pos, r.Fail(err) || s.broken
	}
	if value, given := r.Get("params"); given {
		params, err := value.AsMap("params")
		s.params, s.broken = s.params.With(params), r.Fail(err) || s.broken
	}
	s.style.Unit = printed.Unit(r.Choice("unit", int(s.style.Unit), printed.UnitNames...))
	if r.Has("decimal") {
		s.style.DecimalComma, s.style.Sureness = r.Choice("decimal", 0, markNames...) == 1, printed.Known
	}
	return s
}

// strategies reads a list of names, or names with commas between.
func strategies(play input.Value) (names []string, err error) {
	if play.Kind == input.Scalar {
		return strings.Split(play.Text, ","), nil
	} else if play.Kind == input.Null {
		return nil, nil
	}
	items, err := play.AsList("play")
	for _, item := range items {
		name, nameErr := item.AsText("a strategy in play")
		names, err = append(names, name), errors.Join(err, nameErr)
	}
	return names, err
}

// claim leaves Ask nil, perhaps without an error, when the file's settings are broken or its article cannot be read.
func (l *Loader) claim(fields input.Map, defaultID string, inherited settings) (*Claim, error) {
	r := fields.Read("key", claimKeys...)
	s := l.settings(r, inherited)
	claim := &Claim{ID: r.Text("id", defaultID), AskPos: r.PosOf("ask"), PrintedPos: r.PosOf("printed"), Place: s.place, Note: optionalText(r, "note")}
	ask, _ := r.Get("ask")
	claim.isToDo = ask.Text == "" && (ask.Kind == input.Null || ask.Kind == input.Scalar)
	if trials, _ := r.Get("trials"); input.SameName(trials.Text, "unknown") {
		claim.TrialsUnknown = true
	} else {
		claim.Trials = uint64(r.Int("trials", 0, 1, 1e18))
	}
	if r.Has("expect") {
		claim.Expect = Verdicts[r.Choice("expect", 0, verdictNames()...)]
	}
	switch hasFigure := s.readFigure(r, claim); {
	case claim.isToDo || !hasFigure && r.Err() == nil:
	case s.problem == nil:
		r.Require("problem")
	case !s.broken:
		l.question(r, s, claim)
	}
	return claim, r.Err()
}

// readFigure reports whether the claim's figure was found.
func (s settings) readFigure(r *input.Reader, claim *Claim) bool {
	figure, _ := r.Get("printed")
	isQuoted := r.Has("quote")
	if isQuoted && !s.file.locate(r, claim) {
		return false
	}
	if !claim.Place.IsEmpty() {
		claim.PrintedPos = s.file.Article.Pos(claim.Place)
	}
	switch {
	case !isQuoted && !r.Has("printed"):
		r.Require("printed")
		return false
	case claim.isToDo:
		claim.Printed.Text = figure.Text
		if isQuoted {
			claim.Printed.Text = s.file.Article.At(claim.Place)
		}
	case isQuoted:
		s.file.quotedFigure(r, claim, s.style)
	default:
		var err error
		claim.Printed, err = s.memo.figure(figure, s.style)
		r.Fail(err)
	}
	return true
}

func (l *Loader) question(r *input.Reader, s settings, claim *Claim) {
	if s.params.Pos.File == "" {
		s.params.Pos = r.Pos
	}
	var err error
	claim.Game, err = l.games.Open(*s.problem, l.underReading(s), s.play...)
	if _, isOfPlay := errors.AsType[*query.PlayError](err); isOfPlay {
		err = s.playPos.Errorf("%w", err)
	}
	r.Fail(s.params.Pos.Locate(err))
	if err == nil && s.against != nil {
		claim.Against, err = l.games.OpenAgainst(claim.Game, *s.against)
		r.Fail(r.PosOf("against").Locate(err))
	}
	value, _ := r.Get("ask")
	if value.Kind == input.List {
		r.Fail(value.Pos.Errorf("YAML reads an ask that starts with [ as a list; put it in single quotes"))
	} else if text, err := value.AsText("ask"); err != nil {
		r.Fail(err)
	} else {
		names := query.Names(*s.problem)
		names.Constants = s.constants
		claim.Ask, err = s.memo.ask(text, names, l.Limits)
		r.Fail(claim.AskPos.Locate(err))
	}
}
