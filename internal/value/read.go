package value

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// luaTable is what the two forms of table have in common.
type luaTable interface {
	Kind() Kind
	Len() int
	SetField(name string, v lua.LValue)

	// fromNil reports whether the table came from a nil map or slice.
	fromNil() bool
	// item and field return slots: unconverted if they can, lua.LNil if empty.
	item(at int) any
	field(name string) any
	// appendFields adds the slots under string keys, in a repeatable order if
	// asked. stray is a key that is neither a string nor in the list part.
	appendFields(fields Record, ordered bool) (_ Record, stray lua.LValue)
}

func asTable(v any) luaTable {
	switch t := v.(type) {
	case *Table:
		return t
	case *lua.LTable:
		return (*plainTable)(t)
	}
	return nil
}

func (t *Table) fromNil() bool { return t.wasNil }

func (t *Table) item(at int) any {
	if t.sourceItems == nil {
		return t.items[at]
	}
	if lv, ok := t.touched[at]; ok {
		return lv
	}
	return t.sourceItems[at]
}

func (t *Table) field(name string) any {
	if at := t.findName(name); at >= 0 {
		return t.entries[at].value
	}
	return t.sourceFields[name]
}

func (t *Table) appendFields(fields Record, _ bool) (Record, lua.LValue) {
	if t.sourceFields != nil {
		t.loadFields()
	}
	return t.appendEntries(fields)
}

// appendEntries is appendFields without what is only in the source.
func (t *Table) appendEntries(fields Record) (_ Record, stray lua.LValue) {
	t.heap.Step(len(t.entries) / 4)
	for _, e := range t.entries {
		switch {
		case e.key == nil && (!isAbsent(e.value) || t.inSource(e.name)):
			fields = append(fields, Field{e.name, e.value})
		case !isAbsent(e.value):
			stray = e.key
		}
	}
	return fields, stray
}

// isNull reports whether a resolved Go value is null to encoding/json.
func isNull(v any) bool {
	switch v := v.(type) {
	case map[string]any:
		return v == nil
	case []any:
		return v == nil
	}
	return v == nil
}

// Read prepares v for the functions in this file, which look into a value in
// any state without converting it. Lua's nil and every null become nil.
func (h *Heap) Read(v any) any {
	switch v = h.resolve(v); v.(type) {
	case *lua.LNilType, null:
		return nil
	case map[string]any, []any:
		if isNull(v) {
			return nil
		}
	}
	return v
}

// Get returns the field of a table, and nil for anything else.
func (h *Heap) Get(v any, name string) any {
	h.Step(1)
	if m, ok := v.(map[string]any); ok {
		return h.Read(m[name])
	}
	if t := asTable(v); t != nil {
		return h.Read(t.field(name))
	}
	return nil
}

// Len returns the number of list items in v.
func Len(v any) int {
	if list, ok := v.([]any); ok {
		return len(list)
	}
	if t := asTable(v); t != nil {
		return t.Len()
	}
	return 0
}

// Item returns an item of a list, counted from zero. at is below Len(v).
func (h *Heap) Item(v any, at int) any {
	h.Step(1)
	if list, ok := v.([]any); ok {
		return h.Read(list[at])
	}
	return h.Read(asTable(v).item(at))
}

// Fields returns what v has under string keys, sorted and not yet read.
func (h *Heap) Fields(v any) Record {
	var fields Record
	if m, ok := v.(map[string]any); ok {
		fields = appendMap(make(Record, 0, len(m)), m)
	} else if t := asTable(v); t != nil {
		fields, _ = t.appendFields(nil, false)
	}
	h.Step(4 * len(fields))
	fields.Sort()
	return fields
}

func appendMap(fields Record, m map[string]any) Record {
	fields = slices.Grow(fields, len(m))
	for name, v := range m {
		fields = append(fields, Field{name, v})
	}
	return fields
}

// Items yields the items of a list with their indexes, counted from zero.
func (h *Heap) Items(v any) iter.Seq2[int, any] {
	return func(yield func(int, any) bool) {
		for at := range Len(v) {
			if !yield(at, h.Item(v, at)) {
				return
			}
		}
	}
}

// KindOf returns what v would become in JSON, which is Bare for an empty table
// without a tag. ok is false if v is no container.
func KindOf(v any) (kind Kind, ok bool) {
	switch v.(type) {
	case map[string]any, Record:
		return Object, true
	case []any:
		return Array, true
	}
	switch t := asTable(v); {
	case t == nil:
		return Bare, false
	case t.Len() > 0:
		return Array, true
	case t.Kind() == Bare && !IsEmpty(v):
		return Object, true
	default:
		return t.Kind(), true
	}
}

// IsEmpty reports whether v is a container in which pairs would find nothing.
func IsEmpty(v any) bool {
	switch v := v.(type) {
	case map[string]any:
		for _, field := range v {
			if !isNull(field) {
				return false
			}
		}
		return true
	case []any:
		return len(v) == 0
	case *Table:
		if len(v.entries) == 0 {
			return v.Len() == 0 && IsEmpty(v.sourceFields)
		}
		key, _ := v.Next(lua.LNil)
		return key == lua.LNil
	case *lua.LTable:
		key, _ := v.Next(lua.LNil)
		return key == lua.LNil
	}
	return false
}

// AsString returns v if it is a string.
func AsString(v any) (string, bool) {
	if s, ok := v.(lua.LString); ok {
		return string(s), true
	}
	s, ok := v.(string)
	return s, ok
}

// AsBool returns v if it is a boolean.
func AsBool(v any) (b, ok bool) {
	if b, ok := v.(lua.LBool); ok {
		return bool(b), true
	}
	b, ok = v.(bool)
	return b, ok
}

// AsFloat returns the float nearest to v, if v is a number.
func AsFloat(v any) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case int64:
		return float64(v), true
	case float64:
		return v, true
	case json.Number:
		f, err := v.Float64()
		return f, err == nil
	}
	return 0, false
}

// AsInt returns v if it is a number known to be that integer.
func AsInt(v any) (int64, bool) {
	switch v := v.(type) {
	case int64:
		return v, true
	case float64:
		return int64(v), float64(int64(v)) == v && v < 1<<63
	case json.Number:
		n, err := v.Int64()
		return n, err == nil
	case lua.LValue:
		return Integer(v)
	}
	return 0, false
}

// Describe names v for a message, in a script author's terms.
func Describe(v any) string {
	if s, ok := AsString(v); ok {
		return "the string " + quote(s)
	}
	if kind, ok := KindOf(v); ok {
		return [...]string{Bare: "an empty table", Object: "a table (object)", Array: "a table (list)"}[kind]
	}
	switch v := v.(type) {
	case nil, *lua.LNilType:
		return "nil"
	case null:
		return "null"
	case bool, lua.LBool:
		return fmt.Sprint(v)
	case float64:
		return "the number " + lua.LNumber(v).String()
	case lua.LValue:
		if v.Type() == lua.LTNumber {
			return "the number " + FormatNumber(v)
		}
		return "a " + v.Type().String()
	}
	return "the number " + Shorten(fmt.Sprint(v), maxQuoted)
}
