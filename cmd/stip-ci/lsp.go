package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/cmd/stip-ci/internal/heap"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/lsp"
	"github.com/stip-ci/stip-ci/internal/scan"
)

// exitNoShutdown is the status that the protocol asks for when the editor leaves without a shutdown request.
const exitNoShutdown exitCode = 1

func newLSPCommand() *cobra.Command {
	options := scan.Options{Level: finding.Warning}
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Show findings in an editor as you type",
		Long:  "Run a language server on standard input and output. Your editor starts it.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			// Each project is scanned from a folder of its own.
			for _, path := range []*string{&options.Baseline, &options.Weights} {
				if *path != "" {
					if *path, err = filepath.Abs(*path); err != nil {
						return err
					}
				}
			}
			heap.FitToProject()
			stream := struct {
				io.ReadCloser
				io.Writer
			}{os.Stdin, os.Stdout}
			err = lsp.Serve(cmd.Context(), stream, options, buildVersion())
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitNoShutdown
			}
			return err
		},
	}
	addLevelFlag(cmd, &options.Level, "level", "the least that is shown: note, warning or error")
	cmd.Flags().Var((*nonEmpty)(&options.Baseline), "baseline", "show only findings that `FILE` does not have")
	addWeightsFlag(cmd, &options.Weights)
	cmd.Flags().Bool("stdio", true, "changes nothing; some editors add it")
	return cmd
}
