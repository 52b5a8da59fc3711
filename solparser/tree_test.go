package solparser

import (
	_ "embed"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

//go:embed testdata/tour.sol
var tour string

type example struct{ source, want string }

func checkExamples(t *testing.T, examples []example, wrap string, pick func(*File) string) {
	for _, e := range examples {
		t.Run(e.source, func(t *testing.T) {
			file := mustParse(t, strings.Replace(wrap, "@", e.source, 1))
			checkLazy(t, file)
			if got := pick(file); got != e.want {
				t.Errorf("got  %s\nwant %s", got, e.want)
			}
		})
	}
}

func showBody(file *File) string {
	list := show(allFunctions(file)[0].Body().Stmts)
	return list[1 : len(list)-1]
}

func TestExpressions(t *testing.T) {
	checkExamples(t, []example{
		{"a || b && c == d < e | f ^ g & h << i + j * k ** l", "(a || (b && (c == (d < (e | (f ^ (g & (h << (i + (j * (k ** l)))))))))))"},
		{"a ** b % c - d >> e & f ^ g | h >= i != j && k || l", "(((((((((((a ** b) % c) - d) >> e) & f) ^ g) | h) >= i) != j) && k) || l)"},
		{"a - b - c", "((a - b) - c)"},
		{"a ** b ** c", "(a ** (b ** c))"},
		{"(a + b) * c", "((a + b) * c)"},
		{"-a ** 2", "((Unary - a) ** 2)"},
		{"!a.b++", "(Unary ! (Unary ++ (Member a b) Postfix))"},
		{"delete a[1]", "(Unary delete (Index a 1))"},
		{"a = b -= c + 1", "(Assign a (Assign - b (c + 1)))"},
		{"a = b || c ? d = 1 : e ? f : g + 1", "(Assign a (Conditional (b || c) (Assign d 1) (Conditional e f (g + 1))))"},
		{"a ? b : c = d", "(Conditional a b (Assign c d))"},
		{"(a, , b) = ()", "(Assign (Tuple [a _ b]) (Tuple))"},
		{"(a,) = [1]", "(Assign (Tuple [a _]) (Tuple [1] Array))"},
		{"f({x: 1, y: a + b})", "(Call f [1 (a + b)] [x y])"},
		{"a.call{value: v, gas: 1}('')", "(Call (CallOptions (Member a call) [value gas] [v 1]) [''])"},
		{"new A.B[](n)", "(Call (New (Index (Member A B))) [n])"},
		{"(new A).value(1)()", "(Call (Call (Member (New A) value) [1]))"},
		{"data[4:][:n]", "(Slice (Slice data 4) n)"},
		{"payable(f.address)", "(Call payable [(Member f address)])"},
		{"type(uint).max", "(Member (Call type [uint]) max)"},
		{`f(1.5e-3 ether, 0xFF, "a" 'b', unicode"é", true)`, `(Call f [1.5e-3 ether 0xFF "a" 'b' unicode"é" true])`},
		{"1.add(2)", "(Call (Member 1 add) [2])"},
	}, "function f() { @; }", showBody)
}

func TestLiteralKinds(t *testing.T) {
	var kinds []LiteralKind
	Walk(mustParse(t, `uint x = [1, hex"00", false, "1"];`).Variables[0], func(node Node) bool {
		if literal, ok := node.(*Literal); ok {
			kinds = append(kinds, literal.Kind)
		}
		return true
	})
	if want := []LiteralKind{Number, String, Bool, String}; !slices.Equal(kinds, want) {
		t.Errorf("got %v, want %v", kinds, want)
	}
}

func TestStatements(t *testing.T) {
	checkExamples(t, []example{
		{"A.B[2] storage x = y;", "(Declaration [(Variable x (Index (Member A B) 2) Location=storage)] y)"},
		{"A.B[2] = y;", "(Assign (Index (Member A B) 2) y)"},
		{"address payable[] memory x;", "(Declaration [(Variable x (Index address) Location=memory)])"},
		{"(, uint a, bytes memory b) = c ? d : e;", "(Declaration [_ (Variable a uint) (Variable b bytes Location=memory)] (Conditional c d e))"},
		{"(bool ok) = f();", "(Declaration [(Variable ok bool)] (Call f))"},
		{"mapping(A => B) storage m = n;", "(Declaration [(Variable m (MappingType A B) Location=storage)] n)"},
		{"function (uint) external view returns (A) g;", "(Declaration [(Variable g (FunctionType Visibility=external Mutability=view))])"},
		{"if (a) if (b) c; else d;", "(If a (If b c d))"},
		{"for (uint i; i < n; ++i) continue;", "(Loop (Declaration [(Variable i uint)]) (i < n) (Unary ++ i) (Jump Continue))"},
		{"for (;;) break;", "(Loop (Jump))"},
		{"while (a) {} do b; while (c);", "(Loop a (Block)) (Loop c b BodyFirst)"},
		{"unchecked { return; } return a;", "(Block [(Return)] Unchecked) (Return a)"},
		{"emit A.E(1); revert E(); revert('x');", "(Emit (Call (Member A E) [1])) (Revert (Call E)) (Call revert ['x'])"},
		{"try a.f{gas: 1}() returns (uint r) { b; } catch Panic(uint c) {} catch { d; }",
			"(Try (Call (CallOptions (Member a f) [gas] [1])) [(Variable r uint)] (Block [b]) [(Catch [(Variable c uint)] (Block)) (Catch (Block [d]))])"},
		{"try f() { a; } catch {}", "(Try (Call f) (Block [a]) [(Catch (Block))])"},
		{"_; _(); _ = 1;", "_ (Call _) (Assign _ 1)"},
	}, "function f() { @ }", showBody)
}

func TestAssembly(t *testing.T) {
	checkExamples(t, []example{
		{"let a, b := f(x.slot, 1) let c", "(Declaration [(Variable a) (Variable b)] (Call f [(Member x slot) 1])) (Declaration [(Variable c)])"},
		{"a := address() a, b := f()", "(Assign a (Call address)) (Assign (Tuple [a b]) (Call f))"},
		{"if a { return(0, 0) revert(0, 0) }", "(If a (Block [(Call return [0 0]) (Call revert [0 0])]))"},
		{"for { a() } b { c() } { break }", "(Loop (Block [(Call a)]) b (Block [(Call c)]) (Block [(Jump)]))"},
		{"switch a case 'x' {} default { b() }", "(Switch a [(Case 'x' (Block)) (Case (Block [(Call b)]))])"},
		{"function g(a, b) -> c { leave }", "(AssemblyFunction g [(Variable a) (Variable b)] [(Variable c)] (Block [(Return)]))"},
		{"top: 1 dup1 =: a jump(top) a: = 2", "1 dup1 (Call jump [top]) (Assign a 2)"},
	}, "function f() { assembly { @ } }", func(file *File) string {
		list := show(file.Functions[0].Body().Stmts[0].(*Assembly).Body.Stmts)
		return list[1 : len(list)-1]
	})
}

func TestOldSyntax(t *testing.T) {
	checkExamples(t, []example{
		{"var (a,,) = f(); var b;", "(Declaration [(Variable a) _ _] (Call f)) (Declaration [(Variable b)])"},
		{"if (a) throw; _;", "(If a (Revert)) (Placeholder)"},
		{"if (a) _", "(If a (Placeholder))"},
		{"_ Done(a);", "(Placeholder) (Call Done [a])"},
		{"f({a: 1,}); x = 1. + 2 finney;", "(Call f [1] [a]) (Assign x (1. + 2 finney))"},
		{"emit(years); uint unchecked = override;", "(Call emit [years]) (Declaration [(Variable unchecked uint)] override)"},
		{"bytes calldata = error;", "(Declaration [(Variable calldata bytes)] error)"},
		{"assembly { _ := 1 }", "(Assembly (Block [(Assign _ 1)]))"},
	}, "contract C { modifier m { @ } }", showBody)
	mustParse(t, "pragma solidity ^0.4.18; contract C {} /** never closed")
}

func TestMembers(t *testing.T) {
	checkExamples(t, []example{
		{"function f(uint a, bytes calldata) external view virtual override(A) m(1) A.n returns (S memory s);",
			"(Members [(Function f [(Variable a uint) (Variable bytes Location=calldata)] [(Variable s S Location=memory)] " +
				"Visibility=external Mutability=view Virtual [(Invocation m [1]) (Invocation (Member A n))])])"},
		{"constructor() payable {} function C() constant {}",
			"(Members [(Function Kind=constructor constructor Mutability=payable) (Function Kind=constructor C Mutability=view)])"},
		{"receive() external {} fallback() {} function receive() {}",
			"(Members [(Function Kind=receive receive Visibility=external) (Function Kind=fallback fallback) (Function receive)])"},
		{"function () m {} function () public;",
			"(Members [(Function Kind=fallback fallback [(Invocation m)]) (Function Kind=fallback fallback Visibility=public)])"},
		{"modifier m virtual;", "(Members [(Function Kind=modifier m Virtual)])"},
		{"function () external public f = g;", "(Members [(Variable f (FunctionType Visibility=external) Visibility=public g)])"},
		{"function () view returns (A)[] private f;", "(Members [(Variable f (Index (FunctionType Mutability=view)) Visibility=private)])"},
		{"uint public constant A = 1; A.B immutable b; bool transient c; uint transient;",
			"(Members [(Variable A uint Visibility=public Constant 1) (Variable b (Member A B) Immutable) " +
				"(Variable c bool Location=transient) (Variable transient uint)])"},
		{"struct S { uint a; } enum E { A, B } enum F {} type T is int8; event V(uint indexed a); error R(uint);",
			"(Members [(Struct S [(Variable a uint)])] [(Enum E A) (Enum F)] [(ValueType T int8)] [V])"},
		{"using L for *; using {f, L.g as -} for T global; using L for global;",
			"(Members [(Using L) (Using [f (Member L g)] T Global) (Using L global)])"},
	}, "contract C { @ }", func(file *File) string { return show(file.Contracts[0].Members) })
}

func TestFileItems(t *testing.T) {
	checkExamples(t, []example{
		{"pragma solidity >=0.4.22 /* why */\n<0.9.0; pragma abicoder v2; pragma solidity^0.8.1;", "(File [>=0.4.22 <0.9.0 ^0.8.1])"},
		{`import "a\\b"; import 'b' as B; import * as C from "c";`, `(File [(Import a\b) (Import b B) (Import c C)])`},
		{`import {A, from as B} from "d";`, "(File [(Import d [(ImportedSymbol A A) (ImportedSymbol from B)])])"},
		{"abstract contract A is B(1), C.D layout at 1 {} interface I {} library L {}",
			"(File [(Contract Kind=abstract A [(Invocation B [1]) (Invocation (Member C D))]) (Contract Kind=interface I) (Contract Kind=library L)])"},
		{"contract A {} function A() {}", "(File [(Function A)] [(Contract A)])"},
		{"", "(File)"},
	}, "@", func(file *File) string {
		return show(&File{Versions: file.Versions, Imports: file.Imports, Members: file.Members, Contracts: file.Contracts})
	})
}

func TestSpans(t *testing.T) {
	file := mustParse(t, "/* a */ function f() m(1) { uint x = (a + b) * (c).d; } // b")
	var got []string
	Walk(file.Functions[0], func(node Node) bool {
		got = append(got, file.Source(node))
		return true
	})
	want := []string{
		"function f() m(1) { uint x = (a + b) * (c).d; }", "m(1)", "m", "1", "{ uint x = (a + b) * (c).d; }",
		"uint x = (a + b) * (c).d;", "uint x", "uint", "(a + b) * (c).d", "a + b", "a", "b", "(c).d", "c",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if name := file.Source(file.Functions[0].NameSpan); name != "f" {
		t.Errorf("the name is %q", name)
	}
	if len(file.Comments) != 2 || file.Source(file.Comments[0]) != "/* a */" || file.Source(file.Comments[1]) != "// b" {
		t.Errorf("comments at %v", file.Comments)
	}
}

func TestTokens(t *testing.T) {
	file := mustParse(t, "function f() { a /* b */ += 'c d'; // e\n} uint x;")
	var got []string
	for token := range file.Tokens(file.Functions[0].BodySpan) {
		if file.Source(token) != token.Text {
			t.Errorf("%q is not at %v", token.Text, token.Span)
		}
		got = append(got, token.Text)
	}
	if want := []string{"{", "a", "+=", "'c d'", ";", "}"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWalkReachesEveryNameWithoutAllocating(t *testing.T) {
	file := mustParse(t, tour)
	functions := allFunctions(file)
	body := functions[len(functions)-1].Body()
	seen := 0
	count := func(node Node) bool {
		if _, ok := node.(*Ident); ok {
			seen++
		}
		return true
	}
	Walk(body, count)
	if want := countIdents(reflect.ValueOf(body)); seen != want {
		t.Errorf("reached %d names of %d", seen, want)
	}
	if allocations := testing.AllocsPerRun(5, func() { Walk(body, count) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	Walk((*Block)(nil), func(Node) bool { t.Error("visited nil"); return true })
}

func countIdents(v reflect.Value) (count int) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return countIdents(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			count += countIdents(v.Index(i))
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[Ident]() {
			return 1
		}
		for _, field := range v.Fields() {
			count += countIdents(field)
		}
	}
	return count
}

func TestDependencyBodies(t *testing.T) {
	checkLazy(t, mustParse(t, tour))

	file := ParseDependency("function good() { a; } function bad() { a b c; } function none();")
	if len(file.Errors) != 0 || file.Functions[0].body.block != nil {
		t.Fatalf("the bodies were read: %v", file.Errors)
	}
	var wait sync.WaitGroup
	bodies := make([]*Block, 4)
	for i := range bodies {
		wait.Go(func() { bodies[i] = file.Functions[0].Body() })
	}
	wait.Wait()
	bodies = slices.Compact(bodies)
	if len(bodies) != 1 || bodies[0] == nil {
		t.Errorf("bodies %v, want one", bodies)
	}
	if file.Functions[1].Body() != nil || file.Functions[2].Body() != nil {
		t.Error("a broken or missing body is not nil")
	}

	unbalanced := ParseDependency("function f() { { a; } function g() { b; }")
	if len(unbalanced.Errors) != 1 || len(unbalanced.Functions) != 2 || unbalanced.Functions[1].Body() == nil {
		t.Errorf("a missing brace hides the next function: %v", unbalanced.Errors)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	describe := func(file *File) string { return show(file.Contracts) + show(allFunctions(file)[7].Body()) }
	want := describe(mustParse(t, tour))
	for name, text := range map[string]string{
		"BOM":              "\uFEFF" + tour,
		"CRLF":             strings.ReplaceAll(tour, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(tour, "\n", "\r"),
		"tabs":             strings.ReplaceAll(tour, "    ", "\t"),
		"Latin-1":          strings.ReplaceAll(tour, "Pays", "Pay\xe9"),
		"Chinese":          strings.ReplaceAll(tour, "Every", "每个"),
		"no final newline": tour + "// the end",
	} {
		file := mustParse(t, text)
		if describe(file) != want || strings.HasPrefix(file.Text, "\uFEFF") {
			t.Errorf("%s gives another tree", name)
		}
	}
	mustParse(t, "string s = 'caf\xe9 支付 \\\r\n \\' // /*';")
}
