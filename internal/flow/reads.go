package flow

// ReadSet tells roughly what state a value rests on: it has one bit for each state variable and for each account that was
// asked something. Several may share a bit, so a search can skip a value that lacks a bit, but must look into one that has it.
type ReadSet uint64

// The set of ether balances, and the set of everything.
const (
	ReadsEther    ReadSet = 1
	ReadsAnything         = ^ReadSet(0)
)

// ReadsSigner is the set of the accounts that are recovered from signatures.
const ReadsSigner ReadSet = 1 << (readSetBits - 1)

const readSetBits = 64

// ReadSet is the set of the slot's variable.
func (s *Slot) ReadSet() ReadSet { return 1 << ((s.Variable().number + 1) % readSetBits) }

// AnswersOf is the set of the results of calls to an account.
func AnswersOf(account *Value) ReadSet { return 1 << (account.Bare().Key % readSetBits) }

// readsOps has a bit for each Op that can have ownReads.
const readsOps uint64 = 1<<Load | 1<<Result | 1<<Balance | 1<<Recover

// ownReads leaves out what the value's arguments read.
func ownReads(v *Value) ReadSet {
	switch v.Op {
	case Load:
		if v.Stored != nil {
			return v.Slot.ReadSet() | v.Stored.Reads
		}
		return v.Slot.ReadSet()
	case Result:
		return AnswersOf(v.Args[0])
	case Balance:
		return ReadsEther
	case Recover:
		return ReadsSigner
	}
	return 0
}
