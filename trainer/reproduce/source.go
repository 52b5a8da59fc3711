package reproduce

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/stip-ci/stip-ci/internal/segment"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
	"github.com/stip-ci/stip-ci/trainer/embedding"
)

// The set is labelled by patterns in the text, some of which tracing rightly sees through. So a file is also
// shown as its own tokens, with names replaced by their roles. These words exist only in this experiment.
const (
	sourcePrefix = "source:"
	roles        = "state parameter local function-name modifier-name member name number zero string type"
	keptWords    = `function modifier constructor returns return if else for while do break continue throw revert require assert
		emit new delete assembly public external internal private view pure constant payable true false this _ var
		address bool msg sender value data block timestamp number difficulty blockhash coinbase now tx origin
		call delegatecall send transfer gas balance length keccak256 sha3 selfdestruct add sub mul div
		( ) { } [ ] ; , . ? : = += -= *= /= %= ++ -- + - * / % ** < > <= >= == != ! && || & | ^ << >>`
)

// vocabulary lists this build's words and facts, and then the source's.
type vocabulary struct {
	embedding.Vocabulary
	index map[string]segment.Word
}

func newVocabulary() *vocabulary {
	v := &vocabulary{
		embedding.Vocabulary{Words: slices.Clone(segment.Words()), Facts: slices.Clone(segment.FactNames())}, map[string]segment.Word{},
	}
	add := func(key string) {
		v.index[key] = segment.Word(len(v.Words))
		v.Words = append(v.Words, sourcePrefix+key)
	}
	for _, role := range strings.Fields(roles) {
		add("<" + role + ">")
	}
	for _, word := range strings.Fields(keptWords) {
		add(word)
	}
	for _, name := range markNames {
		v.Facts = append(v.Facts, sourcePrefix+name)
	}
	return v
}

// source gives a function's tokens. Each has the facts that the traced sequences hold about the code that starts at it.
func (v *vocabulary) source(file *solparser.File, function *solparser.Function, facts map[int32]segment.Facts) dataset.Sequence {
	names := rolesOfNames(file, function)
	var sequence dataset.Sequence
	previous := ""
	a := annotator{tokens: slices.Collect(file.Tokens(function.Span)), isName: func(text string) bool { return names[text] != "" }}
	for _, token := range a.tokens {
		a.facts = append(a.facts, facts[token.Start])
	}
	a.annotate(function)
	for i, token := range a.tokens {
		word, kept := v.index[token.Text]
		if role, declared := names[token.Text]; declared && (previous != "." || !kept) {
			word = v.index[role]
		} else if !kept {
			word = v.index[roleOfText(token.Text, previous)]
		}
		sequence.Tokens = append(sequence.Tokens, dataset.Token{Word: word, Facts: a.facts[i]})
		previous = token.Text
	}
	return sequence
}

func rolesOfNames(file *solparser.File, function *solparser.Function) map[string]string {
	names := map[string]string{}
	for _, contract := range file.Contracts {
		for _, variable := range contract.Variables {
			names[variable.Name] = "<state>"
		}
	}
	for _, other := range dataset.Functions(file) {
		names[other.Name] = "<function-name>"
		if other.Kind == solparser.Modifier {
			names[other.Name] = "<modifier-name>"
		}
	}
	solparser.Walk(function, func(node solparser.Node) bool {
		if variable, ok := node.(*solparser.Variable); ok {
			names[variable.Name] = "<local>"
		}
		return true
	})
	for _, variable := range function.Returns {
		names[variable.Name] = "<local>"
	}
	for _, variable := range function.Params {
		names[variable.Name] = "<parameter>"
	}
	return names
}

func roleOfText(text, previous string) string {
	switch {
	case text == "0":
		return "<zero>"
	case unicode.IsDigit(rune(text[0])):
		return "<number>"
	case strings.ContainsAny(text, `"'`):
		return "<string>"
	case previous == ".":
		return "<member>"
	case slices.Contains([]string{"uint", "int", "bytes", "string"}, strings.TrimRightFunc(text, unicode.IsDigit)):
		return "<type>"
	}
	return "<name>"
}

func (v *vocabulary) check() error {
	if most := 64 * len(segment.Facts{}); len(v.Facts) > most {
		return fmt.Errorf("this build's facts and the experiment's are %d together, and a token holds %d", len(v.Facts), most)
	}
	return nil
}
