package main

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/stip-ci/stip-ci/cmd/stip-ci/internal/heap"
	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/internal/segment"
)

type tokensFlags struct {
	weights, rule, function string
	outlines                bool
}

func newTokensCommand() *cobra.Command {
	var f tokensFlags
	cmd := &cobra.Command{
		Use:   "tokens FILE",
		Short: "Show what the model sees of a file, with its scores",
		Long: `Show what the model sees of a file: one sequence for each sink and entry point, with
the student's scores. Each row is a token: its line, its word, the code that it
stands for and its facts. An arrow marks the sink.`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return f.run(args[0]) },
	}
	cmd.Flags().BoolVar(&f.outlines, "outlines", false, "show each function whole, as taught rules see it")
	cmd.Flags().StringVar(&f.rule, "rule", "", "show only the sequences of `RULE`")
	cmd.Flags().StringVar(&f.function, "function", "", "show only the sequences that start or have their sink in a function of this `NAME`")
	cmd.MarkFlagsMutuallyExclusive("outlines", "rule")
	addWeightsFlag(cmd, &f.weights)
	return cmd
}

func (f *tokensFlags) run(file string) error {
	heap.Fit(1)
	inspection, err := scan.Inspect(file, f.weights, f.outlines)
	if err != nil {
		return err
	}
	if _, known := finding.FindRule(inspection.Classifier.Rules(), f.rule); f.rule != "" && !known {
		return fmt.Errorf("there is no rule %q; 'stip-ci explain' lists them", f.rule)
	}
	showProblems(inspection.Problems)

	var out bytes.Buffer
	for i := range inspection.Sequences {
		sequence := &inspection.Sequences[i]
		otherRule := f.rule != "" && f.rule != sequence.Rule
		otherFunction := f.function != "" && f.function != sequence.Entry.Name && f.function != sequence.Function.Name
		if otherRule || otherFunction {
			continue
		}
		writeHeading(&out, sequence, inspection.Classifier)
		writeTokens(&out, sequence)
		out.WriteByte('\n')
	}
	if out.Len() == 0 {
		out.WriteString("Nothing here is scored: no function has a sink.\n")
	}
	if err := writeOutput("", out.Bytes()); err != nil {
		return err
	}
	if slices.ContainsFunc(inspection.Problems, func(p finding.Problem) bool { return p.Level == finding.Error }) {
		return exitNotDone
	}
	return nil
}

func writeHeading(out *bytes.Buffer, sequence *segment.Sequence, classifier *classify.Classifier) {
	at := sequence.Site.Location()
	fmt.Fprintf(out, "%s:%d:%d: %s", escape.Line(at.Path), at.Line, at.Column, sequence.Entry)
	if sequence.Rule != "" {
		verdict := classifier.Judge(sequence)
		grade := verdict.Level.String()
		if verdict.Level == finding.Silent {
			grade = "silent"
		}
		fmt.Fprintf(out, ": %s: %s (scores: note %.3f, finding %.3f)", sequence.Rule, grade, verdict.Note, verdict.Finding)
	}
	out.WriteByte('\n')
}

func writeTokens(out *bytes.Buffer, sequence *segment.Sequence) {
	var table bytes.Buffer
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for i, token := range sequence.Tokens {
		marker := ""
		if i == sequence.Sink && sequence.Rule != "" {
			marker = "->"
		}
		var facts []string
		for fact := range token.Facts.All() {
			facts = append(facts, fact.String())
		}
		slices.Sort(facts)
		line, code := describePlace(token.Place, sequence.Site)
		_, _ = io.WriteString(columns, strings.Join([]string{marker, line, token.Word.String(), code, strings.Join(facts, " ")}, "\t")+"\n")
	}
	_ = columns.Flush() // a buffer takes everything
	for row := range strings.Lines(table.String()) {
		out.WriteString(strings.TrimRight(row, " \n") + "\n")
	}
}

// describePlace gives a line, with its file's name if that is not the site's, and the first few words there.
func describePlace(place, site segment.Place) (line, code string) {
	if place.Source == nil {
		return "", ""
	}
	line = fmt.Sprint(place.Source.Tree.Line(place.Start))
	if path := place.Source.Path; place.Source != site.Source {
		line = escape.Line(path[strings.LastIndexByte(path, '/')+1:]) + ":" + line
	}
	const width = 32
	text := place.Source.Tree.Source(place)
	code = strings.Join(strings.Fields(text[:min(len(text), 8*width)]), " ")
	if len([]rune(code)) > width {
		code = fmt.Sprintf("%.*s...", width-3, code)
	}
	return line, escape.Line(code)
}
