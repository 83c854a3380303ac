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
	match := optionPattern().FindStringSubmatch(option)
	if match == nil || words.Printable(option) != option {
		return fmt.Errorf("%s is not one option of sbatch on one line; write it as --name=value, with one to each --sbatch", words.Quote(option))
	}
	if name := reservedIn(option, match[1]); name != "" {
		return fmt.Errorf("sbatch's %s cannot be passed on, as submit depends on its own choice of it", name)
	}
	return nil
}

// shortSwitches are sbatch's one-letter options without a value, which others may follow, as in -vJx.
const shortSwitches = "hHOQsuvVW"

// reservedIn returns the reserved option that sbatch would read in an argument, or "".
// It takes any start of a long option's name for the whole.
func reservedIn(option, long string) string {
	for _, name := range reserved {
		if long != "" && strings.HasPrefix(name, long) {
			return name
		}
	}
	for _, letter := range option[1:] {
		if name := "-" + string(letter); slices.Contains(reserved, name) {
			return name
		}
		if !strings.ContainsRune(shortSwitches, letter) {
			break
		}
	}
	return ""
}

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
