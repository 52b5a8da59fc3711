package segment

import "github.com/stip-ci/stip-ci/internal/flow"

// The vocabulary is closed, so no name from scanned or training code can enter a weights file.
// Weights refer to words and facts by name: never rename one, and give a changed meaning a new name.

// Word says what kind of thing a token is. Its number is private to a build: files store names.
type Word uint16

// Fact is something known about a token. Its number is private to a build: files store names.
type Fact uint8

var wordNames, factNames = make([]string, 0, 128), make([]string, 0, 256)

func word(name string) Word {
	wordNames = append(wordNames, name)
	return Word(len(wordNames) - 1)
}

func fact(name string) Fact {
	factNames = append(factNames, name)
	return Fact(len(factNames) - 1)
}

// Words lists every word's name, indexed by Word.
func Words() []string { return wordNames }

// FactNames lists every fact's name, indexed by Fact.
func FactNames() []string { return factNames }

func (w Word) String() string { return wordNames[w] }
func (f Fact) String() string { return factNames[f] }

// Words for what a function does.
var (
	wordEntry        = word("entry")
	wordCheck        = word("require")
	wordBranch       = word("if")
	wordEmit         = word("emit")
	wordReturn       = word("return")
	wordSelfdestruct = word("selfdestruct")
	wordMissing      = word("missing-call")
	wordNew          = word("new")
	wordCreate       = word("create")
	wordCreate2      = word("create2")

	wordEarlyWrite = word("early-write")
	wordLateCall   = word("late-call")
	wordSet        = word("write")
	wordClear      = word("write.zero")
	wordFlag       = word("write.constant")
	wordIncrease   = word("write.add")
	wordDecrease   = word("write.subtract")
	wordStamp      = word("write.time")

	callWords = [...]Word{
		flow.Method:   word("call"),
		flow.LowLevel: word("call.low-level"),
		flow.Stipend:  word("call.stipend"),
		flow.Static:   word("staticcall"),
		flow.Delegate: word("delegatecall"),
	}
)

// Words for what the rest of the contract does.
var (
	wordSetter     = word("setter")
	wordSpendsPaid = word("spends-msg.value")
	wordOpenTarget = word("target-changes-owner")
	wordForwarder  = word("trusts-forwarder")
)

// Words for values.
var opWords = [...]Word{
	flow.Unknown: word("unknown"), flow.Number: word("number"), flow.Fixed: word("constant"), flow.Immutable: word("immutable"),
	flow.Param: word("parameter"), flow.Calldata: word("msg.data"), flow.Sender: word("msg.sender"),
	flow.MsgValue: word("msg.value"), flow.TxOrigin: word("tx.origin"), flow.This: word("this"),
	flow.Timestamp: word("block.timestamp"), flow.BlockNumber: word("block.number"), flow.BlockEntropy: word("block.entropy"),
	flow.Balance: word("balance"), flow.CodeSize: word("code.length"), flow.Ref: word("storage"), flow.Load: word("state"),
	flow.Result: word("result"), flow.Created: word("created"), flow.Selector: word("selector"),
	flow.Add: word("+"), flow.Sub: word("-"), flow.Mul: word("*"), flow.Div: word("/"), flow.Mod: word("%"), flow.Pow: word("**"),
	flow.ShiftLeft: word("<<"), flow.ShiftRight: word(">>"),
	flow.BitAnd: word("&"), flow.BitOr: word("|"), flow.BitXor: word("^"), flow.BitNot: word("~"),
	flow.Less: word("<"), flow.Equal: word("=="), flow.And: word("&&"), flow.Or: word("||"), flow.Not: word("!"),
	flow.Convert: word("convert"), flow.Narrow: word("cast"), flow.Hash: word("hash"), flow.Recover: word("ecrecover"),
	flow.Encode: word("encode"), flow.Struct: word("struct"), flow.Update: word("update"), flow.Part: word("part"),
	flow.Length: word("length"), flow.Choice: word("?:"), flow.Varying: word("accumulator"), flow.Counter: word("counter"),
}

// useWords name what a value goes on to do, weightiest first.
var useWords = [...]struct {
	use  flow.Use
	word Word
}{
	{flow.DecidesPayee, word("decides-payee")},
	{flow.DecidesPayment, word("decides-payment")},
	{flow.Paid, word("is-paid")},
	{flow.Called, word("is-called")},
	{flow.DecidesCall, word("decides-call")},
	{flow.DecidesWrite, word("decides-write")},
	{flow.DecidesReturn, word("decides-return")},
	{flow.Stored, word("is-stored")},
	{flow.AsIndex, word("is-index")},
	{flow.AsKey, word("is-key")},
	{flow.Decides, word("decides-branch")},
	{flow.Checked, word("is-checked")},
	{flow.Passed, word("is-passed")},
	{flow.Returned, word("is-returned")},
	{flow.AsSalt, word("is-salt")},
	{flow.Charged, word("is-charged")},
	{flow.Compared, word("is-compared")},
}
