package segment

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/flow"
)

// The vocabulary is closed, so no name from scanned or training code can enter a weights file.
// Weights refer to words and facts by name: never rename one, and give a changed meaning a new name.

// Word says what kind of thing a token is. Its number is private to a build: files store names.
type Word uint16

// Fact is something known about a token. Its number is private to a build: files store names.
type Fact uint16

var wordNames, factNames, factMeanings []string

// NewWord adds a word to the vocabulary. Call it only to initialise a package variable.
func NewWord(name string) Word {
	if slices.Contains(wordNames, name) {
		panic("two words are called " + name)
	}
	wordNames = append(wordNames, name)
	return Word(len(wordNames) - 1)
}

// NewFact adds a fact to the vocabulary, with a sentence for docs/facts.md. Call it only to initialise a package variable.
func NewFact(name, meaning string) Fact {
	if slices.Contains(factNames, name) {
		panic("two facts are called " + name)
	}
	if len(factNames) == maxFacts-spareFacts {
		panic("no room for the fact " + name + ": raise maxFacts")
	}
	factNames, factMeanings = append(factNames, name), append(factMeanings, meaning)
	return Fact(len(factNames) - 1)
}

// Words lists every word's name, indexed by Word.
func Words() []string { return wordNames }

// FactNames lists every fact's name, indexed by Fact.
func FactNames() []string { return factNames }

func (w Word) String() string { return wordNames[w] }
func (f Fact) String() string { return factNames[f] }

// Meaning says in one sentence when the fact holds.
func (f Fact) Meaning() string { return factMeanings[f] }

// Words for what a function does.
var (
	WordEntry        = NewWord("entry")
	WordRequire      = NewWord("require")
	WordIf           = NewWord("if")
	WordEmit         = NewWord("emit")
	WordReturn       = NewWord("return")
	WordSelfdestruct = NewWord("selfdestruct")
	WordMissingCall  = NewWord("missing-call")
	WordNew          = NewWord("new")
	WordCreate       = NewWord("create")
	WordCreate2      = NewWord("create2")

	WordWrite         = NewWord("write")
	WordWriteZero     = NewWord("write.zero")
	WordWriteConstant = NewWord("write.constant")
	WordWriteAdd      = NewWord("write.add")
	WordWriteSubtract = NewWord("write.subtract")
	WordWriteTime     = NewWord("write.time")

	CallWords = [...]Word{
		flow.Method:   NewWord("call"),
		flow.LowLevel: NewWord("call.low-level"),
		flow.Stipend:  NewWord("call.stipend"),
		flow.Static:   NewWord("staticcall"),
		flow.Delegate: NewWord("delegatecall"),
	}
)

// OpWords name values by how they came to be.
var OpWords = func() (words [flow.Counter + 1]Word) {
	for op := range words {
		words[op] = NewWord(flow.Op(op).String())
	}
	return words
}()

// useWords name what a value goes on to do, weightiest first.
var useWords = [...]struct {
	use  flow.Use
	word Word
}{
	{flow.DecidesPayee, NewWord("decides-payee")},
	{flow.DecidesPayment, NewWord("decides-payment")},
	{flow.Paid, NewWord("is-paid")},
	{flow.Called, NewWord("is-called")},
	{flow.DecidesCall, NewWord("decides-call")},
	{flow.DecidesWrite, NewWord("decides-write")},
	{flow.DecidesReturn, NewWord("decides-return")},
	{flow.Stored, NewWord("is-stored")},
	{flow.AsIndex, NewWord("is-index")},
	{flow.AsKey, NewWord("is-key")},
	{flow.Decides, NewWord("decides-branch")},
	{flow.Checked, NewWord("is-checked")},
	{flow.Passed, NewWord("is-passed")},
	{flow.Returned, NewWord("is-returned")},
	{flow.AsSalt, NewWord("is-salt")},
	{flow.Charged, NewWord("is-charged")},
	{flow.Compared, NewWord("is-compared")},
}
