package reproduce

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/evaluate"
)

// figures are accuracy, recall, precision and F1, in percent.
type figures [4]float64

const f1 = 3

// The paper's Table 2, before and after distillation.
var (
	paperPre = map[string]figures{
		"reentrancy": {85.41, 83.33, 84.43, 83.87}, "timestamp-dependence": {93.58, 91.98, 94.39, 93.17},
		"delegatecall": {90.24, 91.35, 90.34, 90.84}, "integer-overflow": {79.55, 79.29, 81.46, 80.36},
	}
	paperPost = map[string]figures{
		"reentrancy": {89.58, 89.58, 89.74, 89.65}, "timestamp-dependence": {95.12, 94.92, 96.15, 95.55},
		"delegatecall": {95.73, 92.07, 95.73, 93.86}, "integer-overflow": {85.55, 85.03, 86.11, 85.56},
	}
	papers = []struct {
		name    string
		figures map[string]figures
	}{{"paper, pre", paperPre}, {"paper, post", paperPost}}

	// paperAblations are the F1 scores of its Table 3, in the order of paperRules.
	paperAblations = map[string][4]float64{
		"no query enhancement":  {89.16, 94.72, 90.45, 84.46},
		"no external memory":    {87.14, 92.86, 87.64, 83.53},
		"no multi-stage fusion": {84.84, 90.26, 84.98, 81.05},
	}
)

// counts gives a model's confusion matrix in each repeat.
func (s *study) counts(v *variant, model trainer.Stage, rule string, withCopies bool) []evaluate.Count {
	counts := make([]evaluate.Count, s.Repeats)
	for _, t := range s.trials {
		for i, f := range t.test {
			if t.variant == v && t.rule == rule && (withCopies || !t.copied[i]) {
				counts[t.repeat-1].Add(f.flawed, t.Flagged[model][i])
			}
		}
	}
	return counts
}

// figuresOf averages over the repeats.
func figuresOf(counts []evaluate.Count) (mean figures) {
	for _, c := range counts {
		accuracy := 100 * float64(c.TP+c.TN) / float64(c.TP+c.TN+c.FP+c.FN)
		for i, value := range (figures{accuracy, c.Recall(), c.Precision(), c.F1()}) {
			mean[i] += value / float64(len(counts))
		}
	}
	return mean
}

func average(values []float64) (mean float64) {
	for _, value := range values {
		mean += value / float64(len(values))
	}
	return mean
}

// spread gives the mean and the sample standard deviation.
func spread(values []float64) string {
	mean, squares := average(values), 0.0
	if len(values) == 1 {
		return fmt.Sprintf("%.2f", mean)
	}
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return fmt.Sprintf("%.2f ± %.1f", mean, math.Sqrt(squares/float64(len(values)-1)))
}

// table is Markdown, with text in its first column and numbers in the others.
type table struct{ strings.Builder }

func (t *table) start(title, note string, columns ...string) {
	fmt.Fprintf(&t.Builder, "\n## %s\n\n%s\n\n", title, note)
	t.row(columns...)
	t.WriteString("|---|" + strings.Repeat("--:|", len(columns)-1) + "\n")
}

func (t *table) row(cells ...string) { fmt.Fprintf(&t.Builder, "| %s |\n", strings.Join(cells, " | ")) }

func (t *table) numbers(name string, values ...float64) {
	cells := []string{name}
	for _, value := range values {
		cells = append(cells, fmt.Sprintf("%.2f", value))
	}
	t.row(cells...)
}

func (s *study) tables() string {
	t, whole := new(table), s.variants[0]
	part := "test"
	if s.Validate {
		part = "validation"
	}
	fmt.Fprintf(&t.Builder, "# AF-STip on the paper's data set\n\nSeed %d, %d repeats, scored on the %s parts.\n",
		s.Settings.Seed, s.Repeats, part)
	columns := slices.Concat([]string{"Model"}, s.rules, []string{"mean"})

	t.start("F1", "The mean and the standard deviation over the repeats.", columns...)
	for _, paper := range papers {
		s.paperRow(t, paper.name, func(rule string) float64 { return paper.figures[rule][f1] })
	}
	for _, model := range whole.models {
		s.f1Row(t, string(model), whole, model)
	}
	s.withoutCopies(t, columns)
	for _, rule := range s.rules {
		t.start(rule, "Means over the repeats.", "Model", "Accuracy", "Recall", "Precision", "F1")
		for _, paper := range papers {
			if values, ok := paper.figures[rule]; ok {
				t.numbers(paper.name, values[:]...)
			}
		}
		for _, model := range whole.models {
			values := figuresOf(s.counts(whole, model, rule, true))
			t.numbers(string(model), values[:]...)
		}
	}
	if s.Ablations {
		s.ablations(t, columns)
	}
	return t.String()
}

// paperRow leaves out a row that the paper cannot fill.
func (s *study) paperRow(t *table, name string, of func(rule string) float64) {
	var values []float64
	for _, rule := range s.rules {
		if !slices.Contains(paperRules, rule) {
			return
		}
		values = append(values, of(rule))
	}
	t.numbers(name, append(values, average(values))...)
}

func (s *study) f1Row(t *table, name string, v *variant, model trainer.Stage) {
	cells, means := []string{name}, make([]float64, s.Repeats)
	for _, rule := range s.rules {
		var scores []float64
		for repeat, count := range s.counts(v, model, rule, true) {
			scores = append(scores, count.F1())
			means[repeat] += count.F1() / float64(len(s.rules))
		}
		cells = append(cells, spread(scores))
	}
	t.row(append(cells, spread(means))...)
}

func (s *study) withoutCopies(t *table, columns []string) {
	t.start("F1 with near copies removed",
		"Only the files that have no near copy in their repeat's training part, pooled over the repeats.",
		columns...)
	whole := s.variants[0]
	pooled := func(model trainer.Stage, rule string, withCopies bool) (sum evaluate.Count, files int) {
		for _, c := range s.counts(whole, model, rule, withCopies) {
			sum = evaluate.Count{TP: sum.TP + c.TP, FP: sum.FP + c.FP, FN: sum.FN + c.FN, TN: sum.TN + c.TN}
		}
		return sum, sum.TP + sum.FP + sum.FN + sum.TN
	}
	left := []string{"files left"}
	for _, rule := range s.rules {
		_, kept := pooled(Ngram, rule, false)
		_, all := pooled(Ngram, rule, true)
		left = append(left, fmt.Sprintf("%d of %d", kept, all))
	}
	t.row(append(left, "")...)
	for _, model := range whole.models {
		var values []float64
		for _, rule := range s.rules {
			sum, _ := pooled(model, rule, false)
			values = append(values, sum.F1())
		}
		t.numbers(string(model), append(values, average(values))...)
	}
}

func (s *study) ablations(t *table, columns []string) {
	t.start("Ablations", "F1, on the same splits.", columns...)
	for _, model := range []trainer.Stage{trainer.Post, trainer.DataFree, trainer.TeacherStage} {
		for _, v := range s.variants {
			// A variant without Post changes only the kind of pseudo-sample, which leaves the teacher as it was.
			hasSameTeacher := model == trainer.TeacherStage && !slices.Contains(v.models, trainer.Post)
			if !slices.Contains(v.models, model) || hasSameTeacher {
				continue
			}
			s.f1Row(t, string(model)+", "+cmp.Or(v.name, "unchanged"), v, model)
			if paper, ok := paperAblations[v.name]; ok && model == trainer.Post {
				s.paperRow(t, "paper, "+v.name, func(rule string) float64 { return paper[slices.Index(paperRules, rule)] })
			}
		}
	}
}
