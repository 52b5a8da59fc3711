// Package pairs makes examples by editing real code in ways whose effect is known: a flaw and its repair, side by side.
package pairs

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/project"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// family is the edits that start from one kind of function.
type family struct {
	rule string // that its edits speak of
	edit func(*site)
	// cues spare parsing: a function is looked at only if its text holds one of them.
	cues []string
	// sites is the most functions to edit in one set.
	sites int
	// anyEntry says that the labels hold however the focus is reached, not just from the edited function.
	anyEntry bool
	// siteOnly leaves out the sinks whose evidence merely passes through the focus, as one sum's does through another.
	siteOnly bool
}

func families() []family {
	pays, clock := []string{"ransfer(", "send", ".call", "mint(", "Mint("}, []string{"block.timestamp", "now"}
	return []family{
		{rule: "reentrancy", edit: editSettlement, cues: pays, sites: 600},
		{rule: "reentrancy", edit: editBalanceDifference, cues: []string{"ransferFrom("}, sites: 150},
		{rule: "reentrancy", edit: editRedemption, cues: []string{"_burn("}, sites: 100},
		{rule: "reentrancy", edit: editMint, cues: []string{"_mint(", "_safeMint("}, sites: 200},
		{rule: "reentrancy", edit: editGuardedCalls, cues: []string{"only", "eentran"}, sites: 800},
		{
			rule: "integer-overflow", edit: editAmounts, cues: []string{"-=", "+=", "sub(", "add(", "Sub(", "Add("},
			sites: 600, siteOnly: true,
		},
		{rule: "integer-overflow", edit: editImpliedBound, cues: []string{"alance"}, sites: 400, siteOnly: true},
		{rule: "integer-overflow", edit: editProduct, cues: []string{"*", "mul(", "Mul("}, sites: 150, siteOnly: true},
		{rule: "delegatecall", edit: editCallTarget, cues: []string{"address"}, sites: 250},
		{rule: "delegatecall", edit: editSetter, cues: []string{"address"}, sites: 250, anyEntry: true},
		{rule: "delegatecall", edit: editMulticall, cues: []string{"msg.value"}, sites: 80, anyEntry: true},
		{rule: "access-control", edit: editAdminFunction, cues: []string{"only"}, sites: 700},
		{rule: "access-control", edit: editInternalHelper, cues: []string{"function _"}, sites: 60},
		{rule: "access-control", edit: editCallback, cues: []string{"Callback", "Call(", "FlashLoan", "executeOperation"}, sites: 40},
		{rule: "access-control", edit: editInitialiser, cues: []string{"initializer"}, sites: 40},
		{rule: "arbitrary-call", edit: editLentIdentity, cues: []string{"ransferFrom("}, sites: 100},
		{rule: "untrusted-contract", edit: editBelievedSource, cues: []string{"ransferFrom("}, sites: 60},
		{rule: "double-credit", edit: editUnspentClaim, cues: pays, sites: 150},
		{rule: "weak-randomness", edit: editPrize, cues: pays, sites: 400},
		{rule: "weak-randomness", edit: editDraw, cues: []string{"keccak256", "sha3", "sha256"}, sites: 200, anyEntry: true},
		{rule: "weak-randomness", edit: editOracleWord, cues: []string{"fulfillRandom"}, sites: 50},
		{rule: "timestamp-dependence", edit: editDeadline, cues: clock, sites: 150},
		{rule: "timestamp-dependence", edit: editTimedPayout, cues: pays, sites: 150},
		{rule: "timestamp-dependence", edit: editStoredTime, cues: clock, sites: 150},
		{rule: "deployment-address", edit: editCreation, cues: []string{"new "}, sites: 200},
		{rule: "deployment-address", edit: editZeroTest, cues: []string{"create"}, sites: 50},
		{rule: "deployment-address", edit: editCodeSize, cues: pays, sites: 200},
		{rule: "access-control", edit: editAllowance, cues: []string{"function transferFrom", "function burnFrom"}, sites: 60},
		{rule: "access-control", edit: editUnpaidDeposit, cues: []string{"ransferFrom("}, sites: 60},
		{rule: "access-control", edit: editAnothersClaim, cues: pays, sites: 60},
	}
}

const (
	// nearCopies is how many functions of one shape a family edits.
	nearCopies = 2
	// projectsAtOnce is how many are held in memory together.
	projectsAtOnce = 64
)

// Options say what to generate.
type Options struct {
	// Splits confines the edits to training projects, and HeldOut keeps out near copies of held-out functions.
	Splits  dataset.Splits
	HeldOut func(rule string, shape dataset.Shape) bool
	// Scale multiplies the number of functions that are edited. Below 1 it is also the share of projects that are read. 0 means 1.
	Scale float64
	Rules dataset.Selection
}

// Edit is one edited form of a real function.
type Edit struct {
	Label  dataset.Range
	Origin dataset.Origin // its Edit is RULE/NAME

	batch    *dataset.Batch
	source   *project.Source
	function *solparser.Function
	change   change
	anyEntry bool
	siteOnly bool
}

// Rule is the rule that the label speaks of.
func (e *Edit) Rule() string {
	rule, _, _ := strings.Cut(e.Origin.Edit, "/")
	return rule
}

// candidate is what one family makes of one function.
type candidate struct {
	family int
	shape  dataset.Shape
	edits  []Edit
}

