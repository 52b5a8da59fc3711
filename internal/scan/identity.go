package scan

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/baseline"
	"github.com/stip-ci/stip-ci/internal/finding"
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
	return site{f.Rule, at.Path, solparser.Position{Line: at.Line, Column: at.Column}, solparser.Position{Line: at.EndLine, Column: at.EndColumn}}
}

// siteCode holds hashes of a flagged site's source. Baselines store them, so they must never change.
type siteCode struct {
	alone       string
	code, shape string // as in baseline.Entry
}

func siteCodes(findings []finding.Finding, sequences []segment.Sequence) map[site]siteCode {
	if len(findings) == 0 {
		return nil
	}
	codes := map[site]siteCode{}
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
		around, hashed := functions[function]
		if !hashed {
			_, afterName, _ := strings.Cut(finding.Code(function.Place.Source.Tree, function.Place.Span), "(")
			around = siteCode{code: hash(afterName), shape: hash(shape(function.Place))}
			functions[function] = around
		}
		alone := hash(key.rule, finding.Code(tree, at.Span))
		codes[key] = siteCode{alone, hash(alone, around.code), hash(key.rule, shape(at), around.shape)}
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

// entries gives findings as baselines and diffs match them.
func (a *analysis) entries(findings []finding.Finding) []baseline.Entry {
	entries := make([]baseline.Entry, len(findings))
	for i := range findings {
		f := &findings[i]
		code := a.code[siteOf(f)]
		entries[i] = baseline.Entry{Path: f.Location.Path, Contract: f.Contract, Function: f.Function, Rule: f.Rule, Level: f.Level,
			Fingerprint: f.Fingerprint, Code: code.code, Shape: code.shape, Way: hash(code.alone, firstEntryPoint(f))}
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
