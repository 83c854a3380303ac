package exact

import "cmp"

// A Game is a finite game of two players who take turns, with no chance and
// nothing hidden. A position P includes whose turn it is, if that matters, and
// never recurs. Its value is for the player to move; the other gets the negative.
type Game[P comparable] struct {
	// Bounds encloses the value of a position without searching. They are equal
	// for a finished game, and the tighter they are elsewhere, the less is searched.
	Bounds func(position P) (low, high int32)
	// Next appends the positions that one move leads to, the most promising
	// first. It is called only where the bounds differ. It may leave out moves
	// as long as a best one stays, and may put a position's symmetric twin in its place.
	Next func(position P, next []P) []P
	// PositionBytes is the memory that a position points to, as a string does.
	PositionBytes int64
}

// A Search finds values by negamax with alpha-beta pruning. Its transposition
// table stays valid from call to call, also after an error, and takes at most
// 512 MB or half of the budget's memory. It is not safe for concurrent use.
type Search[P comparable] struct {
	game Game[P]
	// The table has two generations: when recent is full, older is forgotten.
	recent, older map[P]valueBounds
	generation    int   // the most entries in one
	entryBytes    int64 // with the map's spare room
	budget        *Budget
	visited       int64
	stack         []P // the untried moves of every position on the path
}

type valueBounds struct{ low, high int32 }

const searchTableBytes = 512_000_000

// NewSearch returns a search of the game with an empty table.
func NewSearch[P comparable](game Game[P]) *Search[P] {
	return &Search[P]{game: game, recent: map[P]valueBounds{}, entryBytes: entryBytes[P, valueBounds]() + game.PositionBytes}
}

// Value returns the value of a position under best play.
func (s *Search[P]) Value(budget *Budget, position P) (int32, error) {
	low, high := s.game.Bounds(position)
	return s.within(budget, position, low, high)
}

// Exceeds reports whether a position's value is above a threshold, which takes
// less search than [Search.Value]. A move from a position of value v is a best
// one unless the position after it exceeds -v.
func (s *Search[P]) Exceeds(budget *Budget, position P, threshold int32) (bool, error) {
	if low, high := s.game.Bounds(position); low > threshold || high <= threshold {
		return low > threshold, nil
	}
	value, err := s.within(budget, position, threshold, threshold+1)
	return value > threshold, err
}

// within runs one search, and holds the table's memory while it does.
func (s *Search[P]) within(budget *Budget, position P, alpha, beta int32) (int32, error) {
	room := int64(searchTableBytes)
	if limit := budget.Limits().Memory; limit > 0 {
		room = min(room, limit/2)
	}
	s.budget, s.stack, s.generation = budget, s.stack[:0], int(max(1, room/2/s.entryBytes))
	if max(len(s.recent), len(s.older)) > s.generation {
		s.recent, s.older = map[P]valueBounds{}, nil
	}
	defer func() { _ = budget.Hold(-s.tableBytes()) }()
	if err := budget.Hold(s.tableBytes()); err != nil {
		return 0, err
	}
	return s.negamax(position, alpha, beta)
}

func (s *Search[P]) tableBytes() int64 { return int64(len(s.recent)+len(s.older)) * s.entryBytes }

// negamax returns the value if it lies between alpha and beta. A result of at
// most alpha is an upper bound on it, and one of at least beta a lower bound.
func (s *Search[P]) negamax(position P, alpha, beta int32) (int32, error) {
	if err := s.spend(); err != nil {
		return 0, err
	}
	known := s.recall(position)
	switch {
	case known.low == known.high || known.low >= beta:
		return known.low, nil
	case known.high <= alpha:
		return known.high, nil
	}
	alpha, beta = max(alpha, known.low), min(beta, known.high)
	best, first := known.low, len(s.stack)
	s.stack = s.game.Next(position, s.stack)
	for i, end := first, len(s.stack); i < end && best < beta; i++ {
		reply, err := s.negamax(s.stack[i], -beta, -max(alpha, best))
		if err != nil {
			return 0, err
		}
		best = max(best, -reply)
	}
	s.stack = s.stack[:first]
	if best < beta {
		known.high = best
	}
	if best > alpha {
		known.low = best
	}
	return best, s.remember(position, known)
}

// spend records a position, and the work of the last few.
func (s *Search[P]) spend() error {
	const batch, workPerPosition = 256, 200
	s.visited++
	if s.visited%batch == 0 {
		return cmp.Or(s.budget.Spend(1), s.budget.Charge(batch*(workPerPosition+4*s.game.PositionBytes)))
	}
	return s.budget.Spend(1)
}

func (s *Search[P]) recall(position P) valueBounds {
	if known, found := s.recent[position]; found {
		return known
	}
	if known, found := s.older[position]; found {
		return known
	}
	low, high := s.game.Bounds(position)
	return valueBounds{low, high}
}

func (s *Search[P]) remember(position P, known valueBounds) error {
	before := s.tableBytes()
	if len(s.recent) >= s.generation {
		s.recent, s.older = map[P]valueBounds{}, s.recent
	}
	s.recent[position] = known
	return s.budget.Hold(s.tableBytes() - before)
}
