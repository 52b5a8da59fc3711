// Package jsconfig reads the settings that a JavaScript or TypeScript file exports, without running it.
// It knows strings, arrays, objects and the file's own variables. Everything else is an unknown value.
package jsconfig

import (
	"path"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// maxCopies bounds the fields and elements that `...` copies, since arrays can double on every line.
const maxCopies = 100_000

// Read gives what a program exports. Where that cannot be told, as when a function builds it, Read gives the first
// object in the program that has one of the given keys.
func Read(program string, keys ...string) *Value {
	r := reader{variables: newObject()}
	r.variables.partial = true // it may import any name
	r.variables.fields["__dirname"] = &Value{kind: text, text: "."}
	r.variables.fields["module"] = newObject()
	r.run(tokenize(program), true)

	hasKey := func(v *Value) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return v.Fields()[key] != nil })
	}
	exported := r.variables.Get("module", "exports")
	if exported.IsObject() && (!exported.partial || hasKey(exported)) {
		return exported
	}
	guess := newObject()
	guess.partial = true
	if at := slices.IndexFunc(r.objects, hasKey); at >= 0 {
		guess.spread(r.objects[at])
	}
	return guess
}

type reader struct {
	variables *Value
	objects   []*Value // every object literal that was read
	copies    int
}

// run carries out the assignments in a list of statements. Only those at the top of the file are sure to happen.
func (r *reader) run(list tokens, top bool) {
	for i, t := range list {
		exports := list.at(i-1).kind == js.ExportToken
		switch {
		case exports && (t.kind == js.DefaultToken || t.kind == js.EqToken):
			r.assign([]string{"module", "exports"}, r.evaluate(list[i+1:]))
		case t.kind == js.EqToken:
			target, declared := assignedAt(list, i)
			value := r.evaluate(list[i+1:])
			isCertain := top && list.at(i-2*len(target)).kind != js.OpenParenToken // not `if (...) x = y`
			if isCertain || declared && r.variables.fields[target[0]] == nil {
				r.assign(target, value)
			} else if !declared {
				r.assign(target, &Value{})
			}
		case t.kind == js.ReturnToken || t.kind == js.ArrowToken:
			r.evaluate(list[i+1:])
		}
		r.run(t.inner, false)
	}
}

// assignedAt gives the names in the `a.b.c` or `const a: Type` before an equals sign.
func assignedAt(list tokens, equals int) (target []string, declared bool) {
	const longest = 16 // tokens
	for i := equals - 2; i >= max(equals-longest, 0) && list[i].kind != js.EqToken && list[i].kind != js.SemicolonToken; i-- {
		declares := list[i].kind == js.ConstToken || list[i].kind == js.LetToken || list[i].kind == js.VarToken
		if declares && (i+2 == equals || list[i+2].kind == js.ColonToken) {
			return []string{list[i+1].text}, true
		}
	}
	for i := equals - 1; js.IsIdentifierName(list.at(i).kind) && len(target) < longest; i -= 2 {
		target = slices.Insert(target, 0, list[i].text)
		if list.at(i-1).kind != js.DotToken {
			break
		}
	}
	return target, false
}

func (r *reader) assign(target []string, value *Value) {
	if len(target) == 0 {
		return
	}
	last := len(target) - 1
	if owner := r.variables.Get(target[:last]...); owner.IsObject() {
		owner.fields[target[last]] = value
	}
}

// evaluate gives the value of the expression that a list starts with. It is never nil.
func (r *reader) evaluate(list tokens) *Value {
	value, name := r.operand(list.at(0)), list.at(0).text
	for i := 1; i < len(list); i++ {
		switch t := list[i]; {
		case t.kind == js.DotToken:
			i++
			name = list.at(i).text
			value = value.Get(name)
		case t.kind == js.OpenParenToken:
			value = r.call(name, t.inner.split())
		case t.kind == js.OpenBracketToken, t.kind == js.QuestionToken, t.kind == js.ArrowToken, js.IsOperator(t.kind):
			return &Value{}
		default: // the next statement, or TypeScript's `as` or `satisfies`
			i = len(list)
		}
	}
	if value == nil {
		return &Value{}
	}
	return value
}

func (r *reader) operand(t token) *Value {
	switch {
	case t.kind == js.StringToken || t.kind == js.TemplateToken:
		return &Value{kind: text, text: strings.ReplaceAll(t.text[1:max(len(t.text)-1, 1)], `\\`, "/")}
	case t.kind == js.OpenParenToken:
		return r.evaluate(t.inner)
	case t.kind == js.OpenBracketToken:
		return r.array(t.inner.split())
	case t.kind == js.OpenBraceToken:
		return r.object(t.inner.split())
	case js.IsIdentifier(t.kind):
		return r.variables.Get(t.text)
	}
	return &Value{}
}

func (r *reader) array(elements []tokens) *Value {
	value := &Value{kind: array}
	for _, element := range elements {
		if element[0].kind == js.EllipsisToken {
			value.items = append(value.items, r.copied(r.evaluate(element[1:])).Items()...)
		} else {
			value.items = append(value.items, r.evaluate(element))
		}
	}
	return value
}

func (r *reader) object(properties []tokens) *Value {
	value := newObject()
	r.objects = append(r.objects, value)
	for _, property := range properties {
		key := property[0]
		switch {
		case key.kind == js.EllipsisToken:
			value.spread(r.copied(r.evaluate(property[1:])))
		case len(property) == 1:
			value.fields[key.text] = r.evaluate(property)
		case property[1].kind != js.ColonToken: // a method
		case key.kind == js.StringToken:
			value.fields[r.operand(key).Text()] = r.evaluate(property[2:])
		case key.kind == js.OpenBracketToken:
			value.fields[r.evaluate(key.inner).Text()] = r.evaluate(property[2:])
		default:
			value.fields[key.text] = r.evaluate(property[2:])
		}
	}
	return value
}

// copied counts a value against maxCopies, and gives an unknown one once they are spent.
func (r *reader) copied(value *Value) *Value {
	r.copies += len(value.items) + len(value.fields) + len(value.text)
	if r.copies > maxCopies {
		return &Value{}
	}
	return value
}

// call knows Node's path.join and path.resolve, and the functions that hand back or merge the objects they are given.
func (r *reader) call(name string, arguments []tokens) *Value {
	values := r.array(arguments).items
	switch name {
	case "join", "resolve":
		var parts []string
		for _, value := range values {
			if r.copied(value).kind != text {
				return &Value{}
			}
			parts = append(parts, value.text)
		}
		return &Value{kind: text, text: path.Join(parts...)}
	case "defineConfig", "freeze", "assign":
		merged := newObject()
		for _, value := range values {
			merged.spread(r.copied(value))
		}
		return merged
	}
	return &Value{}
}
