package scan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/diff"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/settings"
	"github.com/stip-ci/stip-ci/rules"
	"github.com/stip-ci/stip-ci/rules/guardremoved"
	"github.com/stip-ci/stip-ci/weights"
)

// config is the settings, baseline and weights in force.
type config struct {
	workspace *project.Workspace
	trusted   *diff.Base // set when the repository's own files come from the base commit

	settings   *settings.Settings
	folder     string // of the settings file
	classifier *classify.Classifier
	rules      []finding.Rule // each at the level in force, which is Silent for one that is off
	guardLevel finding.Level  // that of the rule which compares guards
	baseline   *baseline.File // nil without one

	excluded    settings.Patterns // by the options
	excludeFrom string            // the folder that those start at

	baselinePath, weightsPath string // absolute, or empty
	problems                  []finding.Problem
}

func loadConfig(w *project.Workspace, options Options, trusted *diff.Base) (*config, error) {
	c := &config{workspace: w, trusted: trusted, settings: &settings.Settings{}}
	err := c.loadSettings(options)
	if err != nil {
		return nil, err
	}
	if c.weightsPath, err = c.locate(options.Dir, options.Weights, c.settings.Weights); err != nil {
		return nil, err
	}
	if err := c.loadClassifier(options.Rules); err != nil {
		return nil, err
	}
	if options.Diff == "" && c.guardLevel != finding.Silent && slices.Equal(options.Rules, []string{guardremoved.Rule.ID}) {
		return nil, fmt.Errorf("--rule: %s compares two versions, so it needs --diff", guardremoved.Rule.ID)
	}
	if err := c.loadExclusions(options); err != nil {
		return nil, err
	}
	if options.NoBaseline {
		return c, nil
	}
	if c.baselinePath, err = c.locate(options.Dir, options.Baseline, c.settings.Baseline); err != nil || c.baselinePath == "" {
		return c, err
	}
	return c, c.load("baseline", c.baselinePath, baseline.MaxSize, project.ReadText, func(text string) (err error) {
		c.baseline, err = baseline.Decode(text)
		return err
	})
}

// Configured gives the absolute paths of the files that a scan of a folder selects, and what its settings change about each rule.
// It opens neither the baseline nor the weights, so it serves a caller that is about to make those.
func Configured(folder string) (files []string, overrides map[string]finding.Override, err error) {
	w, err := project.Open(project.Options{Dir: folder})
	if err != nil {
		return nil, nil, err
	}
	c := &config{workspace: w, settings: &settings.Settings{}}
	if err := c.loadSettings(Options{}); err != nil {
		return nil, nil, err
	}
	for _, path := range w.Select(c.scope()).Files {
		files = append(files, w.Abs(path))
	}
	return files, c.settings.Rules, nil
}

// settingsFiles lists where the settings may be, nearest first. A hook's files come in any grouping, so its search
// starts in the working folder.
func settingsFiles(w *project.Workspace, options Options) (paths []string) {
	folder := w.Start
	if options.PreCommit {
		folder = realPath(options.Dir)
	}
	for {
		paths = append(paths, filepath.Join(folder, settings.FileName))
		if parent := filepath.Dir(folder); parent != folder && (folder != w.Root || !w.InGit) {
			folder = parent
		} else {
			return paths
		}
	}
}

func (c *config) loadSettings(options Options) error {
	for _, path := range settingsFiles(c.workspace, options) {
		mode, err := c.filesFor(path).Type(path)
		if err != nil {
			continue
		}
		c.folder = filepath.Dir(path)
		if mode&fs.ModeSymlink != 0 {
			if err := c.confine(path); err != nil {
				return err
			}
		}
		return c.load("settings", path, project.MaxConfigSize, project.ReadText, func(text string) error {
			parsed, err := settings.Parse(text)
			if err == nil {
				c.settings = parsed
			}
			return err
		})
	}
	return nil
}

