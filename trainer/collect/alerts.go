package collect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v60/github"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/internal/gittree"
	"github.com/stip-ci/stip-ci/internal/suppress"
	"github.com/stip-ci/stip-ci/sarif"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// listAlerts gives our alerts on the default branch, oldest first. go-github's own call cannot ask for one tool's.
func listAlerts(ctx context.Context, client *api.Client) ([]*github.Alert, error) {
	alerts, err := api.All(func(page github.ListOptions) (alerts []*github.Alert, response *github.Response, err error) {
		address := fmt.Sprintf("repos/%s/%s/code-scanning/alerts?tool_name=%s&per_page=%d&page=%d",
			client.Owner, client.Repo, sarif.ToolName, page.PerPage, page.Page)
		request, err := client.NewRequest(http.MethodGet, address, nil)
		if err == nil {
			response, err = client.Do(ctx, request, &alerts)
		}
		return alerts, response, err
	})
	slices.SortFunc(alerts, func(a, b *github.Alert) int { return a.GetNumber() - b.GetNumber() })
	return slices.DeleteFunc(alerts, func(alert *github.Alert) bool { return alert.GetTool().GetName() != sarif.ToolName }), err
}

func (c *collector) readAlerts(ctx context.Context, client *api.Client) error {
	if c.head == "" {
		return errors.New("alerts can be tied to their code only in a git checkout")
	}
	alerts, err := listAlerts(ctx, client)
	if api.Status(err) == http.StatusNotFound && strings.Contains(api.Reason(err), "no analysis found") {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot read the alerts (%s): the token needs security-events: read; with --alerts=false only comments are read",
			api.Reason(err))
	}
	for _, alert := range alerts {
		err := c.readAlert(ctx, alert)
		if errors.Is(err, errNoCommit) && gittree.Shallow(ctx, c.workspace.Root) {
			return fmt.Errorf("alert %d: %w, which is shallow; run 'git fetch --unshallow', or check out with fetch-depth: 0",
				alert.GetNumber(), err)
		} else if err != nil {
			c.note("alert %d in %s is left out: %v", alert.GetNumber(), alert.MostRecentInstance.GetLocation().GetPath(), err)
		}
	}
	return nil
}

// readAlert adds an alert's row, or says why it gives none.
func (c *collector) readAlert(ctx context.Context, alert *github.Alert) error {
	dismissed := fmt.Sprintf("alert %d was dismissed as a false positive", alert.GetNumber())
	fixed := fmt.Sprintf("alert %d was fixed", alert.GetNumber())
	instance := alert.MostRecentInstance
	path := instance.GetLocation().GetPath()
	relative, inside := c.inFolder(path)
	isFalse := alert.GetState() != "open" && alert.GetDismissedReason() == "false positive"
	c.withdrawn[dismissed] = !isFalse && alert.GetState() != "fixed"
	switch {
	case alert.GetState() == "open" || !inside:
		return nil
	case !isFalse && alert.GetState() != "fixed":
		return fmt.Errorf("it was dismissed as %q, which is no false positive", alert.GetDismissedReason())
	}

	file, err := c.fileAt(ctx, instance.GetCommitSHA(), path)
	if err != nil {
		return err
	}
	row, ok := dataset.RowAt(file, instance.GetLocation().GetStartLine())
	if !ok {
		return errors.New("its line is in no function")
	}
	row.Path, row.Rule, row.Commit = relative, sarif.RuleOf(alert.GetRule().GetID()), instance.GetCommitSHA()
	if isFalse {
		row.Label, row.Why, row.Sink = dataset.Clean, dismissed, c.hasOtherFindings(path, row)
		c.Dismissed++
	} else {
		if err := c.checkFixed(path, row); err != nil {
			return err
		}
		row.Label, row.Why = dataset.Flawed, fixed
		c.Fixed++
	}
	c.Rows = append(c.Rows, row)
	return nil
}

// hasOtherFindings reports whether the row's function is also reported on another line, which the dismissal says nothing about.
func (c *collector) hasOtherFindings(path string, row dataset.Row) bool {
	source, err := c.loader.Load(path)
	if err != nil {
		return false
	}
	now, err := row.Locate(source.Tree)
	return err == nil && now.Line != 0 && slices.ContainsFunc(c.findingsIn(path, now), func(line int) bool { return line != now.Line })
}

// checkFixed tells a fix from the other ways in which an alert closes. GitHub calls them all fixed.
func (c *collector) checkFixed(path string, row dataset.Row) error {
	source, err := c.loader.Load(path)
	if err != nil {
		return errors.New("its file was deleted or moved, which is no fix")
	}
	if holds(source.Tree, row) {
		return errors.New("its function has not changed")
	}
	comments, _ := suppress.Find(source, c.scanned.Rules)
	found := false
	for contract, function := range dataset.Functions(source.Tree) {
		if contract != row.Contract || function.Name != row.Function {
			continue
		}
		found = true
		now := dataset.Row{Rule: row.Rule, Start: source.Tree.Line(function.Start), End: source.Tree.Line(function.End)}
		if len(c.findingsIn(path, now)) > 0 {
			return errors.New("its function is still reported")
		}
		if slices.ContainsFunc(comments, func(comment suppress.Comment) bool {
			return slices.Contains(comment.Rules, row.Rule) && comment.First <= now.End && comment.Last >= now.Start
		}) {
			return errors.New("it was suppressed, which is no fix")
		}
	}
	if !found {
		return errors.New("its function was deleted or renamed, which is no fix")
	}
	return nil
}
