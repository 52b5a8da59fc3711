package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stip-ci/stip-ci/internal/atomicfile"
	"github.com/stip-ci/stip-ci/trainer"
	"github.com/stip-ci/stip-ci/trainer/cliflags"
	"github.com/stip-ci/stip-ci/trainer/torch"
	"github.com/stip-ci/stip-ci/weights"
)

// training is what train and distill share: a run that ends in a weights file, and can be resumed.
type training struct {
	cmd      *cobra.Command
	torch    *torch.Options
	settings trainer.Settings
	out      string
	resume   bool
}

func newTraining(cmd *cobra.Command, defaults trainer.Settings) *training {
	t := &training{cmd: cmd, torch: cliflags.Torch(cmd.Flags()), settings: defaults}
	cmd.Flags().StringVar(&t.out, "out", "", "the weights `file` to write")
	cmd.Flags().BoolVar(&t.resume, "resume", false, "carry on from the checkpoints that an interrupted run left beside --out")
	addStudentFlags(cmd.Flags(), &t.settings)
	return t
}

func addStudentFlags(flags *pflag.FlagSet, s *trainer.Settings) {
	flags.Uint64Var(&s.Seed, "seed", s.Seed, "decides every random choice")
	flags.IntVar(&s.Epochs, "epochs", s.Epochs, "the student's passes over its data")
	flags.IntVar(&s.LeastSteps, "least-steps", s.LeastSteps, "add epochs until each model has taken this many steps")
	flags.IntVar(&s.Positions, "batch-tokens", s.Positions, "tokens in a batch, rounded up to a power of two")
	flags.Float64Var(&s.SGDRate, "sgd-rate", s.SGDRate, "peak learning rate in distillation")
	flags.Float64Var(&s.Dropout, "dropout", s.Dropout, "share of pooled features that a step leaves out")
	flags.Float64Var(&s.TokenDropout, "token-dropout", s.TokenDropout, "share of tokens that a step leaves out")
	flags.Float64Var(&s.FactDropout, "fact-dropout", s.FactDropout, "share of facts that a step leaves out")
	flags.Float64Var(&s.Smoothing, "label-smoothing", s.Smoothing, "how far each label moves towards its opposite")
	flags.Float64Var(&s.Alpha, "alpha", s.Alpha, "weight of the KL divergence; cross-entropy has the rest")
	flags.Float64Var(&s.Temperature, "temperature", s.Temperature, "softens the teacher's odds")
	flags.Var(&s.Pseudo, "pseudo", "how pseudo-samples are made")
	flags.IntVar(&s.PseudoCount, "pseudo-samples", s.PseudoCount, "size of the bank of pseudo-samples")
}

func addTeacherFlags(flags *pflag.FlagSet, s *trainer.Settings) {
	flags.IntVar(&s.TeacherEpochs, "teacher-epochs", s.TeacherEpochs, "the teacher's passes over its data")
	flags.Float64Var(&s.AdamRate, "adam-rate", s.AdamRate, "peak learning rate when learning from labels alone")
	flags.Float64Var(&s.PseudoShare, "pseudo-share", s.PseudoShare, "share of the student's batches that is pseudo-samples")
	flags.BoolVar(&s.FastText, "fasttext", s.FastText, "add FastText's subwords to CBOW")
	flags.IntVar(&s.Teacher.Repeat, "repeat-input", s.Teacher.Repeat, "the paper's `K`: how many times the teacher sees a sequence laid out")
}

// addCorpusTrainingFlags adds the settings that matter only to training on a corpus.
func addCorpusTrainingFlags(flags *pflag.FlagSet, s *trainer.Settings) {
	flags.IntVar(&s.Teachers, "teachers", s.Teachers, "folds of the ensemble; each trains two networks and a forest")
	flags.IntVar(&s.DistilFactor, "distil-factor", s.DistilFactor, "the distilled student trains for this many times --epochs")
	flags.IntVar(&s.Blends, "blends", s.Blends, "labelled sequences with some facts of others, for each pseudo-sample")
	flags.IntVar(&s.EpochSamples, "epoch-samples", s.EpochSamples, "the most examples in an epoch, drawn by weight; 0 takes each once")
	flags.Float64Var(&s.Calibration.FlawWeight, "flaw-weight", s.Calibration.FlawWeight,
		"what a labelled flaw counts for against a safe example, in calibration")
	flags.Float64Var(&s.Calibration.LeastConfidence, "least-confidence", s.Calibration.LeastConfidence,
		"the confidence from which a sequence is a finding")
	flags.Float64Var(&s.Calibration.WrittenRecall, "written-recall", s.Calibration.WrittenRecall,
		"the share of a rule's written flaws that its threshold must let through")
	flags.Var(&s.Calibration.Thresholds, "threshold", "set the least confidence of some rules' findings outright")
}

// check finds, before any long work, what would stop the run or destroy one of its other files.
func (t *training) check(others ...string) error {
	if t.out == "" {
		return errors.New("--out must name the weights file to write")
	}
	return errors.Join(t.settings.Check(), atomicfile.Check(t.out, others...), torch.Run(*t.torch, func(*torch.Session) error { return nil }))
}

// with runs work, and removes the checkpoints if it succeeds.
func (t *training) with(learnedFrom []byte, work func(*trainer.Method) error) error {
	if err := atomicfile.Check(t.out); err != nil { // again, now that the data has been read
		return err
	}
	progress := trainer.NewProgress(t.cmd.ErrOrStderr())
	method := &trainer.Method{
		Settings:    t.settings,
		Checkpoints: trainer.NewCheckpoints(t.out, t.resume, t.settings, learnedFrom),
		Progress:    progress,
		Jobs:        trainer.Jobs{Torch: *t.torch, Progress: progress},
	}
	oneThread := *t.torch // so that the number of cores changes no result
	oneThread.Threads = 1
	if err := torch.Run(oneThread, func(s *torch.Session) error {
		method.Session = s
		return work(method)
	}); err != nil {
		if t.cmd.Context().Err() != nil {
			method.Progress.Say("add --resume to carry on from the last checkpoint")
		}
		return err
	}
	return method.Checkpoints.Remove()
}

func writeWeights(path string, file *weights.File) error {
	data, err := file.Encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}
