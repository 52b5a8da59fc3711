package flow

import (
	"math"
	"math/bits"
	"slices"

	"github.com/stip-ci/stip-ci/internal/protocol"
	"github.com/stip-ci/stip-ci/internal/resolve"
)

// Op says how a Value came to be.
type Op uint8

// The values of Op. Comparisons are reduced to Less, Equal and Not.
const (
	Unknown Op = iota // computed from Args in a way that is not known
	Number
	Fixed // a constant that is not a known number
	Immutable
	Param
	Calldata
	Sender
	MsgValue
	TxOrigin
	This
	Timestamp
	BlockNumber
	BlockEntropy // hash, difficulty, prevrandao, coinbase, gas
	Balance
	CodeSize
	Ref  // a place in storage: Slot, with the mapping keys and indices as Args
	Load // what a Ref held
	Result
	Created
	Selector
	Add
	Sub
	Mul
	Div
	Mod
	Pow
	ShiftLeft
	ShiftRight
	BitAnd
	BitOr
	BitXor
	BitNot
	Less
	Equal
	And
	Or
	Not
	Convert // changes the type and keeps the value
	Narrow  // a cast that can lose bits or the sign
	Hash
	Recover
	Encode // tuples, arrays and ABI encodings
	Struct
	Update  // Args[0] with the part called Name replaced by Args[1]
	Part    // of Args[0], picked by Name or by Args[1]
	Length  // of an array in memory or calldata
	Choice  // Args[1] if Args[0], else Args[2]
	Varying // a local that a loop changes
	Counter // a local that a loop steps by one
	OpCount // the number of kinds
)

// Origin is the set of sources that a value is made of.
type Origin uint32

// The members of Origin.
const (
	FromParam Origin = 1 << iota
	FromCalldata
	FromSender
	FromMsgValue
	FromThis
	FromImmutable
	FromState
	FromResult
	FromBalance
	FromCodeSize
	FromCreate
	FromTime
	FromBlockNumber
	FromEntropy
	FromLoop
	FromHash
	FromUnknown

	FromInput  = FromParam | FromCalldata
	FromCaller = FromInput | FromSender | FromMsgValue
	FromBlock  = FromTime | FromBlockNumber | FromEntropy
)

var originOf = [OpCount]Origin{
	Immutable: FromImmutable, Param: FromParam, Calldata: FromCalldata, Sender: FromSender, TxOrigin: FromSender,
	MsgValue: FromMsgValue, This: FromThis, Timestamp: FromTime, BlockNumber: FromBlockNumber, BlockEntropy: FromEntropy,
	Balance: FromBalance, CodeSize: FromCodeSize, Ref: FromState, Load: FromState, Result: FromResult, Created: FromCreate,
	Varying: FromLoop, Counter: FromLoop,
}

// Value is a node of the data-flow graph of one Trace. What a walk reads comes first, to share a line of the cache.
type Value struct {
	Op    Op
	Wraps bool  // the operation has no overflow check
	Bits  int16 // the value is below 2^Bits
	// At counts the events that came before the value was made.
	At int32
	// Origin leaves out what only selects the value, such as keys and conditions; Influence includes it.
	Origin, Influence Origin
	visited           uint32
	Uses              Use
	Reads             ReadSet // the state that influences it
	Args              []*Value
	// Stored is what the trace wrote, on every path to here, to the place that a Load reads.
	Stored *Value
	// Key is equal for values that are computed alike.
	Key    uint64
	Params uint64 // the entry point's parameters that influence it, a bit for each, or for each field of a struct
	Number float64
	Type   *resolve.Type
	Name   string
	// Slot is the place that a Ref, a Load or a declared Immutable names.
	Slot *Slot
	// Event is the call or creation behind a Result or Created.
	Event *Event
	// Use is the weightiest event that the value reaches.
	Use *Event
	Where

	rare *rareFields // nil in most values
}

// rareFields are kept out of Value, whose size decides how much memory a scan takes.
type rareFields struct {
	function *resolve.Function // the internal function that a Fixed names
	fork     *fork             // of a Ref that is one of two places
	// position is the index of an Update of one element, and the length of a `new` array. It is nil where that is not known.
	position *Value
}

// extras gives the value's rare fields, which are nil if it has none.
func (v *Value) extras() rareFields {
	if v.rare == nil {
		return rareFields{}
	}
	return *v.rare
}

// Content gives the arguments that the value is made of, without those that only select it.
func (v *Value) Content() []*Value {
	switch v.Op {
	case Ref, Load, Result, Created, Balance, CodeSize, BlockEntropy:
		return nil
	case Choice:
		return v.Args[1:]
	case Part:
		return v.Args[:1]
	}
	return v.Args
}

// Bare strips conversions.
func (v *Value) Bare() *Value {
	for v.Op == Convert {
		v = v.Args[0]
	}
	return v
}

// Constant reports whether the value is the same in every transaction.
func (v *Value) Constant() bool { return v.Influence&^FromHash == 0 }

// Is reports whether the value is that number. False and true are 0 and 1.
func (v *Value) Is(number float64) bool {
	v = v.Bare()
	return v.Op == Number && v.Number == number
}

// IsCaller reports whether the value is the caller's address, perhaps through a forwarder.
func (v *Value) IsCaller() bool {
	switch v = v.Bare(); v.Op {
	case Sender, TxOrigin:
		return true
	case Choice:
		// A relay may also be asked whom it acts for, or have left that in storage.
		isRelayed := v.Args[0].Origin&FromSender != 0 && v.Influence&FromParam == 0 && v.Type.IsAddress() &&
			(v.Args[1].Bare().Op == Sender || v.Args[2].Bare().Op == Sender)
		return isRelayed || v.Origin&FromSender != 0 && v.Origin&^(FromSender|FromCalldata|FromUnknown) == 0
	}
	return false
}

