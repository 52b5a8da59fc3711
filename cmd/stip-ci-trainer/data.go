package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

const envData = "STIP_CI_DATA"

// dataFlags say where the manifest and its sets are.
type dataFlags struct{ manifest, data string }

func addManifestFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "manifest", "trainer/manifest.toml", "the `file` that lists the sets")
}

func addDataFlags(cmd *cobra.Command) *dataFlags {
	var d dataFlags
	addManifestFlag(cmd, &d.manifest)
	cmd.Flags().StringVar(&d.data, "data", "", "the `folder` in which the sets are unpacked (default: $"+envData+")")
	return &d
}

func (d *dataFlags) read() (*dataset.Manifest, error) {
	if d.data == "" {
		d.data = os.Getenv(envData)
	}
	return dataset.ReadManifest(d.manifest, d.data)
}

func findSet(manifest *dataset.Manifest, name string) (*dataset.Set, error) {
	if set := manifest.Set(name); set != nil {
		return set, nil
	}
	var names []string
	for _, set := range manifest.Sets {
		names = append(names, set.Name)
	}
	return nil, fmt.Errorf("the manifest has no set %q, only %s", name, strings.Join(names, ", "))
}

func addRuleFlag(cmd *cobra.Command, selection *dataset.Selection) {
	cmd.Flags().StringSliceVar((*[]string)(selection), "rule", nil, "only these `rules` (default: all)")
}

func weightsOrShipped(path string) (*weights.File, error) {
	if path == "" {
		return weights.Shipped(), nil
	}
	return weights.Load(path)
}
