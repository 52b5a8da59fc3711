package scan

import (
	"iter"
	"strings"

	"github.com/stip-ci/stip-ci/solparser"
)

// symbol is a name that a file declares, and what it means for other code to mention it.
type symbol struct {
	declaration
	role role
}

type role uint8

const (
	asMember role = iota // a function that runs, or a variable or field that is read
	asMethod             // a function that is called on another contract
	asType               // a contract or interface of which a value is held or made
	asBase               // a contract that is inherited
)

// code is a file's text, in the passages that can use a symbol. It keeps no tree alive.
type code struct {
	text     string
	passages []passage
	exposed  []string // the functions that other contracts can call
	// words has, for each passage, a bit for each of its words. It is made once the text is seen to hold a name that is looked for.
	words [][4]uint64
	// calls are those of its contracts, under true, and of the rest. Each is read when it is first asked for.
	calls map[bool]*calls
}

// passage is a part of one declaration.
type passage struct {
	text string
	kind passageKind
	// inContract is set for a part of a contract that holds state.
	inContract bool
	// isExposed is set for the type of a variable or function that other contracts can call.
	isExposed bool
	// name is that of the function, variable or import that the passage belongs to.
	name string
}

type passageKind uint8

const (
	statements   passageKind = iota // a function's body, its parameters, or its use of a modifier
	valueType                       // the type of a variable, of a field, or of what a function returns
	inheritance                     // the name of a base
	importedName                    // a name that an import gives an alias
	attachment                      // the free functions that a `using` lists, which may be operators
)

// codeOf reads a file of the graph when it is first asked for.
func (s *Session) codeOf(path string) *code {
	n := s.graph.nodes[path]
	if n.code == nil {
		n.code = newCode(s.outline(path))
	}
	return n.code
}

// newCode gives no passage for a nil tree.
func newCode(tree *solparser.File) *code {
	if tree == nil {
		return &code{}
	}
	c := &code{text: tree.Text}
	for _, directive := range tree.Imports {
		for _, imported := range directive.Symbols {
			if imported.Alias != imported.Name {
				c.passages = append(c.passages, passage{text: imported.Name, kind: importedName, name: imported.Alias})
			}
		}
	}
	for _, using := range tree.Usings {
		if len(using.Functions) > 0 {
			c.add(passage{kind: attachment}, using.Start, using.End)
		}
	}
	c.addMembers(&tree.Members, false)
	for _, contract := range tree.Contracts {
		inContract := contract.HoldsState()
		for _, base := range contract.Bases {
			name := base.Name.Range()
			c.add(passage{kind: inheritance, inContract: inContract}, name.Start, name.End)
			c.add(passage{inContract: inContract}, name.End, base.End)
		}
		c.addMembers(&contract.Members, inContract)
	}
	return c
}

func (c *code) add(p passage, start, end int32) {
	if start < end {
		p.text = c.text[start:end]
		c.passages = append(c.passages, p)
	}
}

func (c *code) addMembers(members *solparser.Members, inContract bool) {
	addList := func(p passage, list []*solparser.Variable) {
		if len(list) > 0 {
			c.add(p, list[0].Start, list[len(list)-1].End)
		}
	}
	for _, variable := range members.Variables {
		isExposed := variable.Visibility == solparser.Public
		c.add(passage{kind: valueType, inContract: inContract, isExposed: isExposed, name: variable.Name}, variable.Start, variable.End)
	}
	for _, definition := range members.Structs {
		for _, field := range definition.Fields {
			c.add(passage{kind: valueType, name: field.Name}, field.Start, field.End)
		}
	}
	for _, function := range members.Functions {
		addList(passage{kind: valueType, inContract: inContract, isExposed: isExposed(function), name: function.Name}, function.Returns)
		if function.BodySpan.End == 0 {
			continue
		}
		if inContract && isExposed(function) {
			c.exposed = append(c.exposed, function.Name)
		}
		part := passage{inContract: inContract, name: function.Name}
		addList(part, function.Params)
		for _, modifier := range function.Modifiers {
			if function.Kind == solparser.Constructor {
				c.add(part, modifier.Name.Range().End, modifier.End) // a base's name is no value of its type
			} else {
				c.add(part, modifier.Start, modifier.End)
			}
		}
		c.add(part, function.BodySpan.Start, function.BodySpan.End)
	}
}

// using yields the passages that use a symbol.
func (c *code) using(s symbol) iter.Seq[*passage] {
	return func(yield func(*passage) bool) {
		if c.words == nil && strings.Contains(c.text, s.name) {
			c.noteWords()
		}
		index, bit := wordBit(s.name)
		for i := range c.words {
			if c.words[i][index]&bit != 0 && c.passages[i].uses(s) && !yield(&c.passages[i]) {
				return
			}
		}
	}
}

func (c *code) noteWords() {
	c.words = make([][4]uint64, len(c.passages))
	for i := range c.passages {
		for word := range solparser.Words(c.passages[i].text) {
			index, bit := wordBit(word)
			c.words[i][index] |= bit
		}
	}
}

// wordBit picks one of 256 bits by a word's length and a few of its letters.
func wordBit(word string) (index int, bit uint64) {
	var hash byte
	if size := len(word); size > 0 {
		hash = byte(size)*29 + word[0]*7 + word[size/2]*59 + word[size-1]
	}
	return int(hash / 64), 1 << (hash % 64)
}

// callersOf names the functions of the file's contracts that mention another.
func (c *code) callersOf(function string) (callers []string) {
	for p := range c.using(symbol{declaration{name: function}, asMember}) {
		if p.inContract && p.kind == statements {
			callers = append(callers, p.name)
		}
	}
	return callers
}

// uses goes by the text, and so takes a namesake, or a word of a comment, for the symbol too.
func (p *passage) uses(s symbol) bool {
	if p.kind != importedName && (p.kind == inheritance) != (s.role == asBase) {
		return false
	}
	for at := range solparser.Occurrences(p.text, s.name) {
		if s.role.fits(p.text[:at], p.text[at+len(s.name):]) {
			return true
		}
	}
	return false
}

// fits judges by what stands before and after a name.
func (r role) fits(before, after string) bool {
	switch r {
	case asType: // neither `Name.member` nor `type(Name)` is a value of that type
		return !strings.HasPrefix(after, ".") && !strings.HasSuffix(before, " type(")
	case asMethod:
		before = strings.TrimRight(before, " \t\r\n")
		return strings.HasSuffix(before, ".") || strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
	}
	return true
}
