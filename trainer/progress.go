package trainer

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress shows bars on a terminal, and a few lines in a log. A nil Progress shows nothing.
// Its writes may fail: losing the display is no reason to lose a run.
type Progress struct {
	out      io.Writer
	terminal bool
}

// NewProgress writes to out.
func NewProgress(out io.Writer) *Progress {
	file, isFile := out.(*os.File)
	return &Progress{out, isFile && term.IsTerminal(int(file.Fd()))}
}

// Say shows one line.
func (p *Progress) Say(format string, args ...any) {
	if p != nil {
		_, _ = fmt.Fprintf(p.out, format+"\n", args...)
	}
}

// Bar follows one piece of work.
type Bar struct {
	progress *Progress
	bar      *progressbar.ProgressBar // nil but on a terminal
	name     string
	parts    int
	started  time.Time
}

const (
	barSteps = 1000
	logLines = 10 // for one piece of work
)

// Start begins a bar for work of so many parts, such as epochs.
func (p *Progress) Start(name string, parts int) *Bar {
	b := &Bar{progress: p, name: name, parts: parts, started: time.Now()}
	if p != nil && p.terminal {
		b.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(name),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowElapsedTimeOnFinish())
	}
	return b
}

// Set shows the share of the work that is done.
func (b *Bar) Set(share float64) {
	if b.bar != nil {
		_ = b.bar.Set(int(share * barSteps))
	}
}

// Epoch shows the loss of an epoch that has ended, counting from 1.
func (b *Bar) Epoch(epoch int, loss float64) {
	b.Done(epoch, fmt.Sprintf(" epochs, loss %.4f", loss))
}

// Done shows how many of the work's parts have ended, followed by a remark.
func (b *Bar) Done(parts int, remark string) {
	text := fmt.Sprintf("%s: %d/%d%s", b.name, parts, b.parts, remark)
	if b.bar != nil {
		b.bar.Describe(text)
		b.Set(float64(parts) / float64(b.parts))
	} else if parts*logLines/b.parts > (parts-1)*logLines/b.parts {
		b.progress.Say("%s, %s", text, time.Since(b.started).Round(time.Second))
	}
}

// Finish ends the bar's line.
func (b *Bar) Finish() {
	if b.bar != nil {
		b.progress.Say("")
	}
}
