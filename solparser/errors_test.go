package solparser

import (
	"fmt"
	"strings"
	"testing"
)

// In each source, ‸ stands where the error is.
func TestErrors(t *testing.T) {
	const body = "contract C { function f() { %s } }"
	for _, e := range []example{
		{fmt.Sprintf(body, "a = 1 ‸b = 2;"), "found 'b', expected ';'"},
		{fmt.Sprintf(body, "f() ‸b = 2;"), "found 'b', expected ';'"},
		{fmt.Sprintf(body, "a = ‸;"), "found ';', expected an expression"},
		{fmt.Sprintf(body, "f(a‸;"), "found ';', expected ')'"},
		{fmt.Sprintf(body, "a.‸(b);"), "found '(', expected a name"},
		{fmt.Sprintf(body, "if ‸a {}"), "found 'a', expected '('"},
		{fmt.Sprintf(body, "‸else {}"), "found 'else', expected '}'"},
		{fmt.Sprintf(body, "if (a) ‸)"), "found ')', expected a statement"},
		{fmt.Sprintf(body, "emit E ‸1;"), "found '1', expected '(', ';', '.' or '='"},
		{fmt.Sprintf(body, "(uint a, ‸b) = f();"), "found an expression among declarations, expected a type and a name"},
		{fmt.Sprintf(body, "(uint a, uint b)‸.c = d;"), "found '.', expected '='"},
		{fmt.Sprintf(body, "assembly { let a := ‸}"), "found '}', expected an expression"},
		{fmt.Sprintf(body, "a = ‸“b”;"), "found the character U+201C, expected an expression"},
		{fmt.Sprintf(body, "a = ‸\x1b;"), "found the character U+001B, expected an expression"},
		{fmt.Sprintf(body, "a = ‸\xe9;"), "found the byte 0xE9, expected an expression"},
		{fmt.Sprintf(body, "a = ‸'b;\n"), "found a string that does not end on its line, expected a closing quote"},
		{"pragma solidity ^0.8.0; contract C {} ‸/** a", "found a comment that never ends, expected '*/'"},
		{"pragma solidity ^0.8.0\n‸contract C {}", "found 'contract', expected ';'"},
		{"import {A ‸B} from 'a';", "found 'B', expected '}'"},
		{"import ‸A;", "found 'A', expected '{', '*' or a string"},
		{"contract C is A ‸B {}", "found 'B', expected '{'"},
		{"contract C { ‸1; }", "found '1', expected a declaration"},
		{"contract C { uint a ‸}", "found '}', expected ';'"},
		{"contract C { struct S { ‸1 } }", "found '1', expected '}'"},
		{"contract C { function f(uint a, ‸) {} }", "found ')', expected a type"},
		{"contract C { function () ‸= 1; }", "found '=', expected a name"},
		{"contract C { function f() {}‸", "found the end of the file, expected '}'"},
		{"contract C { function f() { a;‸", "found the end of the file, expected '}'"},
		{"contract C {} ‸}", "found '}', expected a declaration"},
		{"uint a ‸" + strings.Repeat("b", 99) + ";", "found '" + strings.Repeat("b", 40) + "...', expected ';'"},

		{"‸\xff\xfec\x00o\x00", "the file is encoded as UTF-16; save it as UTF-8"},
		{"‸\x00c\x00o\x00n", "the file is encoded as UTF-16; save it as UTF-8"},
		{"contract C {\n‸<<<<<<< HEAD\nuint a;\n=======\nuint b;\n>>>>>>> main\n}", "the file has merge-conflict markers; resolve the conflict"},
		{"‸# @version 0.3.7\nowner: public(address)\n", "the file is Vyper, and not Solidity; rename it to .vy, or exclude it"},
		{"\n‸#pragma version ^0.4.0\n", "the file is Vyper, and not Solidity; rename it to .vy, or exclude it"},
		{"‸{{\r\n \"language\": \"Solidity\", \"sources\": {}}}",
			"the file is JSON, such as a block explorer's export, and not Solidity; save each source in it as its own file"},
	} {
		before, after, _ := strings.Cut(e.source, "‸")
		file := Parse(before + after)
		if len(file.Errors) != 1 || file.Errors[0].Error() != e.want || int(file.Errors[0].Start) != len(before) {
			t.Errorf("%q gives %s\nwant only %q at %d", e.source, showErrors(file), e.want, len(before))
		}
	}
}

func showErrors(file *File) string {
	var text strings.Builder
	for _, err := range file.Errors {
		fmt.Fprintf(&text, "\n  %d: %s", err.Start, err)
	}
	return text.String()
}

// A function is listed as Contract.name, with a ! if its body is broken.
func TestRecovery(t *testing.T) {
	for _, e := range []struct {
		source    string
		errors    int
		functions string
	}{
		{"contract A { function f() { a b c; } function g() {} function h() { ( } }", 2, "A.f! A.g A.h!"},
		{"contract A { function f() { if (a) { b; } function g() {} }", 1, "A.f! A.g"},
		{"contract A { function f(uint a b) { c; } function g() {} }", 1, "A.g"},
		{"contract A { uint a function g() {} }", 1, "A.g"},
		{"contract A { struct S { uint a; function g() {} }", 1, "A.g"},
		{"contract A { function f() { assembly { 1 + function y() {} } } function g() {} }", 1, "A.f! A.g"},
		{"contract A { function f() {} contract B { function g() {} }", 1, "A.f B.g"},
		{"contract A is B C { function f() {} }", 1, "A.f"},
		{"import 'a' contract A { function f() {} }", 1, "A.f"},
		{"some words here, and # signs\ncontract A { function f() {} }", 1, "A.f"},
		{"contract A { function f() {} function g() { 'a\n; } function h() {} }", 1, "A.f A.g! A.h"},
	} {
		file := Parse(e.source)
		checkTree(t, file)
		var names []string
		for _, contract := range file.Contracts {
			for _, function := range contract.Functions {
				names = append(names, contract.Name+"."+function.Name)
				if function.Body() == nil {
					names[len(names)-1] += "!"
				}
			}
		}
		if got := strings.Join(names, " "); got != e.functions || len(file.Errors) != e.errors {
			t.Errorf("%s\ngives %s with %s\nwant %s with %d errors", e.source, got, showErrors(file), e.functions, e.errors)
		}
	}
}
