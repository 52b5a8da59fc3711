package project_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/project"
)

// What these tests expect is what forge 1.7.1 does.

func selected(t *testing.T, folder fixture.Folder) string {
	t.Helper()
	w := open(t, project.Options{Dir: folder.Path})
	files := w.Select(project.Scope{}).Files
	if w.Problems() != nil {
		t.Error(w.Problems())
	}
	return strings.Join(files, " ")
}

func TestFoundrySkip(t *testing.T) {
	const all = "src/A.sol src/a/mocks/N.sol src/mocks/M.sol src/sub/MockX.sol"
	for pattern, skipped := range map[string]string{
		"src/a/**": "src/a/mocks/N.sol", "src/a/*": "src/a/mocks/N.sol", "./src/a/*.sol": "src/a/mocks/N.sol",
		"*/mocks/*": "src/a/mocks/N.sol src/mocks/M.sol", "**/mocks/**": "src/a/mocks/N.sol src/mocks/M.sol",
		"Mock": "src/sub/MockX.sol", "*Mock*": "src/sub/MockX.sol", "src/{mocks,sub}/*": "src/mocks/M.sol src/sub/MockX.sol",
		"src/**/A.sol": "src/A.sol", "src/[!B].sol": "src/A.sol",
		"src/mocks": "", "src/mocks/": "", "mocks": "", "mocks/**": "", "Mock*": "",
	} {
		want := slices.DeleteFunc(strings.Fields(all), func(name string) bool { return strings.Contains(skipped, name) })
		folder := tree(t, fixture.Files{"foundry.toml": "[profile.default]\nskip = ['" + pattern + "']"}, all)
		if got := selected(t, folder); got != strings.Join(want, " ") {
			t.Errorf("%s leaves %s, want %v", pattern, got, want)
		}
	}
}

func TestFoundryExtendsAndProfiles(t *testing.T) {
	const base = "[profile.default]\nlibs = ['deps']\ntest = 'spec'\nremappings = ['x/=deps/']\n[profile.ci]\nscript = 'ops'"
	const own = "\nlibs = ['lib']\nremappings = ['x/=lib/']"
	for _, c := range []struct{ config, profile, want, imported string }{
		{"[profile.default]\nextends = 'conf/base.toml'" + own, "", "ops/X.sol test/X.sol", "deps/X.sol"},
		{
			"[profile.default]\nextends = { path = 'conf/base.toml', strategy = 'replace-arrays' }" + own,
			"", "deps/X.sol ops/X.sol test/X.sol", "lib/X.sol",
		},
		{"[profile.default]\ntest = 'test'\n[profile.ci]\nextends = 'conf/base.toml'", "ci", "lib/X.sol spec/X.sol", "deps/X.sol"},
		{"[profile.default]\nremappings = ['x/=lib/']\n[profile.ci]\nlibs = ['deps', 'ops']", "ci", "lib/X.sol spec/X.sol", "lib/X.sol"},
		{"[profile.default]\nremappings = ['x/=lib/']\n[profile.ci]\nremappings = []", "ci", "deps/X.sol ops/X.sol spec/X.sol", ""},
		{"[profile.default]\nlibs = ['deps', 'ops']", "absent", "lib/X.sol spec/X.sol", ""},
	} {
		t.Setenv("FOUNDRY_PROFILE", c.profile)
		folder := tree(t, fixture.Files{"foundry.toml": c.config, "conf/base.toml": base},
			"deps/X.sol lib/X.sol ops/X.sol spec/X.sol test/X.sol")
		imported, _ := open(t, project.Options{Dir: folder.Path}).Resolve("test/X.sol", "x/X.sol")
		if got := selected(t, folder); got != c.want || imported != c.imported {
			t.Errorf("%q under %q selects %s and imports %q", c.config, c.profile, got, imported)
		}
	}
}

func TestFoundrysEnvironmentWins(t *testing.T) {
	t.Setenv("FOUNDRY_TEST", "spec")
	t.Setenv("FOUNDRY_REMAPPINGS", "x/=lib/new/")
	t.Setenv("FOUNDRY_SOLC_VERSION", "0.6.1")
	config := fixture.Files{"foundry.toml": "[profile.default]\nsolc = '0.8.1'", "remappings.txt": "x/=lib/old/"}
	folder := tree(t, config, "spec/S.sol test/T.sol lib/old/X.sol lib/new/X.sol")
	imported, _ := open(t, project.Options{Dir: folder.Path}).Resolve("test/T.sol", "x/X.sol")
	if got := selected(t, folder); got != "test/T.sol" || imported != "lib/new/X.sol" || compilers(t, config) != "0.6.1" {
		t.Errorf("selected %s and imported %s", got, imported)
	}
}

func TestWhatForgeRefusesIsNamed(t *testing.T) {
	for setting, want := range map[string]string{
		"extends = 'absent.toml'":  "it extends absent.toml, which cannot be read: no such file",
		"extends = 'broken.toml'":  "it extends broken.toml: line 2",
		"extends = 'foundry.toml'": "extends another file in turn",
		"extends = '.env'":         "neither a regular file nor a link to another configuration file",
		"skip = ['src/[']":         `"src/[" is not a valid pattern`,
	} {
		folder := tree(t, fixture.Files{"foundry.toml": "[profile.default]\n" + setting, "broken.toml": "\n= 1", ".env": ""}, "src/A.sol")
		if _, err := project.Load(project.Options{Dir: folder.Path}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}

func TestAnExtendedFileCountsAsConfiguration(t *testing.T) {
	folder := tree(t, fixture.Files{"foundry.toml": "[profile.default]\nextends = 'base.toml'"}, "base.toml src/A.sol")
	w := open(t, project.Options{Dir: folder.Path})
	w.Select(project.Scope{})
	if !slices.Contains(w.Configs(), "base.toml") || !project.IsConfig("base.toml") {
		t.Errorf("a diff would miss a change to it: %v", w.Configs())
	}
}