// Reduces reports whether the value is Args[0] brought into a small range, by a modulo or by masking a hash.
func (v *Value) Reduces() bool {
	return v.Op == Mod || v.Op == BitAnd && v.Args[1].Constant() && v.Bits <= 32 && v.Origin&(FromHash|FromEntropy) != 0
}

// IsBalance reports whether the value is an account's balance of ether or of a token.
func (v *Value) IsBalance() bool {
	return v.Op == Balance || v.Op == Result && v.Event.Known.Answer == protocol.Balance
}

// IsThis reports whether the value is the contract's own address.
func (v *Value) IsThis() bool { return v.Bare().Op == This }

// IsOwnSelector reports whether v is msg.sig.
func (v *Value) IsOwnSelector() bool { return v.Bare().Op == Calldata && v.Bare().Name == "sig" }

// IsChainID reports whether the value is block.chainid.
func (v *Value) IsChainID() bool { return v.Op == Immutable && v.Slot == nil && v.Name == "chainid" }

// ReadBefore reports whether the value was worked out before event ran. Equal reads at different times have one Key.
func (v *Value) ReadBefore(event *Event) bool { return v.At <= event.Index }

// Field gives the value that the trace put in a field of a struct in memory, or nil if it is not known.
func (v *Value) Field(name string) *Value {
	for v = v.Bare(); v.Op == Update; v = v.Args[0].Bare() {
		if v.Name == name {
			return v.Args[1]
		}
	}
	if v.Op != Struct {
		return nil
	}
	for i, field := range v.Type.Fields() {
		if field.Name == name && i < len(v.Args) {
			return v.Args[i]
		}
	}
	return nil
}

// KeyedBy reports whether a key or index of a Ref or Load is influenced by origin.
func (v *Value) KeyedBy(origin Origin) bool {
	for _, key := range v.Args {
		if key.Influence&origin != 0 {
			return true
		}
	}
	return false
}

// Width is the number of bits that the value's type holds.
func (v *Value) Width() int16 {
	switch {
	case v.Type.Reference():
		return lengthBits // a pointer
	case v.Type.Bits == 0:
		return wordBits
	}
	return v.Type.Bits
}

// The most bits that a word, an amount of ether, a timestamp and an array's length have in practice.
const (
	wordBits   = 256
	etherBits  = 90
	timeBits   = 32
	lengthBits = 32
)

// ResultBits bounds an operation's exact result, before any wrapping, given a bound for each operand.
func ResultBits(v *Value, bitsOf func(*Value) int16) int16 {
	switch v.Op {
	case Number:
		return numberBits(v.Number)
	case Add:
		return max(bitsOf(v.Args[0]), bitsOf(v.Args[1])) + 1
	case Mul:
		x, y := bitsOf(v.Args[0]), bitsOf(v.Args[1])
		if min(x, y) <= 1 { // times zero or one
			return max(x, y)
		}
		return x + y
	case Sub:
		if v.Type.Signed {
			return max(bitsOf(v.Args[0]), bitsOf(v.Args[1])) + 1
		}
		return bitsOf(v.Args[0])
	case Div:
		if divisor := v.Args[1].Bare(); divisor.Op == Number {
			return max(bitsOf(v.Args[0])-divisor.Bits+1, 1)
		}
		return bitsOf(v.Args[0])
	case ShiftRight:
		return max(bitsOf(v.Args[0])-smallNumber(v.Args[1], 0), 1)
	case ShiftLeft:
		return bitsOf(v.Args[0]) + smallNumber(v.Args[1], 1<<min(bitsOf(v.Args[1]), 8))
	case Pow:
		return int16(min(int(bitsOf(v.Args[0]))*int(smallNumber(v.Args[1], 1<<min(bitsOf(v.Args[1]), 8))), 2*wordBits))
	case Mod, BitAnd:
		return min(bitsOf(v.Args[0]), bitsOf(v.Args[1]))
	case BitOr, BitXor:
		return max(bitsOf(v.Args[0]), bitsOf(v.Args[1]))
	case Choice:
		return max(bitsOf(v.Args[1]), bitsOf(v.Args[2]))
	case Convert, Narrow:
		return bitsOf(v.Args[0])
	case MsgValue, Balance:
		return etherBits
	case Timestamp, BlockNumber:
		return timeBits
	case Length, Counter, CodeSize:
		return lengthBits
	case Load:
		if v.Slot.Name == "length" {
			return lengthBits
		}
	}
	return v.Width()
}

func numberBits(number float64) int16 {
	if small := uint32(number); float64(small) == number { // nearly all are, and a logarithm is slow
		return int16(bits.Len32(small))
	}
	return int16(math.Ceil(math.Log2(min(math.Abs(number), 0x1p256) + 1)))
}

// StaticBits is the bound that holds with no help from checks.
func StaticBits(v *Value) int16 { return v.Bits }

func smallNumber(v *Value, otherwise int16) int16 {
	if v = v.Bare(); v.Op == Number && v.Number >= 0 && v.Number <= wordBits {
		return int16(v.Number)
	}
	return otherwise
}

// KeyedByAccount reports whether one of the keys of a load is an address.
func (v *Value) KeyedByAccount() bool {
	return slices.ContainsFunc(v.Args, func(key *Value) bool { return key.Type.IsAddress() })
}
