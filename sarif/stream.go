package sarif

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/stip-ci/stip-ci/internal/escape"
)

// The starts of the lines of a run's members, and of its results. No JSON string holds a line break, so none can imitate them.
const (
	memberLine = "\n      "
	resultLine = memberLine + "  "

	resultsStart = memberLine + `"results": [`
)

// frameSize is about what the descriptions of the built-in rules take.
const frameSize = 128 << 10

// writeReport writes a report whose one run has no results, and puts count of them in as it goes.
// Making and encoding them all at once would take ten times the memory that their text does.
func writeReport(w io.Writer, report *sarif.Report, count int, resultAt func(int) *sarif.Result) error {
	var frame, encoded bytes.Buffer
	frame.Grow(frameSize)
	if err := escape.AppendJSON(&frame, report); err != nil {
		return err
	}
	before, after, found := bytes.Cut(frame.Bytes(), []byte(resultsStart))
	if !found {
		return errors.New("the SARIF has no place for its results, which is a bug in stip-ci")
	}
	out := bufio.NewWriter(w) // Flush gives the first error of any write
	_, _ = out.Write(before)
	_, _ = out.WriteString(resultsStart)
	for i := range count {
		encoded.Reset()
		if err := escape.AppendJSON(&encoded, resultAt(i)); err != nil {
			return err
		}
		for line := range bytes.SplitSeq(bytes.TrimSpace(encoded.Bytes()), []byte("\n")) {
			_, _ = out.WriteString(resultLine)
			_, _ = out.Write(line)
		}
		if i < count-1 {
			_ = out.WriteByte(',')
		} else {
			_, _ = out.WriteString(memberLine)
		}
	}
	_, _ = out.Write(after)
	return out.Flush()
}
