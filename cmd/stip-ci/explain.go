package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/rules"
)

func newExplainCommand() *cobra.Command {
	var weights string
	cmd := &cobra.Command{
		Use:       "explain [RULE]",
		Short:     "Say what a rule finds, why it matters and how to fix it",
		Long:      "Print a rule's page. With no RULE, list the rules, with those that your weights teach.",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: finding.RuleIDs(rules.Descriptions()),
		RunE: func(cmd *cobra.Command, args []string) error {
			inForce, err := scan.Rules(weights)
			if err != nil {
				return err
			}
			text, err := explain(inForce, args)
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return err
		},
	}
	addWeightsFlag(cmd, &weights)
	return cmd
}

func explain(inForce []finding.Rule, args []string) (string, error) {
	var list strings.Builder
	for _, rule := range inForce {
		fmt.Fprintf(&list, "%-22s%-9s%s\n", escape.Line(rule.ID), rule.Level, escape.Line(rule.Title))
	}
	if len(args) == 0 {
		return list.String(), nil
	}
	rule, ok := finding.FindRule(inForce, args[0])
	if !ok {
		return "", fmt.Errorf("there is no rule %q. The rules are:\n%s", args[0], strings.TrimSpace(list.String()))
	}
	return rule.Page(), nil
}
