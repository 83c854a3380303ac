package model

import (
	"encoding/binary"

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
	// rewards gives a reward by its packed gains. recentLabels is a direct-mapped cache of labels.
	rewards      keyset.Set
	labels       map[labelKey]exact.Label
	recentLabels [1 << recentLabelBits]struct {
		labelKey
		label exact.Label
	}

	measures   map[int32][]byte  // packed, by ending; made on first use
	gains      [][]engine.Number // by reward, less 1
	lastPlayer exact.Owner       // Nature if there is no decision
	// views lists them by number, and viewNumbers finds one by its player and its bytes.
	views       []view
	viewNumbers keyset.Set
	fault       *viewError
	stateBytes  int64 // kept outside the graph for each state
	key         []byte
	// edges is a stack of those of the nodes that are being attached.
	edges []exact.Edge
}

const recentLabelBits = 8

func (r *graph) hasDecisions() bool { return r.lastPlayer != exact.Nature }

func decisionKey(key []byte, stateNode int32, path []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(key[:0], uint32(stateNode)), path...)
}

func (r *graph) size() int64 {
	const endingBytes, rewardBytes, labelBytes = 120, 80, 50
	return r.process.Bytes() + r.states.Bytes() + r.endings.Bytes() + r.decisions.Bytes() + labelBytes*int64(len(r.labels)) + 4*r.viewNumbers.Bytes() + 3*r.aliases.Bytes() +
		r.stateBytes*int64(r.states.Len()) + endingBytes*int64(r.endings.Len()) + rewardBytes*int64(len(r.gains))
}

// measuresAt returns those of an ending.
func (r *graph) measuresAt(node int) []engine.Number {
	if r.measures == nil {
		r.measures = make(map[int32][]byte, r.endings.Len())
		for packed, ending := range r.endings.All() {
			r.measures[ending] = packed
		}
	}
	return engine.Numbers(r.measures[int32(node)])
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
		packed = state
		if int(node) == wanted {
			break
		}
	}
	return packed
}
