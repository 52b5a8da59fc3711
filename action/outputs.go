package action

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/sarif"
)

// Together these stay below 1 MiB, past which GitHub drops the whole of a job's summary.
const (
	maxJobSummary = 1_000_000
	maxWarnings   = 10_000
	maxShortfall  = 2000
)

// writeOutputs sets the step's outputs, and gives the SARIF. A scan of a part has none, so that no later step can upload it.
func (j *job) writeOutputs(result *scan.Result) (document []byte, err error) {
	var path string
	if !j.scansPart() {
		if document, path, err = j.saveSARIF(result); err != nil {
			return nil, err
		}
	}
	outputs := fmt.Sprintf("sarif-file=%s\ncomplete=%t\nfindings=%d\n", path, whole(result) && !j.scansPart(), len(result.Findings))
	for level := finding.Error; level > finding.Silent; level-- {
		outputs += fmt.Sprintf("%ss=%d\n", level, report.AtLevel(result.Findings, level))
	}
	return document, j.appendTo("GITHUB_OUTPUT", outputs)
}

// saveSARIF writes every finding, old ones too, to a new file.
func (j *job) saveSARIF(result *scan.Result) (document []byte, path string, err error) {
	var out bytes.Buffer
	log := sarif.Log{
		Version: j.Version, Category: j.category, IDPerLevel: true, Rules: result.Rules, Findings: result.All, Problems: result.Problems,
	}
	if err := log.Write(&out); err != nil {
		return nil, "", err
	}
	// Outside the workspace, where a pull request could have left a link.
	dir, err := os.MkdirTemp(j.Getenv("RUNNER_TEMP"), "stip-ci-")
	if err != nil {
		return nil, "", err
	}
	path = filepath.Join(dir, "stip-ci.sarif")
	// After a container job, the runner's own user must read it.
	return out.Bytes(), path, errors.Join(os.Chmod(dir, 0o755), atomicfile.Write(path, out.Bytes()))
}

func (j *job) page(result *scan.Result) report.Page {
	blobs := fmt.Sprintf("%s/%s/%s/blob/%s/", j.checkout.serverURL, j.client.Owner, j.client.Repo, cmp.Or(j.head, j.commit))
	return report.Page{Result: result, Category: j.category, Blobs: blobs}
}

func (j *job) writeJobSummary(result *scan.Result) error {
	page := j.page(result)
	text := page.Summary(nil, maxJobSummary) + page.Warnings(maxWarnings)
	if len(j.couldNot) > 0 {
		text += "\n" + escape.Prose(escape.Clip(j.shortfall(), maxShortfall)) + "\n"
	}
	return j.appendTo("GITHUB_STEP_SUMMARY", text)
}

// appendTo adds to one of the runner's files, if the runner has it.
func (j *job) appendTo(variable, text string) error {
	path := j.Getenv(variable)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