func (c *config) loadClassifier(only []string) (err error) {
	file := weights.Shipped()
	if c.weightsPath != "" {
		err := c.load("weights", c.weightsPath, weights.MaxSize, project.FS.ReadFile, func(data string) error {
			parsed, err := weights.Parse(unsafe.Slice(unsafe.StringData(data), len(data))) // which only reads it
			if err == nil {
				file = parsed
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	known := rules.Descriptions()
	for i := range file.Taught {
		known = append(known, finding.Rule{ID: file.Taught[i].Rule.ID})
	}
	if err := c.settings.CheckRules(known); err != nil {
		if err := c.fault("settings", filepath.Join(c.folder, settings.FileName), err); err != nil {
			return err
		}
		c.settings.Rules = nil
	}
	overrides, err := c.overrides(only, known)
	if err != nil {
		return err
	}
	// The classifier knows only the rules that the student decides. A taught one takes the place of a built-in one with its id.
	comparing := guardremoved.Rule
	isTaught := slices.ContainsFunc(file.Taught, func(t weights.Taught) bool { return t.Rule.ID == comparing.ID })
	if override := overrides[comparing.ID]; !isTaught {
		delete(overrides, comparing.ID)
		comparing.Level = *cmp.Or(override.Level, &comparing.Level)
		c.guardLevel = comparing.Level
	}
	if c.classifier, err = classify.New(file, overrides); err != nil {
		return err
	}
	c.rules = c.classifier.Rules()
	if !isTaught {
		c.rules = append(c.rules, comparing)
	}
	return nil
}

// overrides gives those of the settings. If only names some rules, it turns off the others.
func (c *config) overrides(only []string, known []finding.Rule) (map[string]finding.Override, error) {
	overrides := map[string]finding.Override{}
	maps.Copy(overrides, c.settings.Rules)
	if len(only) == 0 {
		return overrides, nil
	}
	if err := settings.CheckRuleIDs(only, known); err != nil {
		return nil, fmt.Errorf("--rule: %w", err)
	}
	for _, rule := range known {
		switch level := overrides[rule.ID].Level; {
		case !slices.Contains(only, rule.ID):
			overrides[rule.ID] = finding.Override{Level: new(finding.Silent)}
		case level != nil && *level == finding.Silent:
			return nil, fmt.Errorf("--rule: %s is turned off in %s", rule.ID, c.workspace.Rel(filepath.Join(c.folder, settings.FileName)))
		}
	}
	return overrides, nil
}

// loadExclusions starts the options' patterns at the working folder, or at the scanned folder if that lies elsewhere.
func (c *config) loadExclusions(options Options) (err error) {
	c.excludeFrom = realPath(options.Dir)
	if !project.Within(c.excludeFrom, c.workspace.Start) {
		c.excludeFrom = c.workspace.Start
	}
	written := slices.Clone(options.Exclude)
	for i, pattern := range written {
		if strings.HasPrefix(pattern, "..") {
			pattern = filepath.Join(realPath(options.Dir), pattern)
		}
		if filepath.IsAbs(pattern) && project.Within(c.excludeFrom, filepath.Clean(pattern)) {
			written[i] = "/" + strings.TrimPrefix(filepath.Clean(pattern), c.excludeFrom)
		}
	}
	if c.excluded, err = settings.ParsePatterns(written); err != nil {
		return fmt.Errorf("--exclude: %w", err)
	}
	return nil
}

// locate gives the file that an option names, or else the one that the settings do.
func (c *config) locate(dir, option, setting string) (string, error) {
	switch {
	case option != "":
		if !filepath.IsAbs(option) {
			option = filepath.Join(realPath(dir), option)
		}
		return filepath.Join(realPath(filepath.Dir(option)), filepath.Base(option)), nil
	case setting != "":
		path := filepath.Join(c.folder, setting)
		return path, c.confine(path)
	}
	return "", nil
}

// confine keeps a repository from having other files of the machine read, and quoted in an error.
func (c *config) confine(path string) error {
	w, target := c.workspace, realPath(path)
	escapes := !project.Within(w.Root, target) || strings.Contains("/"+strings.ToLower(w.Rel(target)), "/.git/")
	if escapes && w.InGit && project.Within(w.Root, c.folder) {
		return fmt.Errorf("%s leads out of the repository's files, which settings may not do", w.Rel(path))
	}
	return nil
}

// realPath makes a path absolute, and follows its links if it exists.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (c *config) fromBase(path string) bool {
	return c.trusted != nil && project.Within(c.workspace.Root, path)
}

func (c *config) filesFor(path string) project.FS {
	if c.fromBase(path) {
		return c.trusted.Only(path)
	}
	return project.Disk{}
}

// reader gives a file of at most limit bytes, as text or as it is.
type reader func(files project.FS, path string, limit int64) (string, error)

func (c *config) load(kind, path string, limit int64, read reader, parse func(string) error) error {
	content, err := read(c.filesFor(path), path, limit)
	if err == nil {
		err = parse(content)
	}
	if err != nil {
		return c.fault(kind, path, project.Cause(err))
	}
	return nil
}

// fault goes on without a file that is broken or absent in the base commit. Otherwise no change could ever mend it.
func (c *config) fault(kind, path string, err error) error {
	name := c.workspace.Rel(path)
	if !c.fromBase(path) {
		return fmt.Errorf("%s %s: %w", kind, name, err)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("it is not there")
	}
	message := fmt.Sprintf("was not used, since the %s must come from the base commit: %v", kind, err)
	c.problems = append(c.problems, fileProblem(finding.Warning, name, message))
	return nil
}

// scope gives the settings' paths, and all exclusions.
func (c *config) scope() (scope project.Scope) {
	for _, path := range c.settings.Paths {
		scope.Folders = append(scope.Folders, filepath.Join(c.folder, path))
	}
	if len(c.settings.Exclude)+len(c.excluded) > 0 {
		scope.Exclude = func(path string) bool {
			return c.settings.Exclude.Match(c.folder, path) || c.excluded.Match(c.excludeFrom, path)
		}
	}
	return scope
}
