package jsconfig

import "maps"

type kind uint8

const (
	unknown kind = iota // only running the program would tell
	text
	array
	object
)

// Value is what is known of a value of the program. A nil Value is one that is known to be absent.
type Value struct {
	kind   kind
	text   string
	items  []*Value
	fields map[string]*Value
	// partial marks an object that may have more fields than are known.
	partial bool
}

func newObject() *Value { return &Value{kind: object, fields: map[string]*Value{}} }

// Get follows keys through nested objects.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		if v == nil {
			return nil
		}
		field := v.fields[key]
		if field == nil && (v.partial || v.kind == unknown) {
			return &Value{}
		}
		v = field
	}
	return v
}

// Text gives a string, and "" for any other value.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	return v.text
}

// Items gives the elements of an array, and any other value as its own single element.
func (v *Value) Items() []*Value {
	switch {
	case v == nil:
		return nil
	case v.kind == array:
		return v.items
	}
	return []*Value{v}
}

// Fields gives the known fields of an object.
func (v *Value) Fields() map[string]*Value {
	if v == nil {
		return nil
	}
	return v.fields
}

// IsObject reports whether the value is known to be an object.
func (v *Value) IsObject() bool { return v != nil && v.kind == object }

// spread copies the fields of another value, as `...` does.
func (v *Value) spread(other *Value) {
	maps.Copy(v.fields, other.Fields())
	v.partial = v.partial || !other.IsObject() || other.partial
}
