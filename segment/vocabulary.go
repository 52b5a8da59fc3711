package segment

// Word says what kind of thing a token is. Its number is private to a build: files store names.
type Word uint16

// Fact is something known about a token. Its number is private to a build: files store names.
type Fact uint8

var (
	wordNames = []string{"entry", "call", "write", "require", "tx.origin"}
	factNames = []string{"sink", "from-caller", "from-state"}
)

// Words lists every word's name, indexed by Word.
func Words() []string { return wordNames }

// FactNames lists every fact's name, indexed by Fact.
func FactNames() []string { return factNames }

func (w Word) String() string { return wordNames[w] }
func (f Fact) String() string { return factNames[f] }
