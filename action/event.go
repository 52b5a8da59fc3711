package action

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/google/go-github/v60/github"
)

// event is what we use of the payload of whatever started the job.
type event struct {
	PullRequest *struct {
		Number     int
		Base, Head struct{ SHA string }
	} `json:"pull_request"`
	Number     int
	MergeGroup *struct {
		Base string `json:"base_sha"`
		Head string `json:"head_sha"`
	} `json:"merge_group"`
	Before     string
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	}
}

// target says what the checkout holds, and so what to compare it with and where the results belong.
type target struct {
	commit string // checked out
	base   string // what it is compared with; empty if every finding counts
	trunk  string // the default branch, if what it has counts as old too
	// proposed says that the change is not accepted yet, so it may not choose how it is judged.
	proposed bool
	doubt    string // why a scan of the checkout cannot vouch for the change

	ref      string // what the upload is for
	noUpload string // why there is no ref

	pull int    // the pull request's number, or 0
	head string // its last commit, whose lines people see
}

// locate fills in as much of the target as it can, even when it fails.
func (j *job) locate(ctx context.Context) error {
	var event event
	if path := j.Getenv("GITHUB_EVENT_PATH"); path != "" {
		payload, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(payload, &event)
		}
		if err != nil {
			return fmt.Errorf("cannot read the event: %w", err)
		}
	}
	if pull := event.PullRequest; pull != nil {
		j.pull, j.head = max(pull.Number, event.Number), pull.Head.SHA
	}
	commit, parents, err := j.checkout.head(ctx)
	if err != nil {
		// Where git is missing, actions/checkout leaves only the files. Their findings are still worth having.
		j.commit, j.noUpload = j.Getenv("GITHUB_SHA"), "there is no git checkout"
		if event.PullRequest != nil || event.MergeGroup != nil {
			j.doubt = fmt.Sprintf("there is no git checkout, so old findings count too, and the files may not be the change's; "+
				"run actions/checkout first, with git installed (%v)", err)
		}
		return nil
	}
	j.commit = commit
	if path := j.checkout.leftOut(ctx, j.paths); path != "" {
		return fmt.Errorf("the sparse checkout lacks %s; check it out, or name what to scan in the input paths", path)
	}

	switch name := j.Getenv("GITHUB_EVENT_NAME"); {
	case event.PullRequest != nil:
		err = j.locatePull(ctx, parents, event.PullRequest.Base.SHA)
	case event.MergeGroup != nil:
		if commit != event.MergeGroup.Head {
			return errors.New("the checkout does not hold the merge group's code; let actions/checkout choose the ref")
		}
		j.base, j.proposed, j.noUpload = event.MergeGroup.Base, true, inMergeQueue
	case strings.HasPrefix(name, "pull_request") || name == "merge_group":
		return fmt.Errorf("the %s event does not say what to scan", name)
	default:
		j.locateBranch(ctx, event, name == "push")
	}
	if err != nil || j.base == "" {
		return err
	}
	err = j.checkout.need(ctx, j.base)
	if err == nil {
		err = j.checkout.fillIn(ctx, j.base)
	}
	if err != nil {
		return cannotFetch(err)
	}
	return nil
}

const inMergeQueue = "a merge queue's branch does not last"

func cannotFetch(err error) error {
	return fmt.Errorf("cannot fetch the commit to compare with; give the job contents: read, or check out with fetch-depth: 0 (%w)", err)
}

func (j *job) locatePull(ctx context.Context, parents []string, baseTip string) (err error) {
	if j.pull <= 0 || !isCommitID(j.head) || !isCommitID(baseTip) {
		return errors.New("the event lacks the pull request's number or commits")
	}
	j.proposed = true
	switch {
	case j.commit == j.head:
		j.ref = fmt.Sprintf("refs/pull/%d/head", j.pull)
		j.base, err = j.mergeBase(ctx, baseTip, j.head)
	case len(parents) == 2 && parents[1] == j.head:
		// GitHub's test merge. Its first parent is the base branch as it is now, which the event's may not be.
		j.ref, j.base = fmt.Sprintf("refs/pull/%d/merge", j.pull), parents[0]
		err = j.checkout.need(ctx, parents...)
	default:
		if _, err := j.checkout.git(ctx, "merge-base", "--is-ancestor", j.head, j.commit); err != nil {
			return fmt.Errorf("the checkout (%.7s) does not hold the pull request's code (%.7s), so that was not scanned; "+
				"use the pull_request event, or check out refs/pull/%d/merge", j.commit, j.head, j.pull)
		}
		j.noUpload = "the job has made commits of its own"
		j.base, err = j.mergeBase(ctx, baseTip, j.head)
	}
	if err != nil {
		return cannotFetch(err)
	}
	return nil
}

func (j *job) locateBranch(ctx context.Context, event event, pushed bool) {
	switch ref := j.Getenv("GITHUB_REF"); {
	case j.commit != j.Getenv("GITHUB_SHA"):
		j.noUpload = "the checkout is not the commit that started the job"
		return
	case strings.HasPrefix(ref, "refs/heads/gh-readonly-queue/"):
		j.noUpload = inMergeQueue
	default:
		j.ref = ref
	}
	if !pushed {
		return
	}
	var trunk string
	if name := event.Repository.DefaultBranch; name != "" && j.ref != "refs/heads/"+name {
		trunk = "refs/heads/" + name
	}
	if j.checkout.need(ctx, event.Before) == nil {
		j.base, j.trunk = event.Before, trunk
	} else if trunk != "" {
		// A new branch or tag has no commit before it, and a force push may have lost it. With no base at all, every finding counts.
		j.base, _ = j.mergeBase(ctx, trunk, j.commit)
	}
}

// mergeBase finds where the checkout parted from other, by the cheapest way that works. GitHub knows the checkout as known.
func (j *job) mergeBase(ctx context.Context, other, known string) (string, error) {
	if isCommitID(other) {
		if base, err := j.checkout.git(ctx, "merge-base", other, j.commit); err == nil {
			return base, nil
		}
	}
	comparison, _, err := j.client.Repositories.CompareCommits(ctx, j.client.Owner, j.client.Repo,
		strings.TrimPrefix(other, "refs/heads/"), known, &github.ListOptions{PerPage: 1})
	if base := comparison.GetMergeBaseCommit().GetSHA(); err == nil && isCommitID(base) {
		return base, nil
	}
	if err := j.checkout.fetch(ctx, "--unshallow", other, known); err != nil {
		return "", err
	}
	return j.checkout.git(ctx, "merge-base", "FETCH_HEAD", j.commit)
}
