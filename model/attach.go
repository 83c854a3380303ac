package model

import (
	"math/big"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/keyset"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// This file adds to a graph the steps that an engine has reported.

// attachStep gives a state's node the edges of its step, whose lists in s end as e says and begin as before does.
func (r *graph) attachStep(s *engine.Steps, before, e *expanded, stateNode int32) {
	list := s.Nodes[e.root]
	only := &s.Branches[list.First]
	isOwn := list.Count == 1 && only.Kind == engine.ToDecision && len(s.Target(only)) == 0 && !only.HasGains()
	// Only a step whose paths merge can come to a decision in several ways.
	if e.aliasEnd > before.aliasEnd {
		r.numberInOrder(s, s.Decisions[before.decisionEnd:e.decisionEnd], isOwn)
	}
	if isOwn {
		r.attachDecision(s, &s.Decisions[only.Decision], stateNode, stateNode)
	} else {
		r.attachChance(s, list, stateNode, stateNode)
	}
	for _, alias := range s.Aliases[before.aliasEnd:e.aliasEnd] {
		path, into := s.Paths(alias)
		r.addAlias(stateNode, path, into)
	}
}

// numberInOrder gives a step's decisions and their draws nodes, each after all that lead to it.
// With isOwn the first decision is the state's own node.
func (r *graph) numberInOrder(s *engine.Steps, decisions []engine.Decision, isOwn bool) {
	for i := range decisions {
		d := &decisions[i]
		if i > 0 || !isOwn {
			r.number(&d.Number)
		}
		for option := d.First; option < d.First+d.Options; option++ {
			if list := &s.Nodes[option]; list.Count > 1 {
				r.number(&list.Number)
			}
		}
	}
}

// number returns a node within a step, which it adds if that is still 0.
func (r *graph) number(node *int32) int32 {
	if *node == 0 {
		*node = int32(r.process.Add(false))
	}
	return *node
}

func (r *graph) attachChance(s *engine.Steps, list engine.Branches, node, stateNode int32) {
	first, large := len(r.edges), s.Large(list)
	for i, at := int32(0), list.First; i < list.Count; i, at = i+1, s.Branches[at].Next {
		b := &s.Branches[at]
		var edge exact.Edge
		if large != nil {
			edge.Label = r.process.Label(&large.Weights[i], large.Total, int(r.rewardOf(s, b)))
		} else {
			edge.Label = r.labelFor(b.Chance.Top, b.Chance.Bottom, r.rewardOf(s, b))
		}
		edge.To = r.targetOf(s, b, stateNode)
		r.edges = append(r.edges, edge)
	}
	r.process.SetEdges(int(node), exact.Nature, r.edges[first:])
	r.edges = r.edges[:first]
}

func (r *graph) attachDecision(s *engine.Steps, d *engine.Decision, node, stateNode int32) {
	first, owner := len(r.edges), exact.Owner(d.Player)
	for _, list := range s.Nodes[d.First:][:d.Options] {
		var edge exact.Edge
		if only := &s.Branches[list.First]; list.Count == 1 {
			edge.Label = r.labelFor(1, 1, r.rewardOf(s, only))
			edge.To = r.targetOf(s, only, stateNode)
		} else {
			edge = exact.Edge{Label: r.labelFor(1, 1, 0), To: r.number(&list.Number)}
			r.attachChance(s, list, edge.To, stateNode)
		}
		r.edges = append(r.edges, edge)
	}
	r.process.SetEdges(int(node), owner, r.edges[first:])
	r.edges, r.lastPlayer = r.edges[:first], max(r.lastPlayer, owner)
	if d.Together {
		r.process.SetTogether(int(node))
	}
	if d.HasView {
		view, names := s.View(d)
		r.setView(node, owner, view, names)
	}
}

// targetOf returns the node that a branch leads to, which it adds if that is new.
func (r *graph) targetOf(s *engine.Steps, b *engine.Branch, stateNode int32) int32 {
	packed := s.Target(b)
	if b.Kind != engine.ToDecision {
		return r.nodeFor(b.Kind, packed, b.Hash)
	}
	d := &s.Decisions[b.Decision]
	node := r.number(&d.Number)
	if !b.Rejoins {
		r.key = decisionKey(r.key, stateNode, packed)
		r.decisions.Add(r.key, keyset.Hash(r.key), node)
		r.attachDecision(s, d, node, stateNode)
	}
	return node
}

// nodeFor returns the node of a state or an ending, which it adds if that is new.
func (r *graph) nodeFor(kind engine.Kind, packed []byte, hash uint64) int32 {
	set := &r.states
	if kind == engine.ToEnding {
		set = &r.endings
	}
	node, isNew := set.Add(packed, hash, int32(r.process.Len()))
	if isNew {
		r.process.Add(kind == engine.ToState)
	}
	return node
}

type labelKey struct {
	weight, total uint64
	reward        int32
}

// labelFor returns a label, which it adds if that is new.
func (r *graph) labelFor(weight, total uint64, reward int32) exact.Label {
	key := labelKey{weight, total, reward}
	recent := &r.recentLabels[(weight*31+total+uint64(reward)<<32)*0x9e3779b97f4a7c15>>(64-recentLabelBits)]
	if recent.labelKey != key {
		label, known := r.labels[key]
		if !known {
			label = r.process.Label(new(big.Int).SetUint64(weight), new(big.Int).SetUint64(total), int(reward))
			r.labels[key] = label
		}
		recent.labelKey, recent.label = key, label
	}
	return recent.label
}

// rewardOf returns the number of a branch's gains, which is 0 for none.
func (r *graph) rewardOf(s *engine.Steps, b *engine.Branch) int32 {
	if !b.HasGains() {
		return 0
	}
	return r.rewardFor(s, b)
}

func (r *graph) rewardFor(s *engine.Steps, b *engine.Branch) int32 {
	gains := s.Gains(b)
	reward, isNew := r.rewards.Add(gains, keyset.Hash(gains), int32(len(r.gains)+1))
	if isNew {
		r.gains = append(r.gains, engine.Numbers(gains))
	}
	return reward
}

func (r *graph) addAlias(stateNode int32, path, into []byte) {
	r.key = decisionKey(r.key, stateNode, path)
	r.aliases.Add(r.key, keyset.Hash(r.key), int32(len(r.merged)))
	r.merged = append(r.merged, string(into))
}
