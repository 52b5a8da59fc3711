package action

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/google/go-github/v60/github"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
)

// maxLineComments bounds our comments on one diff, and with them the requests that clearing them takes.
// Further findings go in the summary.
const maxLineComments = 30

// clearedKey marks a comment whose finding is gone, and which is kept for the sake of its replies.
const clearedKey = "cleared"

// review comments on the findings that have no comment yet, and clears the comments that have no finding.
// It says which findings have one in the end, also when it fails.
func (d *discussion) review(ctx context.Context) (commented []bool, err error) {
	comments, err := api.All(func(page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
		return d.PullRequests.ListComments(ctx, d.Owner, d.Repo, d.number, &github.PullRequestListCommentsOptions{ListOptions: page})
	})
	if err != nil {
		return nil, err
	}
	keys := findingKeys(d.Result.Findings)
	commented = make([]bool, len(keys))
	room := maxLineComments
	answered := map[int64]bool{}
	var stale []*github.PullRequestComment
	for _, comment := range comments {
		answered[comment.GetInReplyTo()] = true
		key, _ := d.unmark(comment.GetBody(), comment.User)
		if key == "" || key == clearedKey {
			continue
		}
		if at := slices.Index(keys, key); at >= 0 && !commented[at] {
			commented[at] = true
		} else if !d.Result.Incomplete() { // or else the finding may only have been missed
			stale = append(stale, comment)
			continue
		}
		room--
	}
	err = d.post(ctx, keys, commented, room)
	for _, comment := range stale {
		if clearErr := d.clear(ctx, comment, answered[comment.GetID()]); clearErr != nil {
			return commented, errors.Join(err, clearErr)
		}
	}
	return commented, err
}

// findingKeys names findings so that a later run knows them again, wherever in their file they have moved.
func findingKeys(findings []finding.Finding) []string {
	keys := make([]string, len(findings))
	copies := map[string]int{}
	for i, found := range findings {
		identity := found.Fingerprint + " " + found.Location.Path
		copies[identity]++
		keys[i] = digest(fmt.Sprint(copies[identity], " ", identity))
	}
	return keys
}

// post sends one review, with the gravest findings that lie on the diff and have no comment, and marks them as commented.
func (d *discussion) post(ctx context.Context, keys []string, commented []bool, room int) error {
	if room <= 0 || !slices.Contains(commented, false) {
		return nil
	}
	files, err := api.All(func(page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
		return d.PullRequests.ListFiles(ctx, d.Owner, d.Repo, d.number, &page)
	})
	if err != nil {
		return err
	}
	patches, hunks := map[string]string{}, map[string][]hunk{}
	for _, file := range files {
		patches[file.GetFilename()], hunks[file.GetFilename()] = file.GetPatch(), parseHunks(file.GetPatch())
	}

	var chosen []int
	var drafts []*github.DraftReviewComment
	for _, i := range report.GravestFirst(d.Result.Findings) {
		found := d.Result.Findings[i]
		at := found.Location
		// One comment off the diff would fail the whole review.
		if !commented[i] && len(chosen) < room && slices.ContainsFunc(hunks[at.Path], func(h hunk) bool { return h.new.holds(at.Line) }) {
			chosen = append(chosen, i)
			drafts = append(drafts, d.draft(keys[i], found, patches[at.Path]))
		}
	}
	if len(drafts) == 0 {
		return nil
	}
	// A review's own text cannot be taken back, so it says only what stays true.
	body := fmt.Sprintf("stip-ci had %s at %.7s. Its summary comment says how things stand now.",
		report.Count(len(drafts), "comment"), d.head)
	review := &github.PullRequestReviewRequest{CommitID: &d.head, Event: new("COMMENT"), Body: &body, Comments: drafts}
	if _, _, err := d.PullRequests.CreateReview(ctx, d.Owner, d.Repo, d.number, review); err != nil {
		return err
	}
	for _, i := range chosen {
		commented[i] = true
	}
	return nil
}

func (d *discussion) clear(ctx context.Context, comment *github.PullRequestComment, answered bool) (err error) {
	if answered {
		_, old := d.unmark(comment.GetBody(), comment.User)
		old = withoutSuggestion(old)
		body := fmt.Sprintf("**No longer reported** as of %.7s.\n\n<details><summary>What it said</summary>\n\n%s\n\n</details>",
			d.head, escape.Clip(old, maxComment))
		edited := &github.PullRequestComment{Body: new(d.mark(clearedKey, body))}
		_, _, err = d.PullRequests.EditComment(ctx, d.Owner, d.Repo, comment.GetID(), edited)
	} else {
		_, err = d.PullRequests.DeleteComment(ctx, d.Owner, d.Repo, comment.GetID())
	}
	if api.Status(err) == http.StatusNotFound { // someone was quicker
		return nil
	}
	return err
}
