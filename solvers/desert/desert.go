// Package desert is "Crossing the desert", problem B of the 2020 China
// Undergraduate Mathematical Contest in Modeling: cross a map by a deadline,
// carrying enough water and food, and end with the most cash.
//
// The exact side finds the best plan, or under unknown weather the best policy.
// The simulator is a referee that knows only the rules, which
// docs/problems/desert.md gives.
package desert

import "github.com/bothways-go/bothways/solvers"

// Problem returns the desert game.
func Problem() solvers.Problem {
	return solvers.Problem{
		Name:       "desert",
		Summary:    "crossing a desert with mines and villages, for the most cash",
		Parameters: parameters(),
		Measures:   measures(),
		Quantities: quantities(),
		Program:    "bothways",
		Examples: []string{
			"solve desert level=1 --ask best",
			"check desert level=2 cash=3000 --ask best",
			"solve desert level=1 --ask 'distance(1, 27)' --ask 'shortest_paths(15, 12)'",
			"check desert level=1 'plan=[buy 43 39, go 25, go 26, go 27]' --ask final_cash",
			"check desert level=3 --ask best --ask 'P(arrived)'",
		},
		Open: open,
	}
}

func parameters() solvers.Entries {
	return solvers.Entries{
		{Name: "level", Shape: solvers.WholeShape, Meaning: "one of the contest's levels, which supplies every parameter below that is not given"},
		{Name: "days", Shape: solvers.WholeShape, Meaning: "the last day on which to reach the finish"},
		{Name: "cash", Shape: solvers.WholeShape, Meaning: "cash at the start"},
		{Name: "capacity", Shape: solvers.WholeShape, Meaning: "the heaviest load, in kilograms"},
		{Name: "income", Shape: solvers.WholeShape, Meaning: "what a day of mining earns"},
		{Name: "water", Shape: solvers.MappingShape, Meaning: "a box's mass and base price, and the boxes used by a day's stay: {mass: 3, price: 5, use: {sunny: 5, hot: 8, storm: 10}}"},
		{Name: "food", Shape: solvers.MappingShape, Meaning: "the same for food"},
		{Name: "start", Shape: solvers.WholeShape, Meaning: "the region where the game begins"},
		{Name: "finish", Shape: solvers.WholeShape, Meaning: "the region where it ends"},
		{Name: "mines", Shape: solvers.ListShape, Meaning: "a list of regions with a mine"},
		{Name: "villages", Shape: solvers.ListShape, Meaning: "a list of regions with a village"},
		{Name: "weather", Shape: solvers.ListShape, Meaning: "sunny, hot or storm for each day, from day 1"},
		{Name: "odds", Shape: solvers.MappingShape, Meaning: "in place of weather: the chances with which each day's is drawn, as {sunny: 0.6, hot: 0.4}"},
		{Name: "penalty", Shape: solvers.WholeShape, Meaning: "with odds: what a player who fails loses from the cash in hand"},
		{Name: "borders", Shape: solvers.MappingShape, Meaning: "regions with their neighbours, as {1: [2, 3], 2: [3]}; a border can be crossed either way"},
		{Name: "plan", Shape: solvers.ListShape, Meaning: "optional: a step for each day from day 0, as [buy 180 330, go 25, stay, mine, go 15 buy 163 0]"},
	}
}

func measures() solvers.Entries {
	return solvers.Entries{
		{Name: "payoff", Meaning: "with odds: the final cash under a best policy, less the penalty on failing"},
		{Name: "arrived", Meaning: "with odds: whether that policy reaches the finish in time"},
	}
}

func quantities() solvers.Entries {
	return solvers.Entries{
		{Name: "best", Meaning: "the highest final cash of any legal plan; with odds, the highest expected payoff"},
		{Name: "feasible", Meaning: "whether any plan is legal"},
		{Name: "distance", Arguments: "(a, b)", Meaning: "the fewest borders between two regions"},
		{Name: "shortest_paths", Arguments: "(a, b)", Meaning: "how many routes cross the fewest borders"},
		{Name: "daily_load", Arguments: "(weather, action)", Meaning: `kilograms used by a day of "stay", "go" or "mine"`},
		{Name: "legal", Meaning: "whether the plan keeps every rule"},
		{Name: "final_cash", Meaning: "the plan's cash after the refund"},
		{Name: "arrival", Meaning: "the day on which the plan reaches the finish"},
		{Name: "mining_days", Arguments: "(region)", Meaning: "days that the plan spends mining there"},
		{Name: "water_used", Arguments: "(first, last)", Meaning: "boxes of water that the plan uses on these days, both included"},
		{Name: "food_used", Arguments: "(first, last)", Meaning: "the same for food"},
		{Name: "cash", Arguments: "(day)", Meaning: "the plan's cash at the end of a day, after any purchase and before any refund"},
		{Name: "water", Arguments: "(day)", Meaning: "its boxes of water then"},
		{Name: "food", Arguments: "(day)", Meaning: "its boxes of food then"},
		{Name: "weight", Arguments: "(day)", Meaning: "its load then, in kilograms"},
	}
}
