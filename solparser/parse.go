// Package solparser reads Solidity 0.4 to 0.8, with inline assembly, into a small positioned syntax tree.
//
// SolidityLexer.g4 and SolidityParser.g4 state the syntax. The files *_gen.go are derived from them, and call
// the methods in build_*.go as each rule ends.
package solparser

//go:generate go run generate.go

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
)

// Parse reads a whole file. After a syntax error it goes on with the next declaration, so the tree holds
// everything that could be read, and File.Errors says what could not.
func Parse(text string) *File { return parse(text, false) }

// ParseDependency is Parse for imported code. It reads a function's body only when Body is called, so an
// error inside a body may not be among File.Errors.
func ParseDependency(text string) *File {
	file := parse(text, true)
	if len(file.Errors) > 0 { // a body may lack a brace, and have hidden the functions after it
		return Parse(text)
	}
	return file
}

func parse(text string, skipBodies bool) *File {
	file := &File{Text: strings.TrimPrefix(text, "\uFEFF")}
	if len(file.Text) > math.MaxInt32 {
		file.Errors = []*SyntaxError{{Message: fmt.Sprintf("the file is over the limit of %d bytes", math.MaxInt32)}}
		return file
	}
	p := newParser(file, Span{0, int32(len(file.Text))})
	defer p.release()
	p.skipBodies = skipBodies
	p.parseSourceFile()
	if len(p.comments) > 0 {
		file.Comments = slices.Clone(p.comments)
	}
	file.Errors = p.errors
	if file.Errors != nil {
		if cause := wholeFileCause(file.Text); cause != nil {
			file.Errors = []*SyntaxError{cause}
		}
	}
	return file
}

// parser is the state of the generated rules and of the methods that build the tree. Finished nodes wait on
// stacks until the rule around them ends.
type parser struct {
	buffers
	at    int // the next token
	depth int

	file         *File
	skipBodies   bool
	members      *Members  // where declarations go
	contract     *Contract // nil at file level
	function     *Function
	attributes   int // the token after the parameters of that function
	variableName int // the token that names the state variable being read
	symbols      []ImportedSymbol
	nodes        slabs

	resumedAt int          // where reading went on after the last error
	refusal   *SyntaxError // why a rule failed, if the grammar alone cannot say
	errors    []*SyntaxError
}

// buffers are reused from one file to the next.
type buffers struct {
	tokenList
	operands  []operand
	stmts     []Stmt
	variables []*Variable
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

func newParser(file *File, span Span) *parser {
	p := parsers.Get().(*parser)
	p.file, p.members = file, &file.Members
	p.tokenize(file.Text[:span.End], int(span.Start))
	return p
}

// release lets go of every node, so that the pool keeps no tree alive.
func (p *parser) release() {
	const tallestKept = 1 << 12 // clearing the stacks that one huge file left would slow down every later one
	if cap(p.operands)+cap(p.stmts)+cap(p.variables) > tallestKept {
		return
	}
	p.drop(mark{})
	clear(p.operands[:cap(p.operands)])
	clear(p.stmts[:cap(p.stmts)])
	clear(p.variables[:cap(p.variables)])
	*p = parser{buffers: p.buffers}
	parsers.Put(p)
}
