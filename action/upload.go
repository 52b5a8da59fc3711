package action

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/sarif"
)

// maxPolls doubling waits, from one second, come to about two minutes.
const maxPolls = 7

// whole reports whether result.All holds every finding. Code scanning closes the alerts that an upload lacks.
func whole(result *scan.Result) bool { return !result.Incomplete() && result.Excused == 0 }

// uploadIfWhole gives an error only if GitHub found fault with the SARIF itself.
func (j *job) uploadIfWhole(ctx context.Context, result *scan.Result, document []byte) error {
	const task = "upload to code scanning"
	switch {
	case !j.upload:
		return nil
	case j.scansPart():
		j.say("Nothing is uploaded to code scanning: changes-only is set, and an upload must hold every finding.")
		return nil
	case !whole(result):
		j.couldNot = append(j.couldNot, task+" (not every file was scanned, and the alerts of the others would close)")
		return nil
	case j.ref == "":
		j.say("Nothing is uploaded to code scanning: %s.", j.noUpload)
		return nil
	}
	id, err := j.send(ctx, document)
	if status := api.Status(err); status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge {
		return errors.New("code scanning refused the SARIF: " + api.Reason(err))
	} else if err != nil {
		j.couldNot = append(j.couldNot, task+" ("+excuse(err, "security-events")+")")
		return nil
	}

	state, err := j.await(ctx, id)
	switch {
	case err != nil:
		j.couldNot = append(j.couldNot, "learn whether code scanning accepted the upload ("+api.Reason(err)+")")
	case state.Status == "failed" && state.blamesRepository():
		j.couldNot = append(j.couldNot, task+" ("+state.Errors[0]+")")
	case state.Status == "failed":
		return errors.New("code scanning failed to process the SARIF: " + strings.Join(state.Errors, "; "))
	default:
		j.say("Code scanning has accepted the results for %s.", j.ref)
	}
	return nil
}

// excuse says why GitHub refused a write, and what would let it through.
func excuse(err error, permission string) string {
	reason := api.Reason(err)
	if api.Status(err) == http.StatusNotFound || strings.Contains(reason, "not accessible") {
		reason += "; it needs " + permission + ": write, which a fork's token never has"
	}
	return reason
}

func (j *job) send(ctx context.Context, document []byte) (id string, err error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(document); err != nil {
		return "", err
	}
	if err := packer.Close(); err != nil {
		return "", err
	}
	analysis := &github.SarifAnalysis{
		CommitSHA: &j.commit, Ref: &j.ref, ToolName: new(sarif.ToolName), Sarif: new(base64.StdEncoding.EncodeToString(packed.Bytes())),
	}
	// A second upload for one commit and category replaces the first.
	err = j.client.Insist(ctx, func() error {
		receipt, _, err := j.client.CodeScanning.UploadSarif(ctx, j.client.Owner, j.client.Repo, analysis)
		id = receipt.GetID()
		return err
	})
	if err == nil && id == "" {
		err = errors.New("GitHub gave no receipt")
	}
	return id, err
}

// uploadState stands in for go-github's type, which lacks the errors.
type uploadState struct {
	Status string   `json:"processing_status"`
	Errors []string `json:"errors"`
}

// blamesRepository knows the refusals that no SARIF could avoid. GitHub's own uploader calls them errors of configuration.
func (s uploadState) blamesRepository() bool {
	return len(s.Errors) == 1 &&
		(strings.Contains(s.Errors[0], "too many logical alerts") || strings.Contains(s.Errors[0], "the default setup is enabled"))
}

func (j *job) await(ctx context.Context, id string) (state uploadState, err error) {
	address := fmt.Sprintf("repos/%s/%s/code-scanning/sarifs/%s", j.client.Owner, j.client.Repo, url.PathEscape(id))
	request, err := j.client.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return state, err
	}
	for poll := range maxPolls {
		if err := j.client.Sleep(ctx, time.Second<<poll); err != nil {
			return state, err
		}
		// A fresh id may be unknown for a moment.
		if _, err := j.client.Do(ctx, request, &state); err != nil && (api.Status(err) != http.StatusNotFound || poll > 1) {
			return state, err
		}
		if state.Status == "complete" || state.Status == "failed" {
			return state, nil
		}
	}
	return state, errors.New("it is still pending")
}
