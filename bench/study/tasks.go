package study

import (
	"context"
	"path/filepath"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/finetune"
	"github.com/stip-ci/stip-ci/weights"
)

// These lie in the checkout. The rows in rulesFolder have paths in the data folder.
const walkThrough, rulesFolder = "docs/tx-origin", "bench/study/rules"

// ReadTasks reads the rule of the docs' walk-through, and two more.
func ReadTasks(ctx context.Context, data string) (tasks []Task, err error) {
	for i, path := range []string{walkThrough + "/rule.toml", rulesFolder + "/unchecked-call.toml", rulesFolder + "/zero-signer.toml"} {
		var task Task
		if task.Rule, err = finetune.ReadRule(path); err != nil {
			return nil, err
		}
		if i == 0 {
			if task.Written, err = readExamples(ctx, task.Rule, walkThrough, filepath.Join(walkThrough, "labels.jsonl")); err != nil {
				return nil, err
			}
		}
		stem := filepath.Join(rulesFolder, task.Rule.ID)
		if task.Develop, err = readExamples(ctx, task.Rule, data, stem+".develop.jsonl"); err != nil {
			return nil, err
		}
		if task.Test, err = readExamples(ctx, task.Rule, data, stem+".test.jsonl"); err != nil {
			return nil, err
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

// readExamples leaves out the grey rows, on which readers could differ. One in which the rule sees no sink stays, and scores as silence.
func readExamples(ctx context.Context, rule weights.TaughtRule, folder, labels string) (examples []dataset.Example, err error) {
	rows, err := dataset.ReadRows(labels)
	if err != nil {
		return nil, err
	}
	labelled, err := finetune.Locate(ctx, folder, filter.Where(rows, func(row dataset.Row) bool { return row.Label != dataset.Grey }),
		[]weights.TaughtRule{rule})
	if err != nil {
		return nil, err
	}
	for _, l := range labelled {
		if l.Problem != nil {
			return nil, l.Problem
		}
		examples = append(examples, l.Example)
	}
	return examples, nil
}
