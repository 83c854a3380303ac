package runner

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// The flags of go test, by who takes them and whether they have a value.
var (
	buildSwitches = strings.Fields("a asan buildvcs cover linkshared modcacherw msan race trimpath x")
	buildValues   = strings.Fields("asmflags buildmode compiler covermode coverpkg gccgoflags gcflags installsuffix ldflags mod modfile overlay p pgo pkgdir tags toolexec vet")
	testSwitches  = strings.Fields("benchmem failfast fullpath short v")
	testValues    = strings.Fields("parallel shuffle skip timeout")
	ownValues     = strings.Fields("bench benchtime count cpu run")
	// These would change what a run is, or write into the checkout.
	unusable = strings.Fields("C artifacts blockprofile c coverprofile cpuprofile exec fuzz json list memprofile mutexprofile n o outputdir trace work")
)

type sortedFlags struct{ build, ignored []string }

// sortFlags does for separate building and running what go test does with its flags.
// Those for the test binaries go into s, and so does any that go test would not know.
func sortFlags(args []string, s *Settings) (sorted sortedFlags, err error) {
	defaults := DefaultSettings()
	given := map[string]bool{"bench": s.Bench != defaults.Bench, "benchtime": s.Benchtime != defaults.Benchtime}
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			return sorted, fmt.Errorf("%s after -- is not a flag of go test; packages go before the --", words.Quote(args[i]))
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(strings.TrimLeft(args[i], "-"), "test."), "=")
		takesValue := slices.Contains(slices.Concat(buildValues, testValues, ownValues), name)
		if !hasValue && takesValue {
			i++
			if i == len(args) {
				return sorted, fmt.Errorf("the flag -%s of go test needs a value", name)
			}
			value, hasValue = args[i], true
		}
		// The compiler's and linker's flags may be given once for each pattern of packages.
		if given[name] && !strings.HasSuffix(name, "flags") {
			return sorted, fmt.Errorf("the flag -%s is given twice, and one would be ignored", name)
		}
		given[name] = takesValue
		setting := name
		if hasValue {
			setting += "=" + value
		}
		switch {
		case name == "args":
			s.TestFlags = append(s.TestFlags, args[i+1:]...)
			return sorted, nil
		case name == "bench":
			s.Bench = value
		case name == "benchtime":
			if s.Benchtime, err = ParseBenchtime(value); err != nil {
				return sorted, fmt.Errorf("-benchtime: %w", err)
			}
		case name == "cpu":
			if s.Threads, err = parseThreads(value); err != nil {
				return sorted, err
			}
		case slices.Contains(ownValues, name):
			sorted.ignored = append(sorted.ignored, name)
		case slices.Contains(unusable, name):
			return sorted, fmt.Errorf("the flag -%s of go test cannot be used with the gate", name)
		case slices.Contains(buildSwitches, name), slices.Contains(buildValues, name):
			sorted.build = append(sorted.build, "-"+setting)
		case slices.Contains(testSwitches, name), slices.Contains(testValues, name):
			s.TestFlags = append(s.TestFlags, "-test."+setting)
		default:
			s.TestFlags = append(s.TestFlags, args[i])
			if !hasValue && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
				i++
				s.TestFlags = append(s.TestFlags, args[i])
			}
		}
	}
	return sorted, nil
}

func parseThreads(list string) (counts []int, err error) {
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			return nil, fmt.Errorf("-cpu: %s is not a number of threads", words.Quote(text))
		}
		counts = lists.AppendNew(counts, n)
	}
	return counts, nil
}

// checkPattern refuses a bad --bench before anything is built.
func checkPattern(pattern string) error {
	if _, err := regexp.Compile(pattern); err != nil {
		return fmt.Errorf("--bench: %w", err)
	}
	return nil
}
