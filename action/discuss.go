package action

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/go-github/v60/github"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
)

// maxComment is below GitHub's 65,536 characters, counted in bytes.
const maxComment = 60_000

// discussion is our part in one pull request. Each of our comments starts with a hidden marker, by which a later run knows it.
type discussion struct {
	*api.Client
	report.Page
	number int
	head   string
	marker string // how the markers of this category start
	viewer func() string
}

// discuss brings the pull request's comments into line with the result.
func (j *job) discuss(ctx context.Context, result *scan.Result) {
	client := j.client
	// A rerun of an old job must not speak for newer code.
	pull, _, err := client.PullRequests.Get(ctx, client.Owner, client.Repo, j.pull)
	if latest := pull.GetHead().GetSHA(); err == nil && isCommitID(latest) && latest != j.head {
		j.say("The pull request has newer commits, so its comments are left to their run.")
		return
	}
	d := &discussion{Client: client, Page: j.page(result), number: j.pull, head: j.head, marker: "<!-- stip-ci " + digest(j.category) + " "}
	d.viewer = sync.OnceValue(func() string {
		user, _, _ := client.Users.Get(ctx, "") // refused for an app's token, which posts as a bot
		return user.GetLogin()
	})

	var commented []bool
	reviewErr := client.Insist(ctx, func() (err error) {
		commented, err = d.review(ctx)
		return err
	})
	if err := client.Insist(ctx, func() error { return d.summarise(ctx, commented) }); err != nil {
		j.couldNot = append(j.couldNot, "comment on the pull request ("+excuse(err, "pull-requests")+")")
	} else if reviewErr != nil {
		j.couldNot = append(j.couldNot, "update its comments on the diff ("+excuse(reviewErr, "pull-requests")+")")
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:8])
}

// mark puts our marker above a comment.
func (d *discussion) mark(key, body string) string { return d.marker + key + " -->\n" + body }

// unmark is the reverse of mark. Anyone can paste a marker, so it gives no key for another's comment.
func (d *discussion) unmark(comment string, author *github.User) (key, body string) {
	rest, marked := strings.CutPrefix(comment, d.marker)
	login := author.GetLogin()
	if !marked || login == "" || !strings.HasSuffix(login, "[bot]") && login != d.viewer() {
		return "", ""
	}
	key, body, _ = strings.Cut(rest, " -->")
	return key, strings.TrimLeft(body, "\r\n")
}

// summarise keeps the one summary comment current. It starts one only when there is something to review.
func (d *discussion) summarise(ctx context.Context, commented []bool) error {
	comments, err := api.All(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return d.Issues.ListComments(ctx, d.Owner, d.Repo, d.number, &github.IssueListCommentsOptions{ListOptions: page})
	})
	if err != nil {
		return err
	}
	const summaryKey = "summary"
	text := strings.TrimSpace(d.Summary(commented, maxComment))
	current := &github.IssueComment{Body: new(d.mark(summaryKey, text))}
	for _, comment := range comments {
		if key, body := d.unmark(comment.GetBody(), comment.User); key == summaryKey {
			if body != text {
				_, _, err = d.Issues.EditComment(ctx, d.Owner, d.Repo, comment.GetID(), current)
			}
			return err
		}
	}
	weakens := slices.ContainsFunc(d.Result.EntryPoints, func(exposed guardremoved.Exposure) bool { return !exposed.New })
	if len(d.Result.Findings) > 0 || len(d.Result.Changes) > 0 || weakens {
		_, _, err = d.Issues.CreateComment(ctx, d.Owner, d.Repo, d.number, current)
	}
	return err
}
