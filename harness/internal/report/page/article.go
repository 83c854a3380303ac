package page

import (
	"fmt"

	"github.com/bothways-go/bothways/harness/internal/report/document"
	"github.com/bothways-go/bothways/internal/lists"
)

type blockView struct {
	Kind string
	Runs []runView
	Rows [][][]runView
}

type runView struct {
	document.Run
	// Anchor names the note that a click on a judged figure opens. Worst is the claim that gives it its look.
	Anchor string
	Claims []entryView
	Worst  entryView
}

// articleOf takes the section's entries in their own order.
func articleOf(blocks []document.Block, entries []entryView, anchor string) (views []blockView) {
	gravity := map[document.Tone]int{document.Good: 1, document.Doubt: 2, document.Bad: 3}
	figures := 0
	runsOf := func(runs []document.Run) (views []runView) {
		for _, run := range runs {
			view := runView{Run: run}
			for _, i := range run.Entries {
				view.Claims = append(view.Claims, entries[i])
				if view.Worst.Entry == nil || gravity[entries[i].Tone] > gravity[view.Worst.Tone] {
					view.Worst = entries[i]
				}
			}
			if len(view.Claims) > 0 {
				figures++
				view.Anchor = fmt.Sprintf("%s-figure-%d", anchor, figures)
			}
			views = append(views, view)
		}
		return views
	}
	for _, block := range blocks {
		view := blockView{Kind: block.Kind, Runs: runsOf(block.Runs)}
		for _, row := range block.Rows {
			view.Rows = append(view.Rows, lists.Map(row, runsOf))
		}
		views = append(views, view)
	}
	return views
}
