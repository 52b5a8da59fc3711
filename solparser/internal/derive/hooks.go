package derive

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
)

// hook tells which of the parser's methods belong to a rule. For the rule foo, exitFoo runs once the rule has
// matched, and aroundFoo is called in place of parseFoo.
type hook struct {
	exit      bool
	takesMark bool // exitFoo is told where the rule began
	mayRefuse bool // exitFoo returns whether the match stands
	around    bool
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// findHooks reads the package's methods, and gives the hooks by rule.
func findHooks(dir string, rules []rule) ([]hook, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	hooks := make([]hook, len(rules))
	for _, path := range files {
		if strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, "_gen.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if method, ok := declaration.(*ast.FuncDecl); ok && method.Recv != nil {
				if err := addHook(hooks, rules, method); err != nil {
					return nil, err
				}
			}
		}
	}
	return hooks, nil
}

func addHook(hooks []hook, rules []rule, method *ast.FuncDecl) error {
	name, exit := strings.CutPrefix(method.Name.Name, "exit")
	name, around := strings.CutPrefix(name, "around")
	if !exit && !around {
		return nil
	}
	i := slices.IndexFunc(rules, func(r rule) bool { return title(r.name) == name })
	switch {
	case i < 0:
		return fmt.Errorf("method %s names no rule of the grammar", method.Name.Name)
	case around:
		hooks[i].around = true
	default:
		hooks[i].exit = true
		hooks[i].takesMark = method.Type.Params.NumFields() > 0
		hooks[i].mayRefuse = method.Type.Results.NumFields() > 0
	}
	return nil
}

// finish gives the statements that end a rule that has matched.
func (h hook) finish(rule string) string {
	if !h.exit {
		return "return true"
	}
	call := "p.exit" + title(rule) + "()"
	if h.takesMark {
		call = "p.exit" + title(rule) + "(m)"
	}
	if h.mayRefuse {
		return "return " + call
	}
	return call + "\nreturn true"
}

// dispatchSource lets tests build a tree from the stock parser's rules.
func dispatchSource(n *network, hooks []hook) []byte {
	var c code
	c.line("%sfunc (p *parser) finishRule(rule int, m mark) bool {\nswitch rule {", header)
	for i, r := range n.rules {
		if hooks[i].exit {
			c.line("case %d:\n%s", i, hooks[i].finish(r.name))
		}
	}
	c.line("}\nreturn true\n}")
	return c.Bytes()
}
