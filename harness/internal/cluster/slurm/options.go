package slurm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

var slurmTime = lazy.Regexp(`^(?:(?:\d+-)?\d+(?::\d+){0,2}|(?i:infinite|unlimited))$`)

// ParseTime reads a time limit in one of sbatch's forms, where a bare number is
// minutes, or as a duration such as 90m. It returns the limit as sbatch takes it.
func ParseTime(text string) (string, error) {
	if slurmTime().MatchString(text) {
		return text, nil
	}
	span, err := time.ParseDuration(text)
	if err != nil || span <= 0 {
		return "", errors.New("it must be a time limit for each job, such as 90m, 1:30:00 or 2-12")
	}
	return strconv.FormatInt(int64((span-1)/time.Minute+1), 10), nil
}

// reserved are the options that resubmitting and merging depend on.
var reserved = []string{
	"--array", "-a", "--chdir", "-D", "--clusters", "--cluster", "-M", "--dependency", "-d", "--job-name", "-J",
	"--output", "-o", "--quiet", "-Q", "--test-only", "--wait", "-W", "--wrap",
}

var optionPattern = lazy.Regexp(`^(?:(--[a-z][a-z-]*)(?:=.*)?|(-[A-Za-z])(?:\S.*)?)$`)

// checkOption refuses what cannot be passed on to sbatch as one argument.
func checkOption(option string) error {
	if !optionPattern().MatchString(option) || words.Printable(option) != option {
		return fmt.Errorf("%s is not one option of sbatch on one line; write it as --name=value, with one to each --sbatch", words.Quote(option))
	}
	if name := Sets(option, reserved...); name != "" {
		return fmt.Errorf("sbatch's %s cannot be passed on, as submit depends on its own choice of it", name)
	}
	return nil
}

// shortSwitches are sbatch's one-letter options without a value, which others may follow, as in -vJx.
const shortSwitches = "hHOQsuvVW"

// Sets returns the one of the named options that sbatch would read in an argument, or "".
// It takes any start of a long option's name for the whole.
func Sets(option string, names ...string) string {
	match := optionPattern().FindStringSubmatch(option)
	if match == nil {
		return ""
	}
	for _, name := range names {
		if long := match[1]; long != "" && strings.HasPrefix(name, long) {
			return name
		}
	}
	for _, letter := range option[1:] {
		if name := "-" + string(letter); slices.Contains(names, name) {
			return name
		}
		if !strings.ContainsRune(shortSwitches, letter) {
			break
		}
	}
	return ""
}

var laterOption = lazy.Regexp(`\s--?[A-Za-z]`)

// LooksLikeSeveral reports whether an option's value seems to hold more options, which sbatch would not read.
func LooksLikeSeveral(option string) bool { return laterOption().MatchString(option) }

var (
	plainOption = lazy.Regexp(`^[\w./:,+@%=-]+$`)
	escapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// directive writes an option as a script's #SBATCH line, whose quoting is not the shell's.
func directive(option string) string {
	if !plainOption().MatchString(option) {
		option = `"` + escapes.Replace(option) + `"`
	}
	return "#SBATCH " + option + "\n"
}
