package overflow

import (
	"fmt"
	"slices"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fix"
	"github.com/stip-ci/stip-ci/internal/flow"
	"github.com/stip-ci/stip-ci/internal/resolve"
	"github.com/stip-ci/stip-ci/solparser"
)

// castFixes drafts SafeCast and a bound for a cast, unless it may be meant to lose bits.
func (m mender) castFixes() []finding.Fix {
	cast, ok := m.path.Node().(*solparser.Call)
	if !ok || len(cast.Args) != 1 || !fix.IsCast(cast) || fix.Holds(m.Function.Decl, handlesBits) {
		return nil
	}
	from, to := m.result.Args[0].Type, m.result.Type
	// No ordinary payment fits in so few bits. The type is what is wrong, and a bound would close the function.
	isTooSmallForEther := m.result.Args[0].Bare().Op == flow.MsgValue && to.Bits < 64
	if from.Bits == 0 || isTooSmallForEther || fix.Holds(cast.Args[0], isNegation) || m.addsTwosComplement() {
		return nil
	}
	drafts := m.safeCast(cast, from, to)
	if m.Repeatable(cast.Args[0]) {
		drafts = append(drafts, m.bound(m.fits(cast, from, to), "out of range")...)
	}
	return drafts
}

// handlesBits matches the marks of code that packs or unpacks words.
func handlesBits(node solparser.Node) bool {
	switch node := node.(type) {
	case *solparser.Binary:
		return node.Op >= solparser.ShiftLeft && node.Op <= solparser.BitXor
	case *solparser.Assign:
		return node.Op >= solparser.ShiftLeft && node.Op <= solparser.BitXor
	case *solparser.Call:
		target := resolve.Elementary(resolve.LastName(node.Callee))
		return target != nil && (target.Kind == resolve.FixedBytes || target.Kind == resolve.Integer && target.Bits == 160)
	}
	return false
}

// addsTwosComplement matches `total + uint256(change)` where the sum can wrap, which is a way to add a change of either sign.
func (m mender) addsTwosComplement() bool {
	x, _ := operandsOf(m.path[len(m.path)-2])
	return m.result.Args[0].Type.Signed && x != nil && (m.Version.Wraps() || m.uncheckedBlock() != nil)
}

func isNegation(node solparser.Node) bool {
	unary, ok := node.(*solparser.Unary)
	return ok && (unary.Op == solparser.Sub || unary.Op == solparser.BitNot)
}

func (m mender) safeCast(cast *solparser.Call, from, to *resolve.Type) []finding.Fix {
	name := fmt.Sprintf("toUint%d", to.Bits)
	if to.Signed {
		name = fmt.Sprintf("toInt%d", to.Bits)
	}
	converts := func(helper *resolve.Function) bool {
		params := helper.Params()
		takes := len(params) == 1 && params[0].Kind == resolve.Integer && params[0].Signed == from.Signed && params[0].Bits >= from.Bits
		return takes && helper != m.Function && slices.Equal(helper.Returns(), []*resolve.Type{to})
	}
	for _, library := range []string{"SafeCast", "SafeCastUpgradeable", "SafeCastLib"} {
		if helpers := fix.Overloads(m.Function.Lookup(library), name); slices.ContainsFunc(helpers, converts) {
			return fix.Draft("Use "+library+"."+name, m.Replace(cast.Callee.Range(), library+"."+name))
		}
	}
	return nil
}

// fits gives the condition under which a cast keeps its number.
func (m mender) fits(cast *solparser.Call, from, to *resolve.Type) string {
	x := m.Operand(cast.Args[0])
	switch {
	case from.Signed && to.Signed:
		return m.Tree.Source(cast) + " == " + x
	case from.Signed && from.Bits <= to.Bits:
		return x + " >= 0"
	case from.Signed:
		return fmt.Sprintf("%s >= 0 && %[1]s < 2**%d", x, to.Bits)
	case to.Signed:
		return fmt.Sprintf("%s < 2**%d", x, to.Bits-1)
	case m.Version >= 7: // type(T).max came in the course of 0.6
		return fmt.Sprintf("%s <= type(%s).max", x, m.Tree.Source(cast.Callee))
	}
	return fmt.Sprintf("%s < 2**%d", x, to.Bits)
}
