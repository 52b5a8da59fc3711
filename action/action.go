// Package action is the body of the GitHub Action: it scans what an event brought, and tells GitHub.
package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/action/api"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/report"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// Options connect the Action to its runner.
type Options struct {
	Getenv  func(string) string
	Log     io.Writer // the runner reads workflow commands from it
	Version string    // of the scanner
	Sleep   api.Sleeper
}

// Outcome is how a job ends. Its value is the exit code.
type Outcome int

// The outcomes.
const (
	Passed  Outcome = iota
	Failed          // by a finding at or above fail-on
	NotDone         // the scan is incomplete, or GitHub refused its SARIF as wrong
)

type job struct {
	Options
	inputs
	target
	checkout checkout
	client   *api.Client
	// couldNot lists what GitHub did not let us do. None of it changes the outcome.
	couldNot []string
}

// Run does the whole job. All that it has to say is in the log, unless it gives an error.
func Run(ctx context.Context, options Options) (Outcome, error) {
	j, err := newJob(options)
	if err != nil {
		return NotDone, err
	}
	result, err := j.scan(ctx)
	if ctx.Err() != nil {
		return NotDone, ctx.Err()
	}
	if err != nil {
		// Reported like any other gap, so that no earlier verdict is left standing.
		result = &scan.Result{Problems: []finding.Problem{{Level: finding.Error, Message: err.Error()}}}
	}
	shown := j.atHead(ctx, *result)
	if err := j.writeLog(shown); err != nil {
		return NotDone, err
	}
	document, err := j.writeOutputs(result)
	if err != nil {
		return NotDone, err
	}

	if j.pull != 0 && j.comment {
		j.discuss(ctx, shown)
	}
	outcome := Passed
	if result.Fails(j.failOn) {
		outcome = Failed
	}
	if err := j.uploadIfWhole(ctx, result, document); err != nil {
		j.annotate(finding.Error, err.Error())
		outcome = NotDone
	}
	if result.Incomplete() {
		outcome = NotDone
	}
	if len(j.couldNot) > 0 {
		j.annotate(finding.Warning, j.shortfall())
	}
	return outcome, errors.Join(j.writeJobSummary(shown), ctx.Err())
}

func newJob(options Options) (*job, error) {
	getenv := options.Getenv
	if getenv("GITHUB_REPOSITORY") == "" {
		return nil, errors.New("GITHUB_REPOSITORY is not set: this command is for GitHub Actions; elsewhere use 'stip-ci scan'")
	}
	in, err := readInputs(getenv)
	if err != nil {
		return nil, err
	}
	client, err := api.New(api.Config{
		URL: getenv("GITHUB_API_URL"), Repository: getenv("GITHUB_REPOSITORY"), Token: in.token, Sleep: options.Sleep,
	})
	server := strings.TrimRight(cmp.Or(getenv("GITHUB_SERVER_URL"), "https://github.com"), "/")
	return &job{Options: options, inputs: in, client: client, checkout: checkout{in.dir, server, in.token}}, err
}

func (j *job) scan(ctx context.Context) (*scan.Result, error) {
	if err := j.locate(ctx); err != nil {
		return nil, err
	}
	options := scan.Options{
		Dir: j.dir, Paths: j.paths, Baseline: j.baseline, Weights: j.weights,
		Level: min(j.level, finding.Warning), // an upload without warnings would close their alerts
		Diff:  j.base, ExactBase: true, Everything: !j.scansPart(), TrustBase: j.proposed, Fixes: scan.ReportFixes,
		WithoutDependencies: true, // a fork's job must install nothing
	}
	result, err := scan.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	j.excuseTrunk(ctx, result, options)
	if j.doubt != "" {
		result.Problems = append(result.Problems, finding.Problem{Level: finding.Error, Message: j.doubt})
	}
	all := len(result.Findings)
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Level < j.level })
	result.WarningsHidden += all - len(result.Findings)
	return result, nil
}

// scansPart reports whether only the files that a proposed change can reach are scanned. A branch is always scanned whole,
// since its alerts are the record of the project.
func (j *job) scansPart() bool { return j.changesOnly && j.proposed }

func (j *job) writeLog(result *scan.Result) error {
	err := report.WriteProblems(j.Log, result.Problems, false)
	if result.Root != "" { // there was a scan
		err = errors.Join(err, report.Write(j.Log, report.Text, result, report.Options{}))
	}
	return errors.Join(err, report.Write(j.Log, report.GitHub, result, report.Options{}))
}

// say and annotate drop errors, since writeLog has shown that the log can be written.
func (j *job) say(format string, args ...any) {
	_, _ = fmt.Fprintln(j.Log, escape.Line(fmt.Sprintf(format, args...)))
}

func (j *job) annotate(level finding.Level, text string) {
	_, _ = fmt.Fprintln(j.Log, report.Annotation{Level: level, Title: "stip-ci", Lines: []string{text}})
}

func (j *job) shortfall() string {
	return "stip-ci could not " + strings.Join(j.couldNot, ", nor ") + "."
}
