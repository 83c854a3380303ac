- name: merged-chance-lost
  side: exact
  what: Of two ways that merge within a step, the first counts double and the second not at all.
  file: model/internal/vm/suspend.go
  check: TestCompiledEngineMatchesInterpreterOnGeneratedModels
  says: 'Not equal:'
  edits:
    - old: twin.chance.plus(f.chance)
      new: twin.chance.plus(twin.chance)
- name: order-ignored
  side: exact
  what: A list of rolls is taken as sorted, though it is indexed.
  file: model/internal/vm/branch.go
  check: TestCompiledEngineMatchesInterpreterOnGeneratedModels
  says: 'Not equal:'
  edits:
    - old: d.op == opRolls && in.to == 0 || sortsBeforeDecision
      new: d.op == opRolls && in.to == 0 && m.mayChoose() || sortsBeforeDecision
- name: shared-list-sorted
  side: simulated
  what: The compiled engine's sorted() sorts its argument in place.
  file: model/internal/vm/builtins.go
  check: TestCompiledEngineMatchesInterpreterOnGeneratedModels
  says: 'Not equal:'
  edits:
    - old: '!unshared || !sequence.is(kindList)'
      new: '!sequence.is(kindList)'
- name: gain-in-loop-lost
  side: exact
  what: Two ways out of a loop are taken as one, though their gains differ.
  file: model/internal/vm/exit.go
  check: TestAChainKeepsTheGainsOnTheWayToItsEnds
  says: 'Not equal:'
  edits:
    - old: uint64(from)), m.gains)
      new: uint64(from)), nil)
- name: shared-argument-summarized
  side: exact
  what: A call is summarized, though it can change a list that its caller holds.
  file: model/internal/vm/calls.go
  check: TestSummarizingCallsChangesNoResult
  says: 'Not equal:'
  edits:
    - old: 'locks: 1'
      new: 'locks: 0'
- name: returned-argument-copied
  side: exact
  what: A summarized call returns a copy of its caller's list, in place of the list.
  file: model/internal/vm/summary.go
  check: TestSummarizingCallsChangesNoResult
  says: 'Not equal:'
  edits:
    - old: c.metShared && x.shares
      new: c.metShared && false
- name: list-drawn-twice
  side: exact
  what: A list of rolls is drawn as a loop runs over it, though something else reads it too.
  file: model/internal/vm/lazy.go
  check: TestDrawingAListAsItIsReadChangesNoResult
  says: 'Not equal:'
  edits:
    - old: len(reads) != 1
      new: len(reads) == 0
- name: late-draw-changed
  side: exact
  what: A list of rolls is drawn as a loop runs over it, though the die has changed by then.
  file: model/internal/vm/lazy_draw.go
  check: TestDrawingAListAsItIsReadChangesNoResult
  says: 'Not equal:'
  edits:
    - old: changes[variable].assignments() > 0
      new: changes[variable].assignments() < 0
- name: late-draw-from-a-list
  side: exact
  what: A list is drawn as a loop runs over it, though the draws read another list that changes.
  file: model/internal/vm/lazy_draw.go
  check: TestALoopThatStopsEarlyLosesNoEffectOfItsList
  says: 'Not equal:'
  edits:
    - old: v.is(kindRange)
      new: v.is(kindList)
- name: clone-for-every-caller
  side: exact
  what: A helper draws a list as it runs over it, also for a caller that passes a plain list.
  file: model/internal/vm/lazy_call.go
  check: TestDrawingAListAsItIsReadChangesNoResult
  says: 'Not equal:'
  edits:
    - old: new(*c.helperOf(call))
      new: c.helperOf(call)
- name: late-gain-lost
  side: exact
  what: A list is drawn as a loop runs over it, though its draws gain and the loop may stop early.
  file: model/internal/vm/lazy_draw.go
  check: TestALoopThatStopsEarlyLosesNoEffectOfItsList
  says: 'Not equal:'
  edits:
    - old: callsHelper && a.helpersGain
      new: callsHelper && false
- name: gain-in-call-lost
  side: exact
  what: What a summarized call gains is dropped.
  file: model/internal/vm/summary.go
  check: TestSummarizingCallsChangesNoResult
  says: 'Not equal:'
  edits:
    - old: range o.gains
      new: range o.gains[:0]
- name: loop-reads-its-total
  side: exact
  what: A loop over rolls is taken in any order, though it reads a total that it adds to.
  file: model/internal/vm/orderless_loop.go
  check: TestSortingAListOfRollsChangesNoResult
  says: 'Not equal:'
  edits:
    - old: (added[variable] || mayAlias)
      new: mayAlias
- name: decisions-shared-wrongly
  side: exact
  what: Two ways to one line's decision share it, though their variables differ.
  file: model/internal/vm/decision.go
  check: TestDecisionsInALoopAreShared
  says: 'Not equal:'
  edits:
    - old: AppendUint64(key, uint64(word))
      new: AppendUint64(key, uint64(word)>>2)
