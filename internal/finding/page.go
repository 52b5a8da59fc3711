package finding

import (
	"fmt"
	"strings"

	"github.com/stip-ci/stip-ci/internal/escape"
)

// Homepage is where the project and its docs are.
const Homepage = "https://github.com/stip-ci/stip-ci"

// URL gives the address of the rule's page. A taught rule has none.
func (r Rule) URL() string {
	if r.Taught {
		return ""
	}
	return Homepage + "/blob/main/docs/rules.md#" + r.ID
}

// Help gives the rule's page below its title, as Markdown that also reads well as plain text.
func (r Rule) Help() string {
	if r.Taught {
		return escape.Block("text", escape.Lines(r.Title+"\n\n"+r.What))
	}
	var page strings.Builder
	fmt.Fprintf(&page, "%s\n\n%s\n", r.What, r.Rest)
	fmt.Fprintf(&page, "To accept one finding, write `// stip-ci-disable-next-line %s -- reason` above its line or its function.", r.ID)
	if checks := r.checks(false); checks != "" {
		fmt.Fprintf(&page, " Ignore comments for these checks count too: %s.", checks)
	}
	if checks := r.checks(true); checks != "" {
		fmt.Fprintf(&page, " Ignore comments for these cover notes only: %s.", checks)
	}
	return page.String() + "\n"
}

// checks lists the rule's aliases that are mild, or those that are not, by scanner.
func (r Rule) checks(mild bool) string {
	var groups []string
	for _, scanner := range []Scanner{Slither, ForgeLint, Solhint, Aderyn} {
		var checks []string
		for _, alias := range r.Aliases {
			if alias.Scanner == scanner && alias.Mild == mild {
				checks = append(checks, "`"+alias.Check+"`")
			}
		}
		if len(checks) > 0 {
			groups = append(groups, fmt.Sprintf("%s's %s", scanner, strings.Join(checks, ", ")))
		}
	}
	return strings.Join(groups, "; ")
}

// Page gives the whole of the rule's page, as a section of a Markdown document.
func (r Rule) Page() string {
	facts := []string{"Level: " + r.Level.String()}
	if r.SWC != 0 {
		facts = append(facts, fmt.Sprintf("SWC-%d", r.SWC))
	}
	for _, cwe := range r.CWE {
		facts = append(facts, fmt.Sprintf("CWE-%d", cwe))
	}
	title := r.Title + ". "
	if r.Taught {
		title = "Taught by the weights file. "
	}
	return fmt.Sprintf("## %s\n\n%s%s.\n\n%s", escape.Line(r.ID), title, strings.Join(facts, ", "), r.Help())
}
