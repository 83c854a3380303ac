package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bothways-go/bothways/internal/lazy"
	"github.com/bothways-go/bothways/internal/words"
)

// A Base is the commit that a change is compared with.
type Base struct {
	Commit string
	Ref    string // as it was found: a branch that is only on the remote gains "origin/"
	AtTip  bool   // Commit is Ref itself, and not one of its ancestors
}

// MergeBase finds where HEAD forked from ref, so that later work on ref is not taken for the change.
func (r Repo) MergeBase(ctx context.Context, ref string) (Base, error) {
	if r.resolve(ctx, "HEAD") == "" {
		return Base{}, errors.New("the repository has no commit to compare with")
	}
	remote, branch := r.splitRemote(ctx, ref)
	base, tip := Base{Ref: ref}, r.resolve(ctx, ref)
	if tip == "" && remote != "" && branch == ref {
		base.Ref = remote + "/" + ref
		tip = r.resolve(ctx, base.Ref)
	}
	if tip == "" {
		return Base{}, r.unknown(ctx, ref, remote, branch)
	}
	var err error
	base.Commit, err = r.text(ctx, "merge-base", tip, "HEAD")
	base.AtTip = base.Commit == tip
	switch {
	case err == nil:
		return base, nil
	case r.Shallow(ctx):
		return Base{}, fmt.Errorf("this shallow clone does not reach the merge base with %s; run: %s", words.Quote(ref), r.fetchCommand(ctx, remote, ""))
	}
	return Base{}, fmt.Errorf("%s and HEAD have no commit in common", words.Quote(ref))
}

// resolve returns the commit that ref names, or nothing.
func (r Repo) resolve(ctx context.Context, ref string) string {
	hash, err := r.text(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil || strings.HasPrefix(hash, "^") {
		return ""
	}
	return hash
}

// splitRemote returns the remote that ref would be fetched from, and its name there.
func (r Repo) splitRemote(ctx context.Context, ref string) (remote, branch string) {
	list, _ := r.text(ctx, "remote")
	remotes := strings.Fields(list)
	switch first, rest, _ := strings.Cut(ref, "/"); {
	case rest != "" && slices.Contains(remotes, first):
		return first, rest
	case slices.Contains(remotes, "origin"):
		return "origin", ref
	case len(remotes) > 0:
		return remotes[0], ref
	}
	return "", ref
}

var (
	ancestry  = lazy.Regexp(`[~^].*`)
	notBranch = lazy.Regexp(`^(HEAD|@.*|[0-9a-f]{7,64})$`)
	version   = lazy.Regexp(`^v\d+\.\d`)
)

func (r Repo) unknown(ctx context.Context, ref, remote, branch string) error {
	list, _ := r.text(ctx, "for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes", "refs/tags")
	names, advice := strings.Fields(list), ""
	if _, near := words.Nearest(ref, names); near || remote == "" {
		advice = " (" + words.Suggest(ref, names) + ")"
	}
	switch {
	case r.Shallow(ctx):
		advice += "; this clone is shallow, so run: " + r.fetchCommand(ctx, remote, branch)
	case remote != "":
		advice += "; if it is on the remote, run: " + r.fetchCommand(ctx, remote, branch)
	}
	return fmt.Errorf("--base %s is no revision of this repository%s", words.Quote(ref), advice)
}

// fetchCommand spells the refspec out, because a clone of one branch fetches no other by itself.
func (r Repo) fetchCommand(ctx context.Context, remote, branch string) string {
	command := []string{"git", "fetch"}
	if r.Shallow(ctx) {
		command = append(command, "--unshallow")
	}
	branch = strings.TrimPrefix(ancestry().ReplaceAllString(branch, ""), "refs/heads/")
	switch {
	case remote == "":
	case branch == "" || notBranch().MatchString(branch):
		command = append(command, remote)
	case version().MatchString(branch):
		command = append(command, "--tags", remote)
	default:
		command = append(command, remote, "+refs/heads/"+branch+":refs/remotes/"+remote+"/"+branch)
	}
	return words.Shell(command...)
}
