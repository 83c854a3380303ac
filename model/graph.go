package model

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/bothways-go/bothways/exact"
	"github.com/bothways-go/bothways/internal/keyset"
	"github.com/bothways-go/bothways/model/internal/engine"
)

// A graph is all that a game can reach. Its nodes are numbered in the order that
// one goroutine would find them in, breadth first, however many do the work.
type graph struct {
	process exact.Process
	// These give the nodes of packed states, of packed measures, and by decisionKey
	// of each decision but one that a step begins with, which is the state's own node.
	states, endings, decisions keyset.Set
	// aliases gives, by decisionKey, the place in merged of the path that one has merged into.
	aliases keyset.Set
	merged  []string
	// labels gives a label by labelKey, and rewards a reward by its packed gains.
	labels, rewards keyset.Set

	measures     map[int][]byte    // packed, by ending
	gains        [][]engine.Number // by reward, less 1
	hasDecisions bool
	lastPlayer   exact.Owner
	// views lists them by number, and viewNumbers finds one by its player and its bytes.
	views       []view
	viewNumbers keyset.Set
	fault       *viewError
	stateBytes  int64 // kept outside the graph for each state
	key         []byte
	// edges is a stack of those of the nodes that are being attached.
	edges []exact.Edge
}

func decisionKey(key []byte, stateNode int32, path []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(key[:0], uint32(stateNode)), path...)
}

func labelKey(key []byte, weight, total uint64, gains []byte) []byte {
	return append(binary.AppendUvarint(binary.AppendUvarint(key[:0], weight), total), gains...)
}

func (r *graph) size() int64 {
	const endingBytes, rewardBytes = 120, 80
	return r.process.Bytes() + r.states.Bytes() + r.endings.Bytes() + r.decisions.Bytes() + r.labels.Bytes() + 4*r.viewNumbers.Bytes() + 3*r.aliases.Bytes() +
		r.stateBytes*int64(r.states.Len()) + endingBytes*int64(len(r.measures)) + rewardBytes*int64(len(r.gains))
}

// nodeFor returns the node of a state or an ending, which it adds if that is new.
func (r *graph) nodeFor(kind engine.Kind, packed []byte, hash uint64) int32 {
	set := &r.endings
	if kind == engine.ToState {
		set = &r.states
	}
	node, known := set.Find(packed, hash)
	if !known {
		node = int32(r.process.Add(kind == engine.ToState))
		if kept := set.Add(packed, hash, node); kind == engine.ToEnding {
			r.measures[int(node)] = kept
		}
	}
	return node
}

// labelFor returns a draft's label, which it adds if that is new.
func (r *graph) labelFor(l *draftLabel, gains []byte) exact.Label {
	if l.largeWeight != nil {
		return r.process.Label(l.largeWeight, l.largeTotal, r.rewardFor(gains))
	}
	r.key = labelKey(r.key, l.weight, l.total, gains)
	hash := keyset.Hash(r.key)
	label, known := r.labels.Find(r.key, hash)
	if !known {
		label = int32(r.process.Label(new(big.Int).SetUint64(l.weight), new(big.Int).SetUint64(l.total), r.rewardFor(gains)))
		r.labels.Add(r.key, hash, label)
	}
	return exact.Label(label)
}

func (r *graph) rewardFor(gains []byte) int {
	if len(gains) == 0 {
		return 0
	}
	hash := keyset.Hash(gains)
	reward, known := r.rewards.Find(gains, hash)
	if !known {
		r.gains = append(r.gains, engine.Numbers(gains))
		reward = int32(len(r.gains))
		r.rewards.Add(gains, hash, reward)
	}
	return int(reward)
}

