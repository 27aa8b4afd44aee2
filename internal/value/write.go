package value

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

// Child returns t[key] as a script would read it, but without metamethods, or
// lua.LNil if t is not a table. Unlike Get it keeps the identity of tables.
func Child(t, key lua.LValue) lua.LValue {
	switch t := t.(type) {
	case *Table:
		return t.Get(key)
	case *lua.LTable:
		return t.RawGet(key)
	}
	return lua.LNil
}

// SetField assigns t[name] without metamethods. t is a table.
func SetField(t lua.LValue, name string, v lua.LValue) { asTable(t).SetField(name, v) }

// Tag makes the table t an object or an array, if its contents allow it.
func (h *Heap) Tag(t lua.LValue, kind Kind) error {
	switch {
	case kind == Object && Len(t) > 0:
		return errors.New("the table has list items")
	case kind == Array && len(h.Fields(t)) > 0:
		return errors.New("the table has named fields")
	}
	if plain, ok := t.(*lua.LTable); ok {
		return (*plainTable)(plain).setKind(h, kind)
	}
	t.(*Table).SetKind(kind)
	return nil
}
