package solparser

// Walk calls visit on a node and then, if that returns true, on the nodes in it, in source order. It goes
// through statements and expressions, and through the *Variable, *Catch and *Case nodes that hold some.
// The node may also be a *Function, whose modifiers' *Invocation and whose body are then walked.
// Nil nodes are skipped.
func Walk(node Node, visit func(Node) bool) {
	if block, isBlock := node.(*Block); node == nil || isBlock && block == nil || !visit(node) {
		return
	}
	switch n := node.(type) {
	case *Ident, *Literal:
	case *Member:
		Walk(n.X, visit)
	case *Index:
		walkEach(visit, n.X, n.Index)
	case *Slice:
		walkEach(visit, n.X, n.From, n.To)
	case *Call:
		Walk(n.Callee, visit)
		walkEach(visit, n.Args...)
	case *CallOptions:
		Walk(n.X, visit)
		walkEach(visit, n.Values...)
	case *New:
		Walk(n.Type, visit)
	case *Unary:
		Walk(n.X, visit)
	case *Binary:
		walkEach(visit, n.X, n.Y)
	case *Assign:
		walkEach(visit, n.Target, n.Value)
	case *Conditional:
		walkEach(visit, n.Cond, n.Then, n.Else)
	case *Tuple:
		walkEach(visit, n.Elements...)
	case *MappingType:
		walkEach(visit, n.Key, n.Value)

	case *Block:
		for _, s := range n.Stmts {
			Walk(s, visit)
		}
	case *Declaration:
		walkVariables(visit, n.Variables)
		Walk(n.Value, visit)
	case *ExprStmt:
		Walk(n.X, visit)
	case *If:
		Walk(n.Cond, visit)
		Walk(n.Then, visit)
		Walk(n.Else, visit)
	case *Loop:
		if n.BodyFirst {
			Walk(n.Body, visit)
		}
		Walk(n.Init, visit)
		Walk(n.Cond, visit)
		Walk(n.Post, visit)
		if !n.BodyFirst {
			Walk(n.Body, visit)
		}
	case *Return:
		Walk(n.Value, visit)
	case *Revert:
		Walk(n.Error, visit)
	case *Emit:
		Walk(n.Event, visit)
	case *Try:
		Walk(n.Call, visit)
		walkVariables(visit, n.Returns)
		Walk(n.Body, visit)
		for _, clause := range n.Catches {
			Walk(clause, visit)
		}
	case *Catch:
		walkVariables(visit, n.Params)
		Walk(n.Body, visit)
	case *Assembly:
		Walk(n.Body, visit)
	case *Switch:
		Walk(n.Value, visit)
		for _, arm := range n.Cases {
			Walk(arm, visit)
		}
	case *Case:
		Walk(n.Value, visit)
		Walk(n.Body, visit)
	case *AssemblyFunction:
		walkVariables(visit, n.Params)
		walkVariables(visit, n.Returns)
		Walk(n.Body, visit)

	case *Variable:
		walkEach(visit, n.Type, n.Value)
	case *Invocation:
		Walk(n.Name, visit)
		walkEach(visit, n.Args...)
	case *Function:
		for _, modifier := range n.Modifiers {
			Walk(modifier, visit)
		}
		Walk(n.Body(), visit)
	}
}

func walkEach(visit func(Node) bool, exprs ...Expr) {
	for _, x := range exprs {
		Walk(x, visit)
	}
}

func walkVariables(visit func(Node) bool, variables []*Variable) {
	for _, v := range variables {
		if v != nil {
			Walk(v, visit)
		}
	}
}