// attach gives a node, within a state's step, the edges of a drafted one.
func (r *graph) attach(d *draft, drafted, node, stateNode int32) {
	n := d.nodes[drafted]
	first := len(r.edges)
	r.edges = slices.Grow(r.edges, n.end-n.first)[:first+n.end-n.first]
	for i := range n.end - n.first {
		e := &d.edges[n.first+i]
		l := &d.labels[e.label]
		if !l.isAttached {
			l.attached, l.isAttached = r.labelFor(l, d.text[l.start:l.end]), true
		}
		packed := d.text[e.start:][:e.length]
		if e.kind != engine.ToDecision {
			r.edges[first+i] = exact.Edge{To: r.nodeFor(e.kind, packed, e.hash), Label: l.attached}
			continue
		}
		to := int32(r.process.Add(false))
		r.edges[first+i] = exact.Edge{To: to, Label: l.attached}
		if d.nodes[e.drafted].owner != exact.Nature {
			r.key = decisionKey(r.key, stateNode, packed)
			r.decisions.Add(r.key, keyset.Hash(r.key), to)
		}
		r.attach(d, e.drafted, to, stateNode)
	}
	r.hasDecisions = r.hasDecisions || n.owner != exact.Nature
	r.lastPlayer = max(r.lastPlayer, n.owner)
	r.process.SetEdges(int(node), n.owner, r.edges[first:])
	r.edges = r.edges[:first]
	if n.together {
		r.process.SetTogether(int(node))
	}
	if n.view > 0 {
		v := d.views[n.view-1]
		r.setView(node, n.owner, d.text[v.start:v.names], d.text[v.names:v.end])
	}
}

func (r *graph) addAlias(stateNode int32, path, into []byte) {
	r.key = decisionKey(r.key, stateNode, path)
	r.aliases.Add(r.key, keyset.Hash(r.key), int32(len(r.merged)))
	r.merged = append(r.merged, string(into))
}

// mergedKey is decisionKey for the path that this one has merged into, a draw at a time.
func (r *graph) mergedKey(key []byte, stateNode int32, path []byte) []byte {
	key = decisionKey(key, stateNode, nil)
	for start := len(key); r.aliases.Len() > 0 && len(path) > 0; {
		_, size := binary.Uvarint(path)
		key, path = append(key, path[:size]...), path[size:]
		for {
			place, isAlias := r.aliases.Find(key, keyset.Hash(key))
			if !isAlias {
				break
			}
			key = append(key[:start], r.merged[place]...)
		}
	}
	return append(key, path...)
}

// decisionAt returns the node of the decision after a path from a state. It writes in key.
func (r *graph) decisionAt(key *[]byte, state, path []byte) (node int32, known bool) {
	node, known = r.states.Find(state, keyset.Hash(state))
	if !known || len(path) == 0 && r.process.Owner(int(node)) != exact.Nature {
		return node, known
	}
	*key = r.mergedKey(*key, node, path)
	return r.decisions.Find(*key, keyset.Hash(*key))
}

// A site is a decision's node, with the packed state and the path that lead to it.
type site struct {
	node        int
	state, path []byte
}

// sites yields the decisions in order.
func (r *graph) sites(yield func(site) bool) {
	at, left := keyset.Cursor(0), r.decisions.Len()
	for state, stateNode := range r.states.All() {
		if r.process.Owner(int(stateNode)) != exact.Nature && !yield(site{int(stateNode), state, nil}) {
			return
		}
		for ; left > 0; left-- {
			key, node, next := r.decisions.At(at)
			if int32(binary.LittleEndian.Uint32(key)) != stateNode {
				break
			}
			if !yield(site{int(node), state, key[4:]}) {
				return
			}
			at = next
		}
	}
}

// siteOf finds a decision by its node.
func (r *graph) siteOf(node int) (found site) {
	for found = range r.sites {
		if found.node == node {
			break
		}
	}
	return found
}

// stateAt returns the packed state at a node, or else the latest one.
func (r *graph) stateAt(wanted int) (packed []byte) {
	for state, node := range r.states.All() {
		if packed = state; int(node) == wanted {
			break
		}
	}
	return packed
}
