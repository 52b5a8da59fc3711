package pairs

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/stip-ci/stip-ci/internal/filter"
	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
	"github.com/stip-ci/stip-ci/trainer/dataset"
)

// site is a function that edits are made in. All that is known of it comes from its syntax and from where its names are
// declared. Nothing comes from the segmenter, whose blind spots the student would otherwise learn.
type site struct {
	file     *solparser.File
	contract *resolve.Contract
	function *solparser.Function
	body     *solparser.Block
	version  resolve.Version
	access   access
	// hasOneAdmin has added guards name one account. A list of accounts that each draw on their own record is one of customers.
	hasOneAdmin bool

	spots  []*spot // in source order
	locals map[string]*solparser.Variable
	values map[string][]solparser.Expr // all that is assigned to each local

	random   *rand.Rand
	variants []variant
}

// spot is a statement that stands directly in a block, outside assembly, and so can be moved, dropped or wrapped.
type spot struct {
	solparser.Stmt
	block      *solparser.Block
	conditions []solparser.Expr // of the branches around it
	inLoop     bool
	unchecked  bool
}

// variant is one edited form of a site, with what the edit makes true of the code in focus.
type variant struct {
	kind   string // RULE/NAME
	label  dataset.Range
	change change
}

var (
	silence = dataset.Exactly(dataset.Silence)
	note    = dataset.Exactly(dataset.Note)
	flawed  = dataset.Exactly(dataset.Finding)
)

func newSite(contract *resolve.Contract, function *solparser.Function, version resolve.Version) *site {
	s := &site{
		file: contract.Unit.Source.Tree, contract: contract, function: function, body: function.Body(), version: version,
		locals: map[string]*solparser.Variable{}, values: map[string][]solparser.Expr{},
	}
	if s.body == nil {
		return nil
	}
	for _, variable := range slices.Concat(function.Params, function.Returns) {
		if variable.Name != "" {
			s.locals[variable.Name] = variable
		}
	}
	solparser.Walk(s.body, func(node solparser.Node) bool {
		switch node := node.(type) {
		case *solparser.Declaration:
			for _, variable := range node.Variables {
				if variable != nil {
					s.locals[variable.Name] = variable
					s.assign(variable.Name, node.Value)
				}
			}
		case *solparser.Assign:
			s.assign(identName(node.Target), node.Value)
		}
		return true
	})
	s.list(s.body, spot{})
	s.access = s.readAccess()
	return s
}

func (s *site) assign(name string, value solparser.Expr) {
	if value != nil && s.locals[name] != nil {
		s.values[name] = append(s.values[name], value)
	}
}

func (s *site) list(stmt solparser.Stmt, around spot) {
	switch stmt := stmt.(type) {
	case *solparser.Block:
		around.block, around.unchecked = stmt, around.unchecked || stmt.Unchecked
		for _, inner := range stmt.Stmts {
			at := around
			at.Stmt = inner
			s.spots = append(s.spots, &at)
			if guardOf(inner) == nil {
				s.list(inner, around)
			}
		}
	case *solparser.If:
		around.conditions = append(slices.Clip(around.conditions), stmt.Cond)
		s.list(stmt.Then, around)
		s.list(stmt.Else, around)
	case *solparser.Loop:
		around.inLoop = true
		s.list(stmt.Body, around)
	}
}

// add makes a variant.
func (s *site) add(kind string, label dataset.Range, changes ...change) {
	s.variants = append(s.variants, variant{kind, label, join(changes...)})
}

func pick[T any](s *site, choices ...T) T { return choices[s.random.IntN(len(choices))] }

// oneIn is true once in n times.
func (s *site) oneIn(n int) bool { return s.random.IntN(n) == 0 }

func (s *site) text(node solparser.Node) string { return s.file.Source(node) }

// spliced is the text of outer with that of inner replaced.
func (s *site) spliced(outer, inner solparser.Node, text string) string {
	return s.file.Text[outer.Range().Start:inner.Range().Start] + text + s.file.Text[inner.Range().End:outer.Range().End]
}

// code is a node's text in a form that can be compared.
func (s *site) code(node solparser.Node) string {
	return strings.ReplaceAll(finding.Code(s.file, node.Range()), "_msgSender()", "msg.sender")
}

// reads reports whether expr stands anywhere under root.
func (s *site) reads(root solparser.Node, expr solparser.Expr) bool {
	name, code := rootName(expr), s.code(expr)
	return holds(root, func(e solparser.Expr) bool { return rootName(e) == name && s.code(e) == code })
}

