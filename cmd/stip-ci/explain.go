package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/detector"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/scan"
)

func newExplainCommand() *cobra.Command {
	var ids []string
	for _, rule := range detector.Rules() {
		ids = append(ids, rule.ID)
	}
	var weights string
	cmd := &cobra.Command{
		Use:       "explain [RULE]",
		Short:     "Say what a rule finds, why it matters and how to fix it",
		Long:      "Print a rule's page. With no RULE, list the rules, with those that your weights teach.",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: ids,
		RunE: func(cmd *cobra.Command, args []string) error {
			rules, err := scan.Rules(weights)
			if err != nil {
				return err
			}
			text, err := explain(rules, args)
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

func explain(rules []detector.Rule, args []string) (string, error) {
	var list strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&list, "%-22s%-9s%s\n", escape.Line(rule.ID), rule.Level, escape.Line(rule.Title))
	}
	if len(args) == 0 {
		return list.String(), nil
	}
	rule, ok := detector.FindRule(rules, args[0])
	if !ok {
		return "", fmt.Errorf("there is no rule %q. The rules are:\n%s", args[0], strings.TrimSpace(list.String()))
	}
	return rule.Page(), nil
}
