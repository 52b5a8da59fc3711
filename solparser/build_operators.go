package solparser

// The ranks of operators, from the loosest, as in the Solidity manual's order of precedence.
const (
	assignmentRank uint8 = iota + 1 // `?:` too
	orRank
	andRank
	equalityRank
	comparisonRank
	bitOrRank
	bitXorRank
	bitAndRank
	shiftRank
	sumRank
	productRank
	powerRank
)

var operators = [tokenKinds]struct {
	op   Operator
	rank uint8
}{
	tokAssign:                  {NoOperator, assignmentRank},
	tokQuestion:                {NoOperator, assignmentRank},
	tokPlusAssign:              {Add, assignmentRank},
	tokMinusAssign:             {Sub, assignmentRank},
	tokStarAssign:              {Mul, assignmentRank},
	tokSlashAssign:             {Div, assignmentRank},
	tokPercentAssign:           {Mod, assignmentRank},
	tokShiftLeftAssign:         {ShiftLeft, assignmentRank},
	tokShiftRightAssign:        {ShiftRight, assignmentRank},
	tokShiftRightLogicalAssign: {ShiftRight, assignmentRank},
	tokAmpersandAssign:         {BitAnd, assignmentRank},
	tokBarAssign:               {BitOr, assignmentRank},
	tokCaretAssign:             {BitXor, assignmentRank},
	tokOr:                      {Or, orRank},
	tokAnd:                     {And, andRank},
	tokEqual:                   {Equal, equalityRank},
	tokNotEqual:                {NotEqual, equalityRank},
	tokLess:                    {Less, comparisonRank},
	tokLessEqual:               {LessEqual, comparisonRank},
	tokGreater:                 {Greater, comparisonRank},
	tokGreaterEqual:            {GreaterEqual, comparisonRank},
	tokBar:                     {BitOr, bitOrRank},
	tokCaret:                   {BitXor, bitXorRank},
	tokAmpersand:               {BitAnd, bitAndRank},
	tokShiftLeft:               {ShiftLeft, shiftRank},
	tokShiftRight:              {ShiftRight, shiftRank},
	tokShiftRightLogical:       {ShiftRight, shiftRank},
	tokPlus:                    {Add, sumRank},
	tokMinus:                   {Sub, sumRank},
	tokStar:                    {Mul, productRank},
	tokSlash:                   {Div, productRank},
	tokPercent:                 {Mod, productRank},
	tokPower:                   {Pow, powerRank},
	tokBang:                    {op: Not},
	tokTilde:                   {op: BitNot},
	tokIncrement:               {op: Inc},
	tokDecrement:               {op: Dec},
	tokDelete:                  {op: Delete},
}

// exitOperation notes the operator on its right operand, and `?` on both that follow it.
func (p *parser) exitOperation(m mark) {
	for i := m.operands; i < len(p.operands); i++ {
		p.operands[i].lead = int32(m.token)
	}
}

// exitOperations ranks a flat run of operators. The run's first operand lies just below the mark. The part of
// the stack that has been read holds the operands that still wait, as in the shunting-yard algorithm.
func (p *parser) exitOperations(m mark) {
	run := p.operands[m.operands:]
	p.operands = p.operands[:m.operands]
	for i := 0; i < len(run); i++ {
		kind := p.kinds[run[i].lead]
		rank := operators[kind].rank
		if rank == assignmentRank || rank == powerRank {
			rank++ // these group to the right
		}
		for len(p.operands) > m.operands && operators[p.kinds[p.top().lead]].rank >= rank {
			p.combine()
		}
		if kind == tokQuestion {
			p.operands = append(p.operands, run[i])
			i++
		}
		p.operands = append(p.operands, run[i])
	}
	for len(p.operands) > m.operands {
		p.combine()
	}
}

// combine joins the top operand to what lies under it.
func (p *parser) combine() {
	right := p.pop()
	kind := p.kinds[right.lead]
	var then Expr
	if kind == tokQuestion {
		then = p.pop().Expr
	}
	left := p.top()
	left.outer.End = right.outer.End
	switch operator := operators[kind]; {
	case kind == tokQuestion:
		left.Expr = &Conditional{left.outer, left.Expr, then, right.Expr}
	case operator.rank == assignmentRank:
		x := p.nodes.assigns.one()
		x.Span, x.Op, x.Target, x.Value = left.outer, operator.op, left.Expr, right.Expr
		left.Expr = x
	default:
		x := p.nodes.binaries.one()
		x.Span, x.Op, x.X, x.Y = left.outer, operator.op, left.Expr, right.Expr
		left.Expr = x
	}
}
