package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/cmd/stip-ci/internal/heap"
)

func newActionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "action",
		Short: "Scan and report as the GitHub Action",
		Long: `Scan what a GitHub event brought, comment on its pull request and upload to code scanning.

action.yml runs this. It reads the runner's GITHUB_* variables, and each input of the Action
as INPUT_NAME, such as INPUT_FAIL_ON. The token is INPUT_TOKEN, or else GITHUB_TOKEN.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			heap.FitToProject()
			removeConfig, err := action.TrustWorkspace()
			if err != nil {
				return err
			}
			defer removeConfig()
			outcome, err := action.Run(cmd.Context(), action.Options{Getenv: os.Getenv, Log: cmd.OutOrStdout(), Version: buildVersion()})
			if err == nil && outcome != action.Passed {
				return exitCode(outcome)
			}
			return err
		},
	}
}
