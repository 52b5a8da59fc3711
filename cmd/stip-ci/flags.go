package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/project"
)

// never is what --fail-on calls finding.Silent.
const never = "never"

type levelFlag struct {
	level *finding.Level
	names []string
}

func (f levelFlag) Type() string   { return "LEVEL" }
func (f levelFlag) String() string { return f.level.String() }

func (f levelFlag) Set(name string) (err error) {
	switch {
	case !slices.Contains(f.names, name):
		return fmt.Errorf("use one of %s", strings.Join(f.names, ", "))
	case name == never:
		*f.level = finding.Silent
	default:
		*f.level, err = finding.ParseLevel(name)
	}
	return err
}

func addLevelFlag(cmd *cobra.Command, level *finding.Level, name, usage string, moreNames ...string) {
	names := append([]string{"note", "warning", "error"}, moreNames...)
	cmd.Flags().Var(levelFlag{level, names}, name, usage)
	completeWith(cmd, name, names)
}

// nonEmpty is a string flag that refuses an empty value. An unset shell variable would otherwise pass for no flag at all.
type nonEmpty string

func (s *nonEmpty) Type() string   { return "string" }
func (s *nonEmpty) String() string { return string(*s) }

func (s *nonEmpty) Set(value string) error {
	if value == "" {
		return errors.New("it is empty")
	}
	*s = nonEmpty(value)
	return nil
}

// ruleList keeps an empty value, which pflag's own list drops, so that an unset shell variable is an unknown rule.
type ruleList []string

func (l *ruleList) Type() string   { return "strings" }
func (l *ruleList) String() string { return strings.Join(*l, ",") }

func (l *ruleList) Set(value string) error {
	for id := range strings.SplitSeq(value, ",") {
		*l = append(*l, strings.TrimSpace(id))
	}
	return nil
}

// outputFlag refuses a Solidity file, which is what a shell gives it for `--output src/*.sol`.
type outputFlag struct{ *nonEmpty }

func (f outputFlag) Set(path string) error {
	if project.IsSolidity(path) {
		return errors.New("a Solidity file is never overwritten")
	}
	return f.nonEmpty.Set(path)
}

func addOutputFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().VarP(outputFlag{(*nonEmpty)(path)}, "output", "o", "write to `FILE` (default: standard output)")
}

func addExcludeFlag(cmd *cobra.Command, patterns *[]string) {
	cmd.Flags().StringArrayVar(patterns, "exclude", nil, "also skip what `GLOB` matches; repeat it for more")
}

func addWeightsFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().Var((*nonEmpty)(path), "weights", "use the retrained student in `FILE`")
}

func completeWith(cmd *cobra.Command, flag string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
