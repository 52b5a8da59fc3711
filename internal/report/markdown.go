package report

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/sarif"
)

// These keep one finding's comment far below GitHub's limit, whatever the repository holds.
const (
	maxSentence = 600
	maxSteps    = 10
)

// maxEntryPoints is how many a summary lists. The gravest come first.
const maxEntryPoints = 8

// Page words a result as Markdown, for the format of that name and for the Action's comments and summary.
type Page struct {
	Result *scan.Result
	// Category tells this scan from others of the same commit. It may be empty.
	Category string
	// Blobs is the address of the files that locations refer to. Without it there are no links.
	Blobs string
}

// writeMarkdown leaves nothing out, however long that gets.
func writeMarkdown(out *bytes.Buffer, result *scan.Result) {
	page := Page{Result: result}
	out.WriteString(page.Summary(nil, math.MaxInt) + page.Warnings(math.MaxInt))
}

func (p Page) title() string {
	if p.Category == "" || p.Category == sarif.ToolName {
		return sarif.ToolName
	}
	return sarif.ToolName + " " + code(strings.TrimPrefix(p.Category, sarif.ToolName+"/"))
}

func prose(text string) string { return escape.Prose(escape.Clip(text, maxSentence)) }

func code(text string) string { return escape.Code(escape.Clip(text, maxSentence)) }

func (p Page) link(at finding.Location) string {
	label := code(Place(at))
	if p.Blobs == "" || !filepath.IsLocal(at.Path) {
		return label
	}
	segments := strings.Split(at.Path, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	address := p.Blobs + strings.Join(segments, "/")
	if at.Line > 0 {
		address += fmt.Sprintf("#L%d", at.Line)
	}
	return fmt.Sprintf("[%s](%s)", label, address)
}

// Comment is what stands on a finding's line.
func (p Page) Comment(found finding.Finding) string { return comment(found, fixAsDiff(found)) }

func comment(found finding.Finding, fix string) string {
	text := fmt.Sprintf("**%s** %s: %s\n\n%s", found.Level, code(found.Rule), prose(found.Message), evidence(found))
	return text + fix + fmt.Sprintf("Confidence %s. If this is safe, say why above the line: %s",
		Confidence(found), code("// stip-ci-disable-next-line "+found.Rule+" -- reason"))
}

func evidence(found finding.Finding) string {
	var text strings.Builder
	if len(found.Flows) > 0 {
		fmt.Fprintf(&text, "From %s:\n\n", prose(Entries(found)))
		steps := found.Flows[0].Steps
		for i, step := range steps {
			if i < maxSteps/2 || i >= len(steps)-maxSteps/2 {
				fmt.Fprintf(&text, "%d. %s: %s\n", i+1, prose(Near(step.Location, found.Location)), prose(step.Text))
			}
		}
		text.WriteString("\n")
	}
	if found.Remedy != "" {
		fmt.Fprintf(&text, "**Fix:** %s\n\n", prose(found.Remedy))
	}
	return text.String()
}

// Summary gives the whole result in at most limit bytes. A finding that has a comment of its own gets one line.
func (p Page) Summary(commented []bool, limit int) string {
	var changes, inFull, inBrief []string
	for _, change := range p.Result.Changes {
		changes = append(changes, p.item(change.Location, change.Text))
	}
	for _, i := range GravestFirst(p.Result.Findings) {
		found := p.Result.Findings[i]
		line := fmt.Sprintf("**%s** %s in %s: %s\n", found.Level, code(found.Rule), p.link(found.Location), prose(found.Message))
		if i < len(commented) && commented[i] {
			inBrief = append(inBrief, "- "+line)
		} else {
			source, underline := Excerpt(found.Location)
			inFull = append(inFull, line+"\n"+escape.Block("solidity", source+"\n"+underline)+"\n"+evidence(found)+fixAsDiff(found))
		}
	}

	verdict, others := Tally(p.Result), "Findings"
	if p.Result.Incomplete() {
		verdict = "The scan is incomplete"
	}
	if commented != nil {
		others = "Not commented on the diff"
	}
	text := fmt.Sprintf("### %s: %s\n", p.title(), verdict)
	const closingRoom = 1000
	sections := []struct {
		heading string
		items   []string
	}{
		{"Not scanned", p.problems(finding.Error)},
		{"Changes to what is checked", changes},
		{"Entry points that are new or less guarded", p.entryPoints(limit)},
		{"Commented on the diff", inBrief},
		{others, inFull},
	}
	for i, s := range sections {
		// Each takes half of the room that is left, so that a long one cannot crowd out the next.
		room := limit - closingRoom - len(text)
		if i < len(sections)-1 {
			room /= 2
		}
		text += section(s.heading, s.items, room)
	}
	if p.Result.Root != "" {
		text += "\n" + Closing(p.Result) + "\n"
	}
	return text
}

// entryPoints gives a few lines, unless there is no limit.
func (p Page) entryPoints(limit int) (items []string) {
	for i, exposed := range p.Result.EntryPoints {
		if i == maxEntryPoints && limit < math.MaxInt {
			return append(items, fmt.Sprintf("- And %d more.\n", len(p.Result.EntryPoints)-i))
		}
		items = append(items, fmt.Sprintf("- %s in %s: %s\n", code(exposed.Entry), p.link(exposed.Location), prose(exposed.Text)))
	}
	return items
}

// Warnings lists the problems that did not stop the scan, in at most limit bytes.
func (p Page) Warnings(limit int) string {
	return section("Warnings from the scan", p.problems(finding.Warning), limit)
}

func (p Page) problems(level finding.Level) (items []string) {
	for _, problem := range p.Result.Problems {
		if problem.Level == level {
			items = append(items, p.item(problem.Location, problem.Message))
		}
	}
	return items
}

func (p Page) item(at finding.Location, text string) string {
	if at.Path == "" {
		return "- " + prose(text) + "\n"
	}
	return "- " + p.link(at) + ": " + prose(text) + "\n"
}

func section(heading string, items []string, room int) string {
	if len(items) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n#### %s\n\n", heading)
	for i, item := range items {
		if text.Len()+len(item) > room {
			fmt.Fprintf(&text, "\nAnd %d more, which the job's log lists.\n", len(items)-i)
			break
		}
		text.WriteString(item)
	}
	return strings.TrimRight(text.String(), "\n") + "\n"
}

// GravestFirst gives the indices of findings by level, and within a level as they stand.
func GravestFirst(findings []finding.Finding) []int {
	order := make([]int, len(findings))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(findings[b].Level, findings[a].Level) })
	return order
}
