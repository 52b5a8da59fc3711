package solparser

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

var operatorNames = strings.Fields("_ + - * / % ** << >> & | ^ < <= > >= == != && || ! ~ ++ -- delete")

// show writes a node as (Type fields...), without spans and zero fields. A nil in a list is `_`.
func show(node any) string { return showValue(reflect.ValueOf(node)) }

func showValue(v reflect.Value) string {
	if !v.IsValid() {
		return "_"
	}
	switch node := v.Interface().(type) {
	case *Ident:
		return node.Name
	case *Literal:
		return strings.TrimSpace(node.Text + " " + node.Unit)
	case *Binary:
		return fmt.Sprintf("(%s %s %s)", show(node.X), operatorNames[node.Op], show(node.Y))
	case *ExprStmt:
		return show(node.X)
	case Operator:
		return operatorNames[node]
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return showValue(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, showValue(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		return "(" + strings.Join(append([]string{v.Type().Name()}, showFields(v)...), " ") + ")"
	}
	return fmt.Sprint(v)
}

func showFields(v reflect.Value) (parts []string) {
	for field, value := range v.Fields() {
		switch {
		case !field.IsExported() || field.Type == reflect.TypeFor[Span]() || value.IsZero():
		case field.Anonymous:
			parts = append(parts, showFields(value)...)
		case value.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		case value.Kind() == reflect.Uint8 && field.Name != "Op":
			parts = append(parts, field.Name+"="+valueNames[field.Type][value.Uint()])
		default:
			parts = append(parts, showValue(value))
		}
	}
	return parts
}

var valueNames = map[reflect.Type][]string{
	reflect.TypeFor[ContractKind](): {AbstractContract: "abstract", Interface: "interface", Library: "library"},
	reflect.TypeFor[FunctionKind](): {Constructor: "constructor", Fallback: "fallback", Receive: "receive", Modifier: "modifier"},
	reflect.TypeFor[Visibility]():   {Public: "public", External: "external", Internal: "internal", Private: "private"},
	reflect.TypeFor[Mutability]():   {Payable: "payable", View: "view", Pure: "pure"},
	reflect.TypeFor[Location]():     {Storage: "storage", Memory: "memory", Calldata: "calldata", Transient: "transient"},
}

// mustParse also holds the tree to everything that is true of all trees.
func mustParse(t *testing.T, text string) *File {
	t.Helper()
	file := Parse(text)
	if len(file.Errors) > 0 {
		t.Fatalf("%v: %v\n%.300s", file.Position(file.Errors[0].Start), file.Errors[0], text)
	}
	checkTree(t, file)
	checkAgainstStock(t, file)
	return file
}

func allMembers(file *File) []*Members {
	members := []*Members{&file.Members}
	for _, contract := range file.Contracts {
		members = append(members, &contract.Members)
	}
	return members
}

func allFunctions(file *File) (functions []*Function) {
	for _, members := range allMembers(file) {
		functions = append(functions, members.Functions...)
	}
	return functions
}

// checkTree holds every node to lie within its parent and after its elder sibling, and no deeper than the limit.
func checkTree(t *testing.T, file *File) {
	t.Helper()
	var check func(parent Node, depth int)
	check = func(parent Node, depth int) {
		span := parent.Range()
		if depth > MaxDepth || span.Start >= span.End || int(span.End) > len(file.Text) {
			t.Fatalf("%T at %v, %d deep", parent, span, depth)
		}
		Walk(parent, func(child Node) bool {
			if child == parent {
				return true
			}
			if !span.Contains(child.Range()) {
				t.Fatalf("%T at %v is not within %v of its %T", child, child.Range(), span, parent)
			}
			span.Start = child.Range().End
			check(child, depth+1)
			return false
		})
	}
	for _, members := range allMembers(file) {
		for _, variable := range members.Variables {
			check(variable, 0)
		}
		for _, function := range members.Functions {
			check(function, 0)
			for _, parameter := range function.Params {
				check(parameter, 0)
			}
		}
	}
	for _, err := range file.Errors {
		if !(Span{0, int32(len(file.Text))}).Contains(err.Span) || strings.HasSuffix(err.Message, " ") {
			t.Fatalf("error %q at %v", err, err.Span)
		}
	}
}

// checkLazy holds a dependency's tree to be the same as that of a full parse.
func checkLazy(t *testing.T, file *File) {
	t.Helper()
	lazy := ParseDependency(file.Text)
	for _, function := range allFunctions(lazy) {
		function.body = lazyBody{block: function.Body()}
	}
	if len(file.Errors) == 0 && !sameTree(file, lazy) {
		t.Fatalf("ParseDependency gives another tree for\n%.300s", file.Text)
	}
}

func sameTree(a, b *File) bool {
	return reflect.DeepEqual([]any{a.Versions, a.Imports, a.Members, a.Contracts}, []any{b.Versions, b.Imports, b.Members, b.Contracts})
}
