package cards

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/words"
	"github.com/bothways-go/bothways/solvers"
	"github.com/bothways-go/bothways/solvers/cards/internal/rules"
)

const (
	mostCards = 1e18
	mostKinds = 100_000 // of ranks, and of jokers
	mostHands = 1000
)

func open(params solvers.Params) (solvers.Instance, error) {
	r := params.Read("parameter", parameters.Names()...)
	in := &instance{kinds: map[string]int{}}
	if r.Has("deck") {
		in.rules.Kinds = ownDeck(r)
		in.rules.Ranks = len(in.rules.Kinds)
	} else {
		in.rules = standardDeck(r)
	}
	in.rules.Hands = readHands(r)
	if err := r.Err(); err != nil {
		return nil, err
	}
	for i, kind := range in.rules.Kinds {
		name := strings.ToLower(kind.Name)
		if _, taken := in.kinds[name]; taken {
			return nil, r.PosOf("deck").Errorf("deck has the kind %s twice; letter case does not tell kinds apart", words.Quote(kind.Name))
		}
		in.kinds[name] = i
		in.cards += kind.Copies
		if in.cards > mostCards {
			return nil, tooManyCards(r)
		}
	}
	dealt := new(big.Int)
	for _, size := range in.rules.Hands {
		dealt.Add(dealt, big.NewInt(size))
	}
	switch {
	case dealt.Cmp(big.NewInt(in.cards)) <= 0:
		return in, nil
	case r.Has("hands"):
		return nil, r.PosOf("hands").Errorf("hands add up to %v, more than the %d in the deck", dealt, in.cards)
	}
	return nil, r.PosOf("hand").Errorf("hand is %v, more than the %d in the deck", dealt, in.cards)
}

func readHands(r *input.Reader) []int64 {
	value, several := r.Get("hands")
	if !several {
		r.Require("hand")
		return []int64{r.Int("hand", 0, 0, mostCards)}
	}
	if r.Has("hand") {
		r.Fail(r.PosOf("hand").Errorf("hand cannot be given together with hands, which lists every hand"))
	}
	if items, err := value.AsList("hands"); err == nil && len(items) == 0 {
		r.Fail(r.PosOf("hands").Errorf("hands needs at least one hand, as in [17, 17, 20]"))
	} else if len(items) > mostHands {
		r.Fail(r.PosOf("hands").Errorf("hands lists %d, past the fixed limit of %d hands", len(items), mostHands))
	}
	return r.Ints("hands", 0, mostCards)
}

func tooManyCards(r *input.Reader) error {
	return r.Pos.Errorf("the deck is past the fixed limit of 1e18 cards")
}

func standardDeck(r *input.Reader) rules.Rules {
	ranks, jokers := r.Int("ranks", 13, 1, mostKinds), r.Int("jokers", 0, 0, mostKinds)
	suits, decks := r.Int("suits", 4, 1, mostCards), r.Int("decks", 1, 1, mostCards)
	if suits > mostCards/decks {
		r.Fail(tooManyCards(r))
		return rules.Rules{}
	}
	var kinds []rules.Kind
	for _, name := range rankNames(int(ranks)) {
		kinds = append(kinds, rules.Kind{Name: name, Copies: suits * decks})
	}
	for i := range int(jokers) {
		kinds = append(kinds, rules.Kind{Name: "joker" + strconv.Itoa(i+1), Copies: decks})
	}
	return rules.Rules{Kinds: kinds, Ranks: int(ranks), Suits: suits}
}

func rankNames(ranks int) []string {
	names := strings.Fields("2 3 4 5 6 7 8 9 10 J Q K A")
	if ranks <= len(names) {
		return names[len(names)-ranks:]
	}
	names = make([]string, ranks)
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
	}
	return names
}

func ownDeck(r *input.Reader) []rules.Kind {
	for _, key := range []string{"ranks", "suits", "decks", "jokers"} {
		if r.Has(key) {
			r.Fail(r.PosOf(key).Errorf("%s cannot be given together with deck, which lists every card", key))
		}
	}
	value, _ := r.Get("deck")
	deck, err := value.AsMap("deck")
	r.Fail(err)
	if err == nil && len(deck.Fields) == 0 {
		r.Fail(r.PosOf("deck").Errorf("deck needs at least one kind, as in {land: 24, other: 36}"))
	}
	var kinds []rules.Kind
	for _, field := range deck.Fields {
		copies, err := field.Value.AsInt("the number of "+words.Quote(field.Key)+" in deck", 0, mostCards)
		if err != nil {
			r.Fail(err)
			return nil
		}
		kinds = append(kinds, rules.Kind{Name: field.Key, Copies: copies})
	}
	return kinds
}
