- name: merged-chance-lost
  side: exact
  what: Of two ways that merge within a step, the first counts double and the second not at all.
  file: model/internal/vm/expand.go
  check: TestCompiledEngineMatchesInterpreterOnGeneratedModels
  says: 'Not equal:'
  edits:
    - old: twin.chance.plus(f.chance)
      new: twin.chance.plus(twin.chance)
- name: order-ignored
  side: exact
  what: A list of rolls is taken as sorted, though it is indexed.
  file: model/internal/vm/expand.go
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
