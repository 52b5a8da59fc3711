package project

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// maxLibs bounds the work for one import.
const maxLibs = 100

// foundryProfile holds the keys of foundry.toml that bear on a scan.
type foundryProfile struct {
	Src         string   `toml:"src"`
	Test        string   `toml:"test"`
	Script      string   `toml:"script"`
	Out         string   `toml:"out"`
	Cache       string   `toml:"cache_path"`
	Broadcast   string   `toml:"broadcast"`
	Libs        []string `toml:"libs"`
	Remappings  []string `toml:"remappings"`
	Solc        string   `toml:"solc"`
	SolcVersion string   `toml:"solc_version"`
}

func (l *layout) readFoundry(text string) error {
	var config struct {
		Profile struct {
			Default *foundryProfile `toml:"default"`
		} `toml:"profile"`
		Default *foundryProfile `toml:"default"` // how profiles were written at first
		// Dependencies are Soldeer's, which installs them in a folder of that name.
		Dependencies *struct{} `toml:"dependencies"`
	}
	err := toml.Unmarshal([]byte(text), &config)
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := decodeErr.Position()
		err = lineError{line, column, err}
	}
	profile := cmp.Or(config.Profile.Default, config.Default, &foundryProfile{})

	source := "src"
	if !l.root.find("src").isFolder() && l.root.find("contracts").isFolder() {
		source = "contracts"
	}
	if profile.Libs == nil {
		profile.Libs = []string{"lib"}
	}
	if len(profile.Libs) > maxLibs {
		profile.Libs, err = profile.Libs[:maxLibs], fmt.Errorf("it is over the limit of %d libs", maxLibs)
	}
	if config.Dependencies != nil {
		profile.Libs = append(profile.Libs, "dependencies")
	}
	l.foundry = true
	l.sources = append(l.sources, l.abs(cmp.Or(profile.Src, source)))
	l.mark(auxiliary, cmp.Or(profile.Test, "test"), cmp.Or(profile.Script, "script"))
	l.mark(dependency, cmp.Or(profile.Out, "out"), cmp.Or(profile.Cache, "cache"), cmp.Or(profile.Broadcast, "broadcast"))
	l.mark(dependency, profile.Libs...)
	for _, lib := range profile.Libs {
		l.libs = append(l.libs, l.abs(lib))
	}
	for _, line := range profile.Remappings {
		err = cmp.Or(err, l.addRemapping(line))
	}
	l.compiler = release(cmp.Or(profile.Solc, profile.SolcVersion))
	return err
}

// release gives the "0.7.6" of "v0.7.6+commit.7338295f" or "^0.7.6", and nothing for a path or a range.
func release(version string) string {
	version, _, _ = strings.Cut(strings.TrimLeft(version, "v^~="), "+")
	if !strings.HasPrefix(version, "0.") || strings.Trim(version, "0123456789.") != "" {
		return ""
	}
	return version
}
