# "make help" lists the targets.
BASE ?= main
COUNT ?= 10
FUZZTIME ?= 30s
SEEDS ?= 2000
RELEASE := 8107f05
APIDIFF := golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5

HOT := '^Benchmark(Sides|Audit)$$'
PROBLEMS := $(dir $(wildcard ./solvers/*/harness_test.go))
TAGS := browser,slurm
MODULES := $(dir $(shell find . -name go.mod -not -path '*/testdata/*'))
TARGETS := linux/arm64 darwin/arm64 windows/amd64 js/wasm
CONCURRENT := ./simulate ./exact ./model ./model/starmodel ./internal/progress ./harness/internal/query ./harness/internal/cluster/shard ./harness/internal/cli/play

.PHONY: help test lint test-games test-gate test-power test-api test-modules survey test-race test-cross test-generated test-bench test-browser test-slurm dist fuzz golden calibrate calibrate-gate \
	bench bench-large bench-baseline bench-compare

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-16s%s\n", $$1, $$2 }' Makefile

test: ## run the tests
	go test ./...

lint: ## gofmt, go vet and staticcheck over all code, tests included
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	staticcheck=$$(go tool -n staticcheck) && for module in $(MODULES); do \
		(cd $$module && go vet -tags $(TAGS) ./... && $$staticcheck -tags $(TAGS) ./...) || exit 1; done

test-power: ## plant bugs, and require the checks of make test to catch each one
	go test ./tools/planted -plant

test-games: ## audit the published figures of the whole games
	go test ./results -run TestGames -games

test-gate: ## run the benchmark gate and its blame on repositories that are made for that
	go test ./bench/internal/runner -builds

test-api: ## require the exported Go API of the last release to be kept (needs its commit)
	@git cat-file -e $(RELEASE) || { echo "not checked: this copy lacks commit $(RELEASE)"; exit 0; }; \
		dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && module=$$(go list -m) && GOBIN=$$dir go install $(APIDIFF) && \
		git archive --prefix=release/ -o $$dir/release.tar $(RELEASE) && tar -xf $$dir/release.tar -C $$dir && \
		(cd $$dir/release && ../apidiff -m -w ../api $$module 2>/dev/null) && $$dir/apidiff -m -incompatible $$dir/api $$module >$$dir/changes 2>/dev/null && \
		! grep '^- ' $$dir/changes

test-modules: ## test the example module, as a user's own
	cd examples/ownproblem && go test ./...

survey: ## run the checks of props on the samplers of math/rand/v2 and gonum
	cd props/survey && go test -count 1 -v ./...

test-race: ## run the concurrent packages under the race detector (needs a C compiler)
	go test -race -short $(CONCURRENT)
	go test -race -short ./props/... -run 'Workers|FairOne'
	go test -race -short $(PROBLEMS) -run Pairing -cases 8

# Without optimisation it takes half the time, and finds the same errors.
test-cross: ## build for the other systems
	for target in $(TARGETS); do GOOS=$${target%/*} GOARCH=$${target#*/} go build -gcflags 'all=-N -l' ./... || exit 1; done

test-generated: ## check that the committed vector kernels are what their generator writes
	@sums() { find solvers -name '*_amd64.s' -o -name 'kernels_amd64.go' | sort | xargs cksum; }; before=$$(sums) && \
		go generate ./solvers/internal/simkit/vector && test "$$before" = "$$(sums)" || { echo "run go generate, and commit"; exit 1; }

test-bench: ## run every benchmark but the longest once, to see that it works
	go test ./... -run '^$$' -short -bench . -benchtime 1x

test-browser: ## test the HTML report in headless Chromium (needs chromium on PATH)
	go test -tags browser ./harness/internal/report/...

test-slurm: ## run a job array on a one-node Slurm of its own (needs slurmctld, slurmd, slurm-client and munge)
	go test -tags slurm -count 1 -run RealSlurm ./harness/internal/cli

dist: ## write the release archives and their checksums to dist/
	rm -rf dist
	go run ./tools/dist

fuzz: ## run each fuzz target for FUZZTIME
	@for file in $$(grep -rl --include='*_test.go' '^func Fuzz' .); do \
		for target in $$(sed -n 's/^func \(Fuzz[A-Za-z]*\).*/\1/p' $$file); do echo "$$file $$target"; \
		go test $$(dirname $$file) -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) || exit 1; done; done

golden: ## rewrite the golden values, the table of planted bugs and the claims files' schema
	go test $(PROBLEMS) ./results -run TestGolden -update
	go test ./tools/planted -run TestPlantedBugs -plant -update
	go run ./cmd/bothways schema >docs/claims.schema.json

calibrate: ## measure false alarms and coverage over SEEDS seeds
	go run ./tools/calibrate -seeds $(SEEDS)

calibrate-gate: ## measure the benchmark gate's false alarms and power
	go run ./bench/calibrate

build/bench.txt: FORCE
	@mkdir -p build
	go test -p 1 ./bench $(PROBLEMS) -run '^$$' -bench $(HOT) -cpu 1 -benchtime 200ms -count $(COUNT) >$@ || { cat $@; exit 1; }

bench: build/bench.txt ## benchmark the hot loops, and print benchstat's table
	go tool benchstat $<

bench-baseline: build/bench.txt ## renew the committed baseline
	cp $< bench/baseline.txt

bench-large: ## benchmark whole games, models, growth and two workers
	go test ./bench ./model ./model/starmodel -run '^$$' -bench . -skip $(HOT) -timeout 1h

bench-compare: ## run the benchmark gate against BASE
	go run ./cmd/bothways bench gate --base $(BASE) --bench $(HOT) $(GATEFLAGS) ./bench $(PROBLEMS) -- -cpu=1

FORCE:
