package action

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/sarif"
)

// inputs are those of action.yml, which passes each as INPUT_NAME.
type inputs struct {
	dir               string // absolute
	paths             []string
	baseline, weights string
	level             finding.Level
	failOn            finding.Level // Silent for never
	upload, comment   bool
	changesOnly       bool
	category          string
	token             string
}

func readInputs(getenv func(string) string) (in inputs, err error) {
	get := func(name string) string {
		return strings.TrimSpace(getenv("INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))))
	}
	// choose gives the index of an input's value.
	choose := func(name, fallback string, values ...string) int {
		for i, value := range values {
			if strings.EqualFold(value, cmp.Or(get(name), fallback)) {
				return i
			}
		}
		err = fmt.Errorf("the input %s is %q: use one of %s", name, get(name), strings.Join(values, ", "))
		return 0
	}
	in = inputs{
		dir:         filepath.Clean(get("working-directory")),
		baseline:    get("baseline"),
		weights:     get("weights"),
		level:       finding.Note + finding.Level(choose("level", "warning", "note", "warning", "error")),
		failOn:      finding.Level(choose("fail-on", "warning", "never", "note", "warning", "error")),
		upload:      choose("upload", "true", "false", "true") == 1,
		comment:     choose("comment", "true", "false", "true") == 1,
		changesOnly: choose("changes-only", "false", "false", "true") == 1,
		token:       cmp.Or(get("token"), strings.TrimSpace(getenv("GITHUB_TOKEN"))),
	}
	// What fails the job must be shown.
	if in.failOn != finding.Silent {
		in.level = min(in.level, in.failOn)
	}
	for line := range strings.Lines(get("paths")) {
		line = strings.TrimSpace(line)
		if line != "" {
			in.paths = append(in.paths, line)
		}
	}
	// Scans of different folders must not close each other's alerts or clear each other's comments.
	scope := path.Join(filepath.ToSlash(in.dir), strings.Join(in.paths, ","))
	in.category = cmp.Or(strings.Trim(get("category"), "/"), strings.TrimSuffix(sarif.ToolName+"/"+scope, "/."))
	if !filepath.IsAbs(in.dir) {
		in.dir = filepath.Join(getenv("GITHUB_WORKSPACE"), in.dir)
	}
	return in, err
}
