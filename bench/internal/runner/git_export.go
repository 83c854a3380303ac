package runner

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Export writes a commit's files into dir, with the submodules that are checked out.
// It goes through an index of its own in scratch: "git worktree" would write to the
// repository, and "git archive" leaves out whatever is marked export-ignore.
func (r Repo) Export(ctx context.Context, commit, dir, scratch string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	gitDir, err := r.text(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	index := filepath.Join(scratch, "index-"+commit)
	elsewhere := Repo{Root: dir, env: []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + dir, "GIT_INDEX_FILE=" + index}}
	plain := []string{
		"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false",
		"-c", "core.hooksPath=" + os.DevNull, "-c", "submodule.recurse=false",
	}
	for _, step := range [][]string{{"read-tree", commit}, {"checkout-index", "--all", "--force"}} {
		if _, err := elsewhere.output(ctx, slices.Concat(plain, step)...); err != nil {
			return fmt.Errorf("cannot copy out commit %s of %s: %w", ShortHash(commit), r.Root, err)
		}
	}
	entries, err := r.text(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		rest, isSubmodule := strings.CutPrefix(entry, "160000 commit ")
		if !isSubmodule {
			continue
		}
		hash, path, _ := strings.Cut(rest, "\t")
		root := filepath.Join(r.Root, path)
		if !exists(filepath.Join(root, ".git")) {
			continue
		}
		submodule := Repo{Root: root, env: []string{"GIT_DIR=" + filepath.Join(root, ".git")}}
		if err := submodule.Export(ctx, hash, filepath.Join(dir, path), scratch); err != nil {
			return err
		}
	}
	return nil
}
