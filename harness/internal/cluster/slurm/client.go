package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/lists"
	"github.com/bothways-go/bothways/internal/words"
)

// call runs one of Slurm's commands.
func call(ctx context.Context, stdin, program string, arguments ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, arguments...)
	cmd.Env = environment(os.Environ())
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s failed: %s", program, cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(stdout), nil
}

// environment keeps the user's variables from hiding jobs or doing what a reserved
// option would, and has squeue look at the cluster that sbatch submits to.
func environment(settings []string) (kept []string) {
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		if !strings.HasPrefix(name, "SQUEUE_") && !slices.Contains([]string{"SBATCH_ARRAY_INX", "SBATCH_WAIT"}, name) {
			kept = append(kept, setting)
		}
	}
	if cluster := chosenCluster(); cluster != "" {
		kept = append(kept, "SBATCH_CLUSTERS="+cluster, "SLURM_CLUSTERS="+cluster)
	}
	return kept
}

func chosenCluster() string { return cmp.Or(os.Getenv("SBATCH_CLUSTERS"), os.Getenv("SLURM_CLUSTERS")) }

func checkCluster() error {
	if cluster := chosenCluster(); strings.Contains(cluster, ",") || strings.EqualFold(cluster, "all") {
		return fmt.Errorf("SBATCH_CLUSTERS or SLURM_CLUSTERS is %s, and the array and its merge must run on one cluster; name just one", words.Quote(cluster))
	}
	return nil
}

func checkInstalled(programs ...string) error {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not on the PATH; run submit on a Slurm cluster's login node, or see the scripts with --dry-run", program)
		}
	}
	return nil
}

var jobPattern = lazy.Regexp(`(?m)^(\d+)(?:;\S+)?\s*$`)

// submit returns the job's id.
func (s Script) submit(ctx context.Context) (string, error) {
	// On the command line, options win over the SBATCH_ variables; in the script they would lose.
	said, err := call(ctx, s.String(), "sbatch", append([]string{"--parsable"}, s.options...)...)
	if err != nil && strings.Contains(err.Error(), "Invalid job array specification") {
		err = errors.Join(err, errors.New("--shards must be below the cluster's MaxArraySize, which scontrol show config gives"))
	}
	if err != nil {
		return "", err
	}
	match := jobPattern().FindStringSubmatch(said)
	if match == nil {
		return "", fmt.Errorf("sbatch gave no job id, but said %s", words.Quote(said))
	}
	return match[1], nil
}

// A queue is what Slurm has yet to do for one run.
type queue struct {
	tasks          map[int]bool
	arrays, merges []string
}

// ended are the states of a job that will play no more trials. A killed task
// stays COMPLETING for a while, and must not pass for a running one.
var ended = []string{
	"BOOT_FAIL", "CANCELLED", "COMPLETED", "COMPLETING", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT",
}

func readQueue(ctx context.Context, name string) (queue, error) {
	listed, err := call(ctx, "", "squeue", "--noheader", "--all", "--array", "--states=all", "--name="+name+","+name+mergeSuffix, "--format=%j %F %K %T")
	q := queue{tasks: map[int]bool{}}
	for line := range strings.Lines(listed) {
		fields := strings.Fields(line)
		if len(fields) == 0 || !strings.HasPrefix(fields[0], name) {
			continue // a site's banner
		}
		unreadable := fmt.Errorf("cannot read squeue's line %s", words.Quote(strings.TrimSpace(line)))
		if len(fields) != 4 {
			return q, unreadable
		}
		number, numberErr := strconv.Atoi(fields[2])
		switch id := fields[1]; {
		case slices.Contains(ended, fields[3]):
		case fields[0] != name:
			q.merges = append(q.merges, id)
		case numberErr != nil:
			return q, unreadable
		default:
			q.tasks[number], q.arrays = true, lists.AppendNew(q.arrays, id)
		}
	}
	return q, err
}
