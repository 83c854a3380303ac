- name: gain-before-choice-lost
  side: exact
  what: What a step gains before a decision is left off the edge to it.
  file: model/reference.go
  check: TestGainsAreTotalsKeptInTheState
  says: the simulation disagrees
  edits:
    - old: out.Decide(from, chance, gains,
      new: out.Decide(from, chance, gains[:0],
- name: stream-not-rewound
  side: simulated
  what: A trial that the compiled engine gives up is played again from later draws.
  file: model/simulate.go
  check: TestFallingBackChangesNoResult
  says: Not equal
  edits:
    - old: for *stream = checkpoint; since > 1; since-- {
      new: for _ = checkpoint; since < 1; since-- {
- name: second-player-sign
  side: exact
  what: Player 2's decisions aim at the same end as player 1's.
  file: model/attach.go
  check: TestPigUnderEveryPairOfStrategies
  says: the value of Pig
  edits:
    - old: exact.Owner(d.Player)
      new: exact.Player
- name: sees-a-hidden-card
  side: exact
  what: Player 2 decides as if the other player's card were in view.
  file: model/views.go
  check: TestKnownValuesOfGamesThatNeedMixing
  says: the value of Kuhn poker
  edits:
    - old: r.process.SetView(int(node), int(number))
      new: if player == exact.Player { r.process.SetView(int(node), int(number)) }
- name: mixed-played-as-pure
  side: simulated
  what: The simulator always takes the first option of a mixed strategy.
  file: model/policy.go
  check: TestMorraMixes
  says: the simulator disagrees
  edits:
    - old: return drawOption(stream, weights, total), nil
      new: return drawOption(stream, weights, big.NewInt(min(total.Int64(), 1))), nil
