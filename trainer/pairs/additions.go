package pairs

import (
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// declare adds members to the contract.
func (s *site) declare(members string) change {
	return insert(s.contract.Decl.End-1, "\n"+members+"\n")
}

// declareOutside adds declarations to the file.
func (s *site) declareOutside(code string) change {
	return insert(int32(len(s.file.Text)), "\n"+code+"\n")
}

func (s *site) prepend(statements string) change { return insert(s.body.Start+1, "\n"+statements) }

func (s *site) addModifier(function *solparser.Function, name string) change {
	at := function.BodySpan.Start
	if len(function.Modifiers) > 0 {
		at = function.Modifiers[0].Start
	} else if len(function.Returns) > 0 {
		at = int32(strings.LastIndex(s.file.Text[:function.Returns[0].Start], "returns"))
	}
	return insert(at, " "+name+" ")
}

func (s *site) addParameter(declaration string) change {
	if count := len(s.function.Params); count > 0 {
		return insert(s.function.Params[count-1].End, ", "+declaration)
	}
	header := s.function.NameSpan.End
	return insert(header+int32(strings.IndexByte(s.file.Text[header:], '('))+1, declaration)
}

// publish makes an internal function public, so that a user picks its arguments.
func (s *site) publish() change {
	header := s.file.Text[s.function.NameSpan.End:s.body.Start]
	for _, word := range []string{"internal", "private"} {
		if at := strings.LastIndex(header, word); at >= 0 && !exposed(s.function) {
			start := s.function.NameSpan.End + int32(at)
			return replace(solparser.Span{Start: start, End: start + int32(len(word))}, "public")
		}
	}
	return nil
}

// lowLevel is a checked low-level call in the file's own dialect. value may be empty.
func (s *site) lowLevel(target, method, value, data string) string {
	call := target + "." + method
	if value != "" && s.version >= 7 {
		call += "{value: " + value + "}"
	} else if value != "" {
		call += ".value(" + value + ")"
	}
	if s.version < 5 {
		return "require(" + call + "(" + data + "));"
	}
	return "(bool done_, ) = " + call + "(" + data + ");\nrequire(done_);"
}

// pad is a harmless edit. Every variant gets one at random, so that having been edited tells nothing.
func (s *site) pad() change {
	switch s.random.IntN(8) {
	case 0:
		return s.prepend("require(msg.sender != address(0));")
	case 1:
		return join(s.prepend("require(!halted_);"), s.declare("bool private halted_;"))
	case 2:
		return join(s.prepend("require(!banned_[msg.sender]);"), s.declare("mapping(address => bool) private banned_;"))
	case 3:
		return join(s.addModifier(s.function, "running_"),
			s.declare("bool private halted_;\nmodifier running_() { require(!halted_); _; }"))
	}
	return nil
}
