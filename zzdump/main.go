package main

import (
	"bufio"
	"encoding/json"
	"os"
	"strings"

	"github.com/stip-ci/stip-ci/internal/classify"
	"github.com/stip-ci/stip-ci/internal/ruletest"
	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/rules/accesscontrol"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/weights"
)

// stdin: set \t path [\t path...]
func main() {
	data, _ := os.ReadFile("/tmp/scratch/access/w.safetensors")
	file, _ := weights.Parse(data)
	cl, err := classify.New(file, nil)
	if err != nil {
		panic(err)
	}
	in := bufio.NewScanner(os.Stdin)
	in.Buffer(nil, 1<<24)
	out := json.NewEncoder(os.Stdout)
	for in.Scan() {
		f := strings.Split(in.Text(), "\t")
		w, err := dataset.OpenWorkspace("/tmp/dev/"+f[0], f[1:])
		if err != nil {
			continue
		}
		s := w.NewBatch()
		for _, p := range w.Files {
			src, err := s.Load(p)
			if err != nil {
				continue
			}
			seqs, _ := segment.Cut(s.Program, src, segment.Options{Rules: []*segment.Rule{accesscontrol.Rule}})
			for _, q := range seqs {
				if q.OnlyForTests {
					continue
				}
				v := cl.Judge(&q)
				l := q.Entry.Place.Location()
				out.Encode(map[string]any{"set": f[0], "file": p, "path": w.Rel(l.Path), "start": l.Line, "end": l.EndLine, "contract": q.Entry.Contract, "function": q.Entry.Name,
					"facts": strings.Join(ruletest.Names(q.Tokens[q.Sink]), " "), "level": v.Level, "conf": v.Confidence, "msg": q.Evidence.Message, "sink": q.Tokens[q.Sink].Place.Location().Snippet})
			}
		}
	}
}
