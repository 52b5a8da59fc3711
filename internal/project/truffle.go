package project

import (
	"cmp"

	"github.com/stip-ci/stip-ci/internal/project/internal/jsconfig"
)

// truffleCompiler is what Truffle 5 compiles with when its configuration names no version.
const truffleCompiler = "0.5.16"

func (l *layout) readTruffle(text string) error {
	config := jsconfig.Read(text, "compilers", "contracts_directory", "test_directory")
	folder := func(key, otherwise string) string { return cmp.Or(config.Get(key).Text(), otherwise) }
	l.sources = append(l.sources, l.abs(folder("contracts_directory", "contracts")))
	l.mark(auxiliary, folder("test_directory", "test"), folder("migrations_directory", "migrations"))
	l.mark(dependency, folder("build_directory", "build"), "installed_contracts")
	l.libs = append(l.libs, l.abs("installed_contracts"))

	switch version := config.Get("compilers", "solc", "version"); {
	case version == nil:
		l.builds = append(l.builds, build{versions: truffleCompiler})
	case version.Text() == "pragma":
		l.builds = append(l.builds, build{versions: anyCompiler})
	default:
		l.builds = append(l.builds, build{versions: compilerRange(version.Text())})
	}
	return nil
}