// derivesFrom reports whether root reads expr, itself or through the locals that it uses.
func (s *site) derivesFrom(root solparser.Node, expr solparser.Expr) bool {
	seen := map[string]bool{}
	for queue := []solparser.Node{root}; len(queue) > 0; queue = queue[1:] {
		if s.reads(queue[0], expr) {
			return true
		}
		find(queue[0], func(ident *solparser.Ident) bool {
			if !seen[ident.Name] {
				seen[ident.Name] = true
				for _, value := range s.values[ident.Name] {
					queue = append(queue, value)
				}
			}
			return false
		})
	}
	return false
}

func (s *site) where(match func(*spot) bool) []*spot {
	return filter.Where(s.spots, match)
}

func (s *site) before(node solparser.Node) []*spot {
	return s.where(func(at *spot) bool { return at.Range().End <= node.Range().Start })
}

func (s *site) after(node solparser.Node) []*spot {
	return s.where(func(at *spot) bool { return at.Range().Start >= node.Range().End })
}

// holdsSpots reports whether a statement is a block, branch or loop whose statements are spots themselves.
func (s *site) holdsSpots(at *spot) bool {
	return slices.ContainsFunc(s.spots, func(inner *spot) bool { return inner != at && at.Range().Contains(inner.Range()) })
}

// stateVariable gives the state variable or constant of that name, or nil.
func (s *site) stateVariable(name string) *resolve.Variable {
	if s.locals[name] != nil {
		return nil
	}
	variable, _ := s.contract.Member(name).(*resolve.Variable)
	return variable
}

// storageRoot gives the state variable that expr lies in, through a storage pointer too, or nil.
func (s *site) storageRoot(expr solparser.Expr) *resolve.Variable {
	name := rootName(expr)
	if local := s.locals[name]; local != nil && local.Location == solparser.Storage && identName(expr) == "" && len(s.values[name]) == 1 {
		name = rootName(s.values[name][0])
	}
	return s.stateVariable(name)
}

// isCaller also knows a local that only ever holds the caller.
func (s *site) isCaller(expr solparser.Expr) bool {
	expr = uncast(expr)
	values := s.values[identName(expr)]
	return isCaller(expr) || len(values) == 1 && isCaller(uncast(values[0]))
}

// parameter gives the name of the parameter that expr is, if it has one of these types and is never assigned to.
func (s *site) parameter(expr solparser.Expr, types ...string) string {
	name := identName(expr)
	if variable := s.locals[name]; slices.Contains(s.function.Params, variable) &&
		len(s.values[name]) == 0 && slices.Contains(types, identName(variable.Type)) {
		return name
	}
	return ""
}

// givesToModifier reports whether the arguments of one of the site's modifiers mention a name.
func (s *site) givesToModifier(name string) bool {
	return slices.ContainsFunc(s.function.Modifiers, func(modifier *solparser.Invocation) bool { return mentions(modifier, name) })
}

func exposed(function *solparser.Function) bool {
	return function.Kind != solparser.Constructor && function.Kind != solparser.Modifier && function.BodySpan.End > 0 &&
		function.Visibility != solparser.Internal && function.Visibility != solparser.Private
}

func changesState(function *solparser.Function) bool {
	return function.Mutability != solparser.View && function.Mutability != solparser.Pure
}

// isAction reports whether the site is a named function with which a transaction can change state.
func (s *site) isAction() bool { return s.canBeAction() && exposed(s.function) }

// canBeAction reports whether it is one after publish.
func (s *site) canBeAction() bool {
	return s.function.Kind == solparser.PlainFunction && changesState(s.function) && s.contract.Decl.Kind != solparser.Library
}

// others lists the file's other functions whose text holds part.
func (s *site) others(part string) (others []*solparser.Function) {
	for _, function := range dataset.Functions(s.file) {
		if function != s.function && strings.Contains(s.text(function), part) && function.Body() != nil {
			others = append(others, function)
		}
	}
	return others
}

func (s *site) inherits(parts ...string) bool {
	lineage := s.contract.Lineage()
	return slices.ContainsFunc(lineage.Order[1:], func(base *resolve.Contract) bool { return named(base.Decl.Name, parts...) }) ||
		slices.ContainsFunc(lineage.Missing, func(name string) bool { return named(name, parts...) })
}

// isLeaf reports whether no contract of the file inherits from the site's.
func (s *site) isLeaf() bool {
	for _, other := range s.contract.Unit.Contracts {
		if slices.Contains(other.Lineage().Order[1:], s.contract) {
			return false
		}
	}
	return true
}
