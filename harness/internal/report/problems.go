package report

import (
	"io"

	"github.com/bothways-go/bothways/internal/jsonout"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/solvers"
)

type problemJSON struct {
	Name       string      `json:"name"`
	Summary    string      `json:"summary"`
	Parameters []entryJSON `json:"parameters"`
	Measures   []entryJSON `json:"measures"`
	Quantities []entryJSON `json:"quantities"`
	Examples   []string    `json:"examples"`
}

type entryJSON struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments,omitempty"`
	Default   string `json:"default,omitempty"`
	Meaning   string `json:"meaning"`
}

// ProblemsJSON describes problems as one JSON object.
func ProblemsJSON(out io.Writer, problems []solvers.Problem) error {
	entry := func(e solvers.Entry) entryJSON { return entryJSON{e.Name, e.Arguments, e.Default, e.Meaning} }
	document := struct {
		Format   int           `json:"format"`
		Problems []problemJSON `json:"problems"`
	}{Format: JSONFormat}
	for _, p := range problems {
		document.Problems = append(document.Problems, problemJSON{
			p.Name, p.Summary, lists.Map(p.Parameters, entry), lists.Map(p.Measures, entry), lists.Map(p.Quantities, entry), p.Examples,
		})
	}
	return jsonout.Write(out, document)
}
