package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// A Key is one indexing in the source.
type Key struct {
	Constant lua.LValue // nil if the key is an argument
	Of       string     // what is indexed, for messages
}

// A Path is a chain of keys. It starts at the first argument, or the globals.
type Path struct {
	FromGlobals bool
	Keys        []Key
}

// Read returns the operation that follows path.
func Read(path Path) lua.LGFunction {
	return func(L *lua.LState) int {
		s := Of(L)
		var v lua.LValue = s.Globals
		arg := 1
		if !path.FromGlobals {
			v, arg = L.Get(1), 2
		}
		for i := range path.Keys {
			key := path.Keys[i].Constant
			if key == nil {
				key, arg = L.Get(arg), arg+1
			}
			if t, ok := v.(*value.Table); ok && t.Metatable == nil {
				v = t.Get(key)
			} else {
				v = s.Index(L, v, key, path.Keys[i].Of)
			}
		}
		s.Step(len(path.Keys))
		L.Push(v)
		return 1
	}
}

// Store returns the operation object[key] = value.
func Store(k Key) lua.LGFunction {
	return func(L *lua.LState) int {
		key := k.Constant
		if key == nil {
			key = L.Get(2)
		}
		Of(L).store(L, L.Get(1), key, L.Get(-1), k.Of)
		return 0
	}
}

// StoreGlobal returns the operation name = value.
func StoreGlobal(name string) lua.LGFunction {
	var key lua.LValue = lua.LString(name)
	return func(L *lua.LState) int {
		s := Of(L)
		s.store(L, s.Globals, key, L.Get(1), "")
		return 0
	}
}

// maxChained is how many __index or __newindex tables are followed.
const maxChained = 100

// Index returns object[key], with metamethods. name is for messages.
func (s *State) Index(L *lua.LState, object, key lua.LValue, name string) lua.LValue {
	for range maxChained {
		s.Step(1)
		t, isTable := object.(*value.Table)
		if isTable {
			if v := t.Get(key); v != lua.LNil {
				return v
			}
		}
		handler := s.Metamethod(object, "__index")
		switch {
		case handler == lua.LNil && isTable:
			return lua.LNil
		case handler == lua.LNil:
			failOn(L, "index", object, name)
		case handler.Type() == lua.LTFunction:
			return Call(L, handler, object, key)
		}
		object, name = handler, ""
	}
	L.RaiseError("loop in gettable")
	return nil
}

func (s *State) store(L *lua.LState, object, key, v lua.LValue, name string) {
	for range maxChained {
		s.Step(2)
		t, ok := object.(*value.Table)
		if !ok {
			failOn(L, "index", object, name)
		}
		handler := s.Metamethod(t, "__newindex")
		switch {
		case handler == lua.LNil || t.Get(key) != lua.LNil:
			RawSet(L, t, key, v)
			return
		case handler.Type() == lua.LTFunction:
			Call(L, handler, t, key, v)
			return
		}
		object, name = handler, ""
	}
	L.RaiseError("loop in settable")
}

// RawSet assigns t[key] without metamethods.
func RawSet(L *lua.LState, t *value.Table, key, v lua.LValue) {
	switch key := key.(type) {
	case *lua.LNilType:
		L.RaiseError("table index is nil")
	case lua.LNumber:
		if math.IsNaN(float64(key)) {
			L.RaiseError("table index is NaN")
		}
	}
	t.Set(key, v)
}

// A Field is one field of a table constructor. A nil Key or Value is taken
// from the arguments.
type Field struct {
	Keyed      bool
	Key, Value lua.LValue
}

// Construct returns the operation that builds a table. Arguments left over
// are the values of a final call or "...".
func Construct(fields []Field) lua.LGFunction {
	keyed := 0
	for _, f := range fields {
		if f.Keyed {
			keyed++
		}
	}
	return func(L *lua.LState) int {
		s := Of(L)
		var argRoom, itemRoom [16]lua.LValue
		args, items := operands(L, argRoom[:0]), itemRoom[:0]
		s.Step(4 + keyed + (len(fields)+len(args))/4)
		t := s.NewTable(value.Bare)
		L.Push(t)
		t.Grow(keyed)
		for _, f := range fields {
			if f.Keyed && f.Key == nil {
				f.Key, args = args[0], args[1:]
			}
			if f.Value == nil {
				f.Value, args = args[0], args[1:]
			}
			if f.Keyed {
				RawSet(L, t, f.Key, f.Value)
			} else {
				items = append(items, f.Value)
			}
		}
		if items = append(items, args...); len(items) > 0 {
			t.SetItems(items)
		}
		return 1
	}
}

// Length returns the operation #value.
func Length(name string) lua.LGFunction {
	return func(L *lua.LState) int {
		switch v := L.Get(1).(type) {
		case lua.LString:
			L.Push(value.Int(int64(len(v))))
		case *value.Table:
			if handler := Of(L).Metamethod(v, "__len"); handler != lua.LNil {
				L.Push(Call(L, handler, v))
			} else {
				L.Push(value.Int(int64(v.Len())))
			}
		default:
			failOn(L, "get length of", v, name)
		}
		return 1
	}
}