// offer is what one project offers.
type offer struct {
	functions  []uint64
	candidates []candidate
}

type generator struct {
	Options
	set       *dataset.Set
	workspace *dataset.Workspace
	families  []family        // their sites count down as functions are edited
	seen      map[uint64]bool // the texts of earlier batches' functions
}

// Generate edits a set's training projects, in an order that depends on nothing but the set, and maps each edit by use.
func Generate[Result any](set *dataset.Set, options Options, use func(*Edit) (Result, error)) ([]Result, error) {
	g := &generator{Options: options, set: set, families: families(), seen: map[uint64]bool{}}
	for i, f := range g.families {
		g.families[i].sites = int(float64(f.sites) * cmp.Or(options.Scale, 1))
		if !options.Rules.Has(f.rule) {
			g.families[i].sites = 0
		}
	}
	if g.done() {
		return nil, nil
	}
	workspace, err := dataset.OpenWorkspace(set.Folder, nil)
	if err != nil {
		return nil, err
	}
	g.workspace = workspace
	projects := set.ShuffledProjects(workspace.Files, 1, func(path string) bool {
		return options.Splits.Of(set, path) == dataset.Train && !named(path, "/test", "/mock", "/script", ".t.sol")
	})
	projects = projects[:int(math.Ceil(float64(len(projects))*min(cmp.Or(options.Scale, 1), 1)))]

	var results []Result
	type shapeInFamily struct {
		family int
		shape  uint64
	}
	copies := map[shapeInFamily]int{}
	for chunk := range slices.Chunk(projects, projectsAtOnce) {
		offers, err := dataset.Parallel(chunk, g.findCandidates)
		if err != nil {
			return nil, err
		}
		var edits []Edit
		for _, found := range offers {
			for _, function := range found.functions {
				g.seen[function] = true
			}
			for _, c := range found.candidates {
				if key := (shapeInFamily{c.family, c.shape.Key()}); g.families[c.family].sites > 0 && copies[key] < nearCopies {
					copies[key]++
					g.families[c.family].sites--
					edits = append(edits, c.edits...)
				}
			}
		}
		used, err := dataset.Parallel(edits, func(edit Edit) (Result, error) { return use(&edit) })
		if err != nil {
			return nil, err
		}
		results = append(results, used...)
		if g.done() {
			break
		}
	}
	return results, nil
}

func (g *generator) done() bool {
	return !slices.ContainsFunc(g.families, func(f family) bool { return f.sites > 0 })
}

// wants reports whether the family still needs functions, and might find one in some code.
func (f family) wants(code string) bool {
	return f.sites > 0 && slices.ContainsFunc(f.cues, func(cue string) bool { return strings.Contains(code, cue) })
}

func (g *generator) findCandidates(paths []string) (found offer, err error) {
	batch := g.workspace.NewBatch()
	for _, path := range paths {
		text, err := os.ReadFile(filepath.Join(g.set.Folder, path))
		if err != nil {
			return found, err
		}
		code := string(text)
		if !slices.ContainsFunc(g.families, func(f family) bool { return f.wants(code) }) {
			continue
		}
		source, err := batch.Load(path)
		if err != nil {
			return found, err
		}
		if len(source.Tree.Errors) > 0 {
			continue
		}
		version := resolve.VersionOf(source)
		for _, contract := range batch.Program.Unit(source).Contracts {
			for _, function := range contract.Decl.Functions {
				hash := fnv.New64a()
				_, _ = hash.Write([]byte(source.Tree.Source(function)))
				isEditable := function.BodySpan.End != 0 && function.Kind != solparser.Constructor && function.Kind != solparser.Modifier
				if g.seen[hash.Sum64()] || !isEditable {
					continue
				}
				found.functions = append(found.functions, hash.Sum64())
				template := Edit{
					Origin: dataset.Origin{Set: g.set.Name, Path: path, Group: g.set.Group(path)},
					batch:  batch, source: source, function: function,
				}
				found.candidates = append(found.candidates, g.candidates(template, contract, version, hash.Sum64())...)
			}
		}
	}
	return found, nil
}

func (g *generator) candidates(template Edit, contract *resolve.Contract, version resolve.Version, seed uint64) (found []candidate) {
	file := template.source.Tree
	text := file.Source(template.function)
	var s *site
	var shape dataset.Shape
	for number, f := range g.families {
		if !f.wants(text) {
			continue
		}
		if s == nil {
			s = newSite(contract, template.function, version)
			if s == nil {
				return nil
			}
		}
		s.random, s.variants = rand.New(rand.NewPCG(seed, uint64(number))), nil
		if f.edit(s); len(s.variants) == 0 {
			continue
		}
		if shape == nil {
			shape = dataset.ShapeOf(text)
		}
		if g.HeldOut != nil && g.HeldOut(f.rule, shape) {
			continue
		}
		c := candidate{family: number, shape: shape}
		for _, v := range s.variants {
			edit := template
			edit.Label, edit.change = v.label, join(s.pad(), v.change)
			edit.anyEntry, edit.siteOnly = f.anyEntry, f.siteOnly
			edit.Origin.Line, edit.Origin.Edit = file.Line(template.function.Start), v.kind
			c.edits = append(c.edits, edit)
		}
		found = append(found, c)
	}
	return found
}
