// Package report writes the result of a scan, for people and for machines.
package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/stip-ci/stip-ci/internal/scan"
	"github.com/stip-ci/stip-ci/sarif"
)

// Format names one form of report. It is a pflag.Value.
type Format string

// The formats.
const (
	Text     Format = "text"
	SARIF    Format = "sarif"
	JSON     Format = "json"
	GitHub   Format = "github"
	GitLab   Format = "gitlab"
	Markdown Format = "markdown"
)

// Formats lists the names that Set accepts.
func Formats() []string {
	return []string{string(Text), string(SARIF), string(JSON), string(GitHub), string(GitLab), string(Markdown)}
}

// Set takes a format's name.
func (f *Format) Set(name string) error {
	if !slices.Contains(Formats(), name) {
		return unknownFormat(name)
	}
	*f = Format(name)
	return nil
}

func (f Format) String() string { return string(f) }

// Type names the flag's value in help.
func (Format) Type() string { return "format" }

func unknownFormat(name string) error {
	return fmt.Errorf("%q is not a format: use text, sarif, json, github, gitlab or markdown", name)
}

// Options hold what a report needs beside the result.
type Options struct {
	Version string // of the scanner
	Colour  bool   // for Text
}

// Write writes result.Findings. Every format shows that a scan was incomplete, but Text leaves the details to WriteProblems.
func Write(w io.Writer, format Format, result *scan.Result, options Options) error {
	var out bytes.Buffer
	var err error
	switch format {
	case Text:
		writeText(&out, result, palette(options.Colour))
	case SARIF:
		return sarif.Log{Version: options.Version, Rules: result.Rules, Findings: result.Findings, Problems: result.Problems}.Write(w)
	case JSON:
		err = writeJSON(&out, result, options.Version)
	case GitHub:
		writeAnnotations(&out, result)
	case GitLab:
		err = writeCodeQuality(&out, result)
	case Markdown:
		writeMarkdown(&out, result)
	default:
		err = unknownFormat(string(format))
	}
	if err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}
