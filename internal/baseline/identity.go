package baseline

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
)

// site identifies a finding before and after finding.Merge.
type site struct {
	rule, path string
	start, end solparser.Position
}

func siteOf(f *finding.Finding) site {
	at := f.Location
	start, end := solparser.Position{Line: at.Line, Column: at.Column}, solparser.Position{Line: at.EndLine, Column: at.EndColumn}
	return site{f.Rule, at.Path, start, end}
}

// siteCode holds hashes of a flagged site's source. Baselines store them, so they must never change.
type siteCode struct {
	alone                            string
	code, shape, canonical, overload string // as in Entry
}

// Sites holds what identifies the code that findings point at. It keeps no source alive.
type Sites map[site]siteCode

// HashSites reads the code of the findings that were made of sequences.
func HashSites(program *resolve.Program, findings []finding.Finding, sequences []segment.Sequence) Sites {
	if len(findings) == 0 {
		return nil
	}
	codes := Sites{}
	for i := range findings {
		codes[siteOf(&findings[i])] = siteCode{}
	}
	functions := map[segment.Function]siteCode{}
	for i := range sequences {
		at, function := sequences[i].Site, sequences[i].Function
		tree := at.Source.Tree
		key := site{sequences[i].Rule, at.Source.Path, tree.Position(at.Start), tree.Position(at.End)}
		if code, flagged := codes[key]; !flagged || code != (siteCode{}) {
			continue
		}
		scope, decl := declarationOf(program, function)
		around, hashed := functions[function]
		if !hashed {
			_, afterName, _ := strings.Cut(finding.Code(function.Place.Source.Tree, function.Place.Span), "(")
			around = siteCode{code: hash(afterName), shape: hash(shape(function.Place)), overload: overloadOf(scope, decl)}
			functions[function] = around
		}
		flagged := finding.Code(tree, at.Span)
		if flagged == function.Name {
			flagged = "" // a finding about a whole function points at its name, and must outlast a new name
		}
		alone := hash(key.rule, flagged)
		codes[key] = siteCode{
			alone: alone, code: hash(alone, around.code), shape: hash(key.rule, shape(at), around.shape),
			canonical: hash(key.rule, canonical(scope, decl, at)), overload: around.overload,
		}
	}
	return codes
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// shape gives code with its strings emptied and its words numbered as they first appear.
func shape(place segment.Place) string {
	var shape strings.Builder
	words := map[string]int{}
	for token := range place.Source.Tree.Tokens(place.Span) {
		switch first := rune(token.Text[0]); {
		case strings.ContainsAny(token.Text, `"'`):
			shape.WriteString(`""`)
		case unicode.IsLetter(first) || first == '_' || first == '$':
			if words[token.Text] == 0 {
				words[token.Text] = len(words) + 1
			}
			shape.WriteString("$" + strconv.Itoa(words[token.Text]))
		default:
			shape.WriteString(token.Text)
		}
	}
	return shape.String()
}

// declarationOf gives a function's tree, or nil if it is not written as a function, and the scope around it.
func declarationOf(program *resolve.Program, function segment.Function) (resolve.Scope, *solparser.Function) {
	scope := resolve.Scope{Unit: program.Unit(function.Place.Source)}
	for _, contract := range scope.Unit.Contracts {
		if contract.Decl.Contains(function.Place.Span) {
			scope.Contract = contract
		}
	}
	for _, decl := range functionsOf(scope) {
		if decl.Span == function.Place.Span {
			return scope, decl
		}
	}
	return scope, nil
}

func functionsOf(scope resolve.Scope) []*solparser.Function {
	if scope.Contract != nil {
		return scope.Contract.Decl.Functions
	}
	return scope.Unit.Source.Tree.Functions
}

func overloadOf(scope resolve.Scope, decl *solparser.Function) string {
	isNamesake := func(other *solparser.Function) bool { return other != decl && other.Name == decl.Name }
	if decl == nil || !slices.ContainsFunc(functionsOf(scope), isNamesake) {
		return ""
	}
	return hash(finding.Signature(scope.Unit.Source.Tree, decl))
}

// DeclaredIn reports whether a file has the function that the entry was found in.
func (e Entry) DeclaredIn(tree *solparser.File) bool {
	isIt := func(decl *solparser.Function) bool {
		return decl.Name == e.Function && (e.Overload == "" || e.Overload == hash(finding.Signature(tree, decl)))
	}
	if e.Contract == "" {
		return slices.ContainsFunc(tree.Functions, isIt)
	}
	return slices.ContainsFunc(tree.Contracts, func(contract *solparser.Contract) bool {
		return contract.Name == e.Contract && slices.ContainsFunc(contract.Functions, isIt)
	})
}

// Entries gives findings as baselines and diffs match them.
func (s Sites) Entries(findings []finding.Finding) []Entry {
	entries := make([]Entry, len(findings))
	for i := range findings {
		f := &findings[i]
		code := s[siteOf(f)]
		entries[i] = Entry{
			Path: f.Location.Path, Contract: f.Contract, Function: f.Function, Overload: code.overload, Rule: f.Rule, Level: f.Level,
			Subjects: f.Subjects, Fingerprint: f.Fingerprint,
			Code: code.code, Shape: code.shape, Way: hash(code.alone, firstEntryPoint(f)), Canonical: code.canonical,
		}
		for _, flow := range f.Flows {
			entries[i].EntryPoints = append(entries[i].EntryPoints, flow.Entry)
		}
	}
	return entries
}

// firstEntryPoint goes by name, since the order of flows changes with their scores.
func firstEntryPoint(f *finding.Finding) string {
	names := make([]string, len(f.Flows))
	for i, flow := range f.Flows {
		names[i] = flow.Entry[strings.LastIndex(flow.Entry, ".")+1:]
	}
	return slices.Min(names)
}
