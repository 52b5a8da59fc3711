package deployment

import "github.com/stip-ci/stip-ci/internal/flow"

func (s *slicer) slice() {
	for _, event := range s.Trace.Events {
		isTest := event.Kind == flow.Check || event.Kind == flow.Branch
		switch {
		case event.Reverts:
		case event.Kind == flow.Create && (event.How == flow.LowLevel || event.Target != nil):
			s.sliceCreation(event)
		case isTest && event.Value.Origin&flow.FromCodeSize != 0 && !s.Trace.Entry.ReadOnly():
			s.sliceCodeSize(event)
		}
	}
}
