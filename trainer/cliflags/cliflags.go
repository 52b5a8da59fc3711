// Package cliflags defines the flags that the trainer's commands share with the studies in bench.
package cliflags

import (
	"cmp"
	"os"

	"github.com/spf13/pflag"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// EnvData names the variable that gives --data its default.
const EnvData = "STIP_CI_DATA"

// Torch adds the flags of a command that runs libtorch.
func Torch(flags *pflag.FlagSet) *torch.Options {
	options := &torch.Options{Device: torch.Auto}
	flags.Var(&options.Device, "device", "where to train")
	flags.StringVar(&options.Library, "libtorch", "",
		"libtorch's `folder` or conda prefix (default: $"+torch.EnvLibrary+", or a PyTorch or conda install)")
	flags.IntVar(&options.Threads, "threads", 0, "CPU threads (default: all cores)")
	flags.BoolVar(&options.Eager, "no-cuda-graphs", false, "launch each GPU kernel by itself: slower, for debugging")
	return options
}

// Sets says where the manifest and its sets are.
type Sets struct{ manifest, data string }

// Manifest adds --manifest.
func Manifest(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "manifest", "trainer/manifest.toml", "the `file` that lists the sets")
}

// Data adds --manifest and --data.
func Data(flags *pflag.FlagSet) *Sets {
	var sets Sets
	Manifest(flags, &sets.manifest)
	flags.StringVar(&sets.data, "data", "", "the `folder` in which the sets are unpacked (default: $"+EnvData+")")
	return &sets
}

// Folder is where the sets are unpacked.
func (s *Sets) Folder() string { return cmp.Or(s.data, os.Getenv(EnvData)) }

// Read reads the manifest.
func (s *Sets) Read() (*dataset.Manifest, error) { return dataset.ReadManifest(s.manifest, s.Folder()) }

// Rules adds --rule.
func Rules(flags *pflag.FlagSet, selection *dataset.Selection) {
	flags.StringSliceVar((*[]string)(selection), "rule", nil, "only these `rules` (default: all)")
}

// Weights is a flag that names a weights file.
type Weights struct{ Path string }

// From adds --from.
func From(flags *pflag.FlagSet) *Weights {
	var w Weights
	flags.StringVar(&w.Path, "from", "", "the weights `file` to start from (default: the shipped student)")
	return &w
}

// Student adds --weights.
func Student(flags *pflag.FlagSet) *Weights {
	var w Weights
	flags.StringVar(&w.Path, "weights", "", "the student's `file` (default: the shipped one)")
	return &w
}

// Load reads the file, or gives the shipped weights if none was named.
func (w *Weights) Load() (*weights.File, error) {
	if w.Path == "" {
		return weights.Shipped(), nil
	}
	return weights.Load(w.Path)
}
