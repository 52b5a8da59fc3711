package report

import (
	"os"

	"golang.org/x/term"

	"github.com/stip-ci/stip-ci/internal/finding"
)

// WantsColour reports whether file is a terminal whose user has not turned colour off.
func WantsColour(file *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}

// palette paints text if it is true.
type palette bool

func (p palette) paint(code, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (p palette) bold(text string) string { return p.paint("1", text) }

func (p palette) dim(text string) string { return p.paint("2", text) }

func (p palette) level(level finding.Level, text string) string {
	return p.paint([...]string{finding.Note: "1;36", finding.Warning: "1;33", finding.Error: "1;31"}[level], text)
}
