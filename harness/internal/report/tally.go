package report

import (
	"fmt"
	"strings"

	"github.com/bothways-go/bothways/harness/internal/claims"
	"github.com/bothways-go/bothways/harness/internal/claims/judge"
	"github.com/bothways-go/bothways/harness/internal/claims/slip"
)

// A tallyJSON counts one article's verdicts. LastDigit and Larger divide those that are wrong.
type tallyJSON struct {
	File      string                 `json:"file"`
	Verdicts  map[claims.Verdict]int `json:"verdicts"`
	LastDigit int                    `json:"wrong_in_last_digit"`
	Larger    int                    `json:"wrong_by_more"`
	Errata    int                    `json:"errata"`
	ToDo      int                    `json:"to_do,omitempty"`
}

func tallyOf(article judge.Article) tallyJSON {
	t := tallyJSON{File: article.Path, Verdicts: map[claims.Verdict]int{}, ToDo: len(article.ToDo)}
	for _, j := range article.Judgments {
		t.Verdicts[j.Verdict]++
		if j.InLastDigit {
			t.LastDigit++
		} else if j.Verdict == claims.Wrong {
			t.Larger++
		}
		if j.IsErratum() {
			t.Errata++
		}
	}
	return t
}

// String gives the tally in a few words.
func (t tallyJSON) String() string {
	var parts, asides []string
	for _, verdict := range claims.Verdicts {
		if t.Verdicts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t.Verdicts[verdict], verdict))
		}
	}
	if t.ToDo > 0 {
		parts = append(parts, fmt.Sprintf("%d still to do", t.ToDo))
	}
	if t.LastDigit > 0 {
		asides = append(asides, fmt.Sprintf("%d only in the last digit", t.LastDigit))
	}
	if t.Errata == 1 {
		asides = append(asides, "1 erratum")
	} else if t.Errata > 1 {
		asides = append(asides, fmt.Sprintf("%d errata", t.Errata))
	}
	if len(asides) == 0 {
		return strings.Join(parts, ", ")
	}
	return strings.Join(parts, ", ") + " (" + strings.Join(asides, "; ") + ")"
}

type slipJSON struct {
	Kind  slip.Kind `json:"kind"`
	Guess string    `json:"guess"`
}

func slipOf(j judge.Judgment) *slipJSON {
	if j.Slip == nil {
		return nil
	}
	return &slipJSON{j.Slip.Kind, j.Slip.Text}
}
