package githubtest

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-github/v60/github"
	"github.com/owenrumney/go-sarif/v2/sarif"
)

// Upload is a SARIF file that code scanning accepted.
type Upload struct {
	Ref, Commit string
	Run         *sarif.Run
	polls       int
}

// Dismiss closes the open alerts in a file, as "false positive", "won't fix" or "used in tests".
func (h *Hub) Dismiss(path, reason string) {
	h.t.Helper()
	found := false
	for _, alert := range h.Alerts {
		if alert.GetState() == "open" && alert.MostRecentInstance.Location.GetPath() == path {
			alert.State, alert.DismissedReason, found = new("dismissed"), &reason, true
		}
	}
	if !found {
		h.t.Fatalf("%s has no open alert", path)
	}
}

// Alert opens an alert by hand, for a test that needs one whatever the model says.
func (h *Hub) Alert(rule, commit, path string, line int) *github.Alert {
	alert := &github.Alert{
		Number: new(len(h.Alerts) + 1), State: new("open"), Rule: &github.Rule{ID: &rule}, Tool: &github.Tool{Name: new("stip-ci")},
		MostRecentInstance: instance(commit, path, line),
	}
	h.Alerts = append(h.Alerts, alert)
	return alert
}

func instance(commit, path string, line int) *github.MostRecentInstance {
	location := &github.Location{Path: &path, StartLine: &line}
	return &github.MostRecentInstance{Ref: new("refs/heads/" + Trunk), CommitSHA: &commit, Location: location}
}

func unpack(encoded string) (*sarif.Run, error) {
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return nil, err
	}
	var report sarif.Report
	if err := json.NewDecoder(text).Decode(&report); err != nil {
		return nil, err
	}
	if report.Version != "2.1.0" || len(report.Runs) != 1 || report.Runs[0].Results == nil {
		return nil, fmt.Errorf("want version 2.1.0 and one run with results, not %+v", report)
	}
	return report.Runs[0], nil
}

func (h *Hub) upload(w http.ResponseWriter, r *http.Request) {
	var analysis github.SarifAnalysis
	if !h.decode(w, r, &analysis) {
		return
	}
	run, err := unpack(analysis.GetSarif())
	if err != nil {
		h.refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	upload := &Upload{Ref: analysis.GetRef(), Commit: analysis.GetCommitSHA(), Run: run}
	_, err = h.ask("merge-base", "--is-ancestor", "--end-of-options", upload.Commit, upload.Ref)
	if err != nil || !strings.HasPrefix(upload.Ref, "refs/") || strings.Contains(upload.Ref, "gh-readonly-queue") {
		h.refuse(w, http.StatusNotFound, "ref not found, or it does not hold the commit")
		return
	}
	h.Uploads = append(h.Uploads, upload)
	if upload.Ref == "refs/heads/"+Trunk && h.ProcessingError == "" {
		h.track(upload)
	}
	answer(w, http.StatusAccepted, github.SarifID{ID: new(strconv.Itoa(len(h.Uploads)))})
}

// track opens an alert for each result that has none, and closes as fixed those that the upload lacks.
func (h *Hub) track(upload *Upload) {
	category := ""
	if details := upload.Run.AutomationDetails; details != nil {
		category = *details.ID
	}
	seen := map[*github.Alert]bool{}
	for _, result := range upload.Run.Results {
		place := result.Locations[0].PhysicalLocation
		path, _ := url.PathUnescape(*place.ArtifactLocation.URI)
		identity := fmt.Sprint(category, *result.RuleID, path, result.PartialFingerprints["primaryLocationLineHash"])
		at := slices.IndexFunc(h.Alerts, func(a *github.Alert) bool { return a.GetURL() == identity })
		if at < 0 {
			at = len(h.Alerts)
			h.Alert(*result.RuleID, "", "", 0).URL = &identity
		}
		alert := h.Alerts[at]
		seen[alert] = true
		alert.MostRecentInstance = instance(upload.Commit, path, *place.Region.StartLine)
		alert.MostRecentInstance.Category = &category
		if alert.GetState() == "fixed" {
			alert.State = new("open")
		}
	}
	for _, alert := range h.Alerts {
		if !seen[alert] && alert.GetState() == "open" && alert.MostRecentInstance.GetCategory() == category {
			alert.State = new("fixed")
		}
	}
}

// getUpload answers "pending" once, so that a client has to ask again.
func (h *Hub) getUpload(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.Atoi(r.PathValue("id"))
	if id < 1 || id > len(h.Uploads) {
		h.refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	upload := h.Uploads[id-1]
	upload.polls++
	switch {
	case upload.polls == 1:
		answer(w, http.StatusOK, object{"processing_status": "pending"})
	case h.ProcessingError != "":
		answer(w, http.StatusOK, object{"processing_status": "failed", "errors": []string{h.ProcessingError}})
	default:
		answer(w, http.StatusOK, object{"processing_status": "complete"})
	}
}

func (h *Hub) listAlerts(w http.ResponseWriter, r *http.Request) {
	if len(h.Alerts)+len(h.Uploads) == 0 {
		h.refuse(w, http.StatusNotFound, "no analysis found")
		return
	}
	differs := func(parameter, value string) bool {
		return r.URL.Query().Has(parameter) && r.URL.Query().Get(parameter) != value
	}
	answerPage(h, w, r, slices.DeleteFunc(slices.Clone(h.Alerts), func(a *github.Alert) bool {
		return differs("state", a.GetState()) || differs("tool_name", a.Tool.GetName())
	}))
}
