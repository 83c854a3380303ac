package model

import (
	"bytes"
	"errors"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/arith"
	"github.com/bothways-go/bothways/internal/keyset"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// A draft holds the nodes and edges of some states' steps, until they are attached
// to the graph. It is made without a look at the graph, which can grow meanwhile.
type draft struct {
	nodes  []draftNode
	edges  []draftEdge
	labels []draftLabel
	views  []draftView
	// aliases lie in the text, as a step's do in its own.
	aliases []engine.Alias
	text    []byte
	// hashes are those of the states that the edges lead to.
	hashes []uint64
}

// A draftView is text[start:names], and the names of its options are text[names:end].
type draftView struct{ start, names, end int }

type draftNode struct {
	owner      exact.Owner
	together   bool
	view       int32 // a place in views, from 1
	first, end int
}

// A draftEdge leads to the state or the ending that its text packs. One of the
// kind ToDecision leads to any drafted node within the step, and its text is a path.
type draftEdge struct {
	hash           uint64
	start          int
	length         uint32
	label, drafted int32
	kind           engine.Kind
}

type draftLabel struct {
	weight, total           uint64
	largeWeight, largeTotal *big.Int // in place of those
	start, end              int      // of the gains in text
	attached                exact.Label
	isAttached              bool
}

func (d *draft) reset() {
	d.nodes, d.edges, d.labels, d.views, d.text, d.hashes = d.nodes[:0], d.edges[:0], d.labels[:0], d.views[:0], d.text[:0], d.hashes[:0]
	d.aliases = d.aliases[:0]
}

func (d *draft) addText(text []byte) (start, end int) {
	d.text = append(d.text, text...)
	return len(d.text) - len(text), len(d.text)
}

// addNode makes room for a node's edges, which are still to be filled in.
func (d *draft) addNode(owner exact.Owner, edges int) (drafted int32, first int) {
	first = len(d.edges)
	d.edges = slices.Grow(d.edges, edges)[:first+edges]
	d.nodes = append(d.nodes, draftNode{owner: owner, first: first, end: first + edges})
	return int32(len(d.nodes) - 1), first
}

func (d *draft) addLabel(l draftLabel, gains []byte) int32 {
	l.start, l.end = d.addText(gains)
	d.labels = append(d.labels, l)
	return int32(len(d.labels) - 1)
}

// A drafter turns steps into drafts.
type drafter struct {
	*draft
	step engine.Step
	err  error
	// stepText is where the step's text starts in the draft's.
	stepText int
	// recent has places in labels, by their hashes, where an equal one may be.
	recent [256]int32
}

var errChancesOff = errors.New("the chances of a step's branches do not add up to 1")

// draftStep drafts the step, and returns the state's own node.
func (d *drafter) draftStep() (drafted int32, err error) {
	d.stepText, _ = d.addText(d.step.Text())
	d.err = nil
	for _, a := range d.step.Aliases {
		d.aliases = append(d.aliases, engine.Alias{Start: d.stepText + a.Start, Middle: d.stepText + a.Middle, End: d.stepText + a.End})
	}
	root := d.step.Nodes[engine.Root]
	if root.Count == 1 {
		if only := &d.step.Branches[root.First]; only.Kind == engine.ToDecision && len(d.step.Target(only))+len(d.step.Gains(only)) == 0 {
			drafted = d.decision(only)
			return drafted, d.err
		}
	}
	drafted = d.chance(root)
	return drafted, d.err
}

func (d *drafter) decision(b *engine.Branch) int32 {
	decision := d.step.Decisions[b.Decision]
	drafted, first := d.addNode(exact.Owner(decision.Player), decision.Options)
	if d.nodes[drafted].together = decision.Together; decision.HasView {
		view, names := d.step.View(&decision)
		start, _ := d.addText(view)
		middle, end := d.addText(names)
		d.views = append(d.views, draftView{start, middle, end})
		d.nodes[drafted].view = int32(len(d.views))
	}
	for i, list := range d.step.Nodes[decision.First:][:decision.Options] {
		if list.Count == 1 {
			only := &d.step.Branches[list.First]
			d.setEdge(first+i, only, d.label(1, 1, d.step.Gains(only)))
			continue
		}
		chance := d.chance(list)
		d.edges[first+i] = draftEdge{kind: engine.ToDecision, drafted: chance, label: d.label(1, 1, nil)}
	}
	return drafted
}

// chance drafts a node whose weights are the least whole numbers in proportion to its chances.
func (d *drafter) chance(list engine.Branches) int32 {
	branches := d.step.Branches
	bottom, fits := branches[list.First].Chance.Bottom, true
	for i, at := int32(0), list.First; i < list.Count && fits; i, at = i+1, branches[at].Next {
		if fits = branches[at].Chance.Large == nil; fits {
			bottom, fits = arith.LCM64(bottom, branches[at].Chance.Bottom)
		}
	}
	if !fits {
		return d.largeChance(list)
	}
	common, sum := uint64(0), uint64(0)
	for i, at := int32(0), list.First; i < list.Count && common != 1; i, at = i+1, branches[at].Next {
		common = arith.GCD(branches[at].Chance.Over(bottom), common)
	}
	drafted, first := d.addNode(exact.Nature, int(list.Count))
	for i, at := 0, list.First; i < int(list.Count); i, at = i+1, branches[at].Next {
		b := &branches[at]
		weight, total := b.Chance.Over(bottom), bottom
		if sum += weight; common > 1 {
			weight, total = weight/common, total/common
		}
		d.setEdge(first+i, b, d.label(weight, total, d.step.Gains(b)))
	}
	if sum != bottom {
		d.err = errChancesOff
	}
	return drafted
}

func (d *drafter) largeChance(list engine.Branches) int32 {
	branches, chances := make([]*engine.Branch, list.Count), make([]*big.Rat, list.Count)
	for i, at := 0, list.First; i < len(branches); i, at = i+1, d.step.Branches[at].Next {
		branches[i], chances[i] = &d.step.Branches[at], d.step.Branches[at].Chance.Rat()
	}
	weights, total := arith.CommonDenominator(chances)
	d.step.Work += int64(len(branches)) * int64(1000+4*total.BitLen())
	drafted, first := d.addNode(exact.Nature, len(branches))
	sum := new(big.Int)
	for i, b := range branches {
		sum.Add(sum, &weights[i])
		d.setEdge(first+i, b, d.addLabel(draftLabel{largeWeight: &weights[i], largeTotal: total}, d.step.Gains(b)))
	}
	if sum.Cmp(total) != 0 {
		d.err = errChancesOff
	}
	return drafted
}

func (d *drafter) setEdge(place int, b *engine.Branch, label int32) {
	var drafted int32
	switch b.Kind {
	case engine.ToDecision:
		drafted = d.decision(b)
	case engine.ToState:
		d.hashes = append(d.hashes, b.Hash)
	}
	e := &d.edges[place]
	start, end := b.TargetSpan()
	e.hash, e.start, e.length, e.label, e.drafted, e.kind = b.Hash, d.stepText+start, uint32(end-start), label, drafted, b.Kind
}

func (d *drafter) label(weight, total uint64, gains []byte) int32 {
	hash := weight*31 + total
	if len(gains) > 0 {
		hash += keyset.Hash(gains)
	}
	recent := &d.recent[hash*0x9e3779b97f4a7c15>>56]
	if int(*recent) < len(d.labels) {
		if l := &d.labels[*recent]; l.weight == weight && l.total == total && bytes.Equal(d.text[l.start:l.end], gains) {
			return *recent
		}
	}
	*recent = d.addLabel(draftLabel{weight: weight, total: total}, gains)
	return *recent
}
