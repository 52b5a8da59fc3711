// Package mine lists the sinks that are worth labelling next.
package mine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// Lead is a row that lacks only its label and reason. It hides the student's verdict, which must not become the label.
type Lead struct {
	dataset.Row
	Split string   `json:"split"`
	Entry string   `json:"entry"`
	Flow  []string `json:"flow"` // PATH:LINE, or LINE alone in the row's own file

	rank     float64
	sequence dataset.Sequence
	digest   uint64
	shape    dataset.Shape
}

// Options say which sinks to list.
type Options struct {
	Splits []dataset.Split
	Rules  dataset.Selection // none means all
	// Rank gives a sequence's worth, highest first, and whether to list it at all. Equal ranks come in random order.
	Rank func(*segment.Sequence) (rank float64, wanted bool)
	// Rerank, if set, gives new ranks to all the wanted sinks at once. Each is an example of one sequence.
	Rerank func([]dataset.Example) ([]float64, error)
	// Projects is how many projects to look at, drawn at random. 0 means all.
	Projects int
	Limit    int // of leads for each rule
	Seed     uint64
}

// Leads gives at most one sink for each token sequence and each cluster of near copies, and none in a cluster that is labelled
// for its rule in any set, or in a mock. Code that training projects share is never listed for validation.
func Leads(manifest *dataset.Manifest, set *dataset.Set, segmenter dataset.Segmenter, options Options) ([]Lead, error) {
	splits, err := manifest.ReadSplits()
	if err != nil {
		return nil, err
	}
	taken, err := labelledShapes(manifest, options.Rules)
	if err != nil {
		return nil, err
	}
	workspace, err := dataset.OpenWorkspace(set.Folder, nil)
	if err != nil {
		return nil, err
	}
	projects := set.ShuffledProjects(workspace.Files, options.Seed, func(path string) bool {
		return slices.Contains(options.Splits, splits.Of(set, path))
	})
	if options.Projects > 0 {
		projects = projects[:min(len(projects), options.Projects)]
	}
	found, err := dataset.Parallel(projects, func(paths []string) ([]Lead, error) {
		return options.search(workspace, paths, splits.Of(set, paths[0]), segmenter), nil
	})
	if err != nil {
		return nil, err
	}
	leads := slices.Concat(found...)
	if err := options.rerank(leads); err != nil {
		return nil, err
	}
	rand.New(rand.NewPCG(options.Seed, 0)).Shuffle(len(leads), func(i, j int) { leads[i], leads[j] = leads[j], leads[i] })
	slices.SortStableFunc(leads, func(a, b Lead) int { return cmp.Compare(b.rank, a.rank) })
	return distinct(leads, taken, options.Limit), nil
}

func (o *Options) rerank(leads []Lead) error {
	if o.Rerank == nil {
		return nil
	}
	sinks := make([]dataset.Example, len(leads))
	for i, lead := range leads {
		sinks[i] = dataset.Example{Rule: lead.Rule, Bag: []dataset.Sequence{lead.sequence}}
	}
	ranks, err := o.Rerank(sinks)
	for i, rank := range ranks {
		leads[i].rank = rank
	}
	return err
}

func labelledShapes(manifest *dataset.Manifest, selection dataset.Selection) (dataset.ShapesByRule, error) {
	shapes := dataset.ShapesByRule{}
	for _, set := range manifest.Sets {
		rows, _, err := set.Rows(selection)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			text, err := os.ReadFile(filepath.Join(set.Folder, row.Path))
			if errors.Is(err, fs.ErrNotExist) {
				continue // the test projects need not be at hand
			} else if err != nil {
				return nil, fmt.Errorf("%s: %w", row.From, err)
			}
			shapes.Add(row.Rule, row.Shape(string(text)))
		}
	}
	return shapes, nil
}

func (o *Options) search(workspace *dataset.Workspace, paths []string, split dataset.Split, segmenter dataset.Segmenter) (leads []Lead) {
	seen := map[uint64]bool{}
	workspace.EachSequence(paths, segmenter, func(file dataset.File, sequence *segment.Sequence) {
		stripped := dataset.Strip(sequence)
		digest := stripped.Digest()
		if !o.Rules.Has(sequence.Rule) || sequence.OnlyForTests || seen[digest] {
			return
		}
		rank, wanted := o.Rank(sequence)
		if !wanted {
			return
		}
		if row, found := rowOf(file, sequence); found {
			seen[digest] = true
			leads = append(leads, Lead{
				Row: row, Split: split.String(), Entry: sequence.Entry.Contract + "." + sequence.Entry.Name,
				Flow: flow(workspace, sequence, file.Source),
				rank: rank, sequence: stripped, digest: digest, shape: row.Shape(file.Source.Tree.Text),
			})
		}
	})
	return leads
}

// rowOf starts a row for a sequence. A row's bag comes from segmenting the row's file, so a sink elsewhere is labelled at its entry point.
func rowOf(file dataset.File, sequence *segment.Sequence) (dataset.Row, bool) {
	place, isSink := sequence.Site, true
	if place.Source != file.Source {
		place, isSink = sequence.Entry.Place, false
	}
	if place.Source != file.Source {
		return dataset.Row{}, false
	}
	row, inFunction := dataset.RowAt(file.Source.Tree, file.Source.Tree.Line(place.Start))
	row.Path, row.Rule, row.Sink = file.Path, sequence.Rule, isSink
	row.Contract, row.Function = strings.Clone(row.Contract), strings.Clone(row.Function) // lets the source go
	return row, inFunction
}

func flow(workspace *dataset.Workspace, sequence *segment.Sequence, home *project.Source) (places []string) {
	for _, place := range dataset.Places(sequence)[1:] {
		text := strconv.Itoa(place.Source.Tree.Line(place.Start))
		if place.Source != home {
			text = workspace.Rel(place.Source.Path) + ":" + text
		}
		places = append(places, text)
	}
	return slices.Compact(places)
}

func distinct(leads []Lead, taken dataset.ShapesByRule, limit int) (kept []Lead) {
	trained := map[uint64]bool{}
	for _, lead := range leads {
		if lead.Split == dataset.Train.String() {
			trained[lead.shape.Key()] = true
		}
	}
	seen, counts := map[uint64]bool{}, map[string]int{}
	for _, lead := range leads {
		copyOfTraining := lead.Split != dataset.Train.String() && trained[lead.shape.Key()]
		if counts[lead.Rule] == limit || seen[lead.digest] || copyOfTraining || len(taken.NearCopies(lead.Rule, lead.shape)) > 0 {
			continue
		}
		seen[lead.digest] = true
		counts[lead.Rule]++
		taken.Add(lead.Rule, lead.shape)
		kept = append(kept, lead)
	}
	return kept
}
