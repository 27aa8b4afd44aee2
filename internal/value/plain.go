package value

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

// On a plain LState a table's kind is its metatable: one empty table for
// objects and one for arrays. Scripts may pass these to setmetatable, but what
// marks them lies behind their own, protected, metatable:
//
//	table -> tag -> guard -> kindMark
//
// An object with null fields has a protected metatable to itself, which shows
// the object tag to getmetatable:
//
//	table -> metatable -> nullFields

// hidden lets a Go value sit where gopher-lua wants an LValue.
type hidden struct{}

func (hidden) String() string       { return "userdata" }
func (hidden) Type() lua.LValueType { return lua.LTUserData }

type kindMark struct {
	hidden
	kind    Kind
	fromNil bool
}

// nullFields are the fields that read as nil and come back as null.
type nullFields struct {
	hidden
	values map[string]any // nil, or the nil map or slice that came in
}

// plainTags are the tags of one LState.
type plainTags struct {
	hidden
	byKind     [Array + 1]*lua.LTable
	nilByKind  [Array + 1]*lua.LTable // for a nil map or slice
	assignNull *lua.LFunction
}

func (h *Heap) plainTags() *plainTags {
	const registryKey = "luaconv.tags"
	if h.tags != nil {
		return h.tags
	}
	L := h.plain
	if h.tags, _ = L.G.Registry.RawGetString(registryKey).(*plainTags); h.tags != nil {
		return h.tags
	}
	h.tags = &plainTags{assignNull: L.NewFunction(assignNull)}
	for _, kind := range []Kind{Object, Array} {
		h.tags.byKind[kind] = newTag(L, &kindMark{kind: kind})
		h.tags.nilByKind[kind] = newTag(L, &kindMark{kind: kind, fromNil: true})
	}
	L.G.Registry.RawSetString(registryKey, h.tags)
	return h.tags
}

func newTag(L *lua.LState, mark *kindMark) *lua.LTable {
	tag, guard := L.CreateTable(0, 0), L.CreateTable(0, 2)
	tag.Metatable, guard.Metatable = guard, mark
	guard.RawSetString("__metatable", L.CreateTable(0, 0))
	guard.RawSetString("__newindex", L.NewFunction(func(L *lua.LState) int {
		L.RaiseError("the metatable of an object or array is read-only")
		return 0
	}))
	return tag
}

// assignNull is the __newindex of an object with null fields.
func assignNull(L *lua.LState) int {
	(*plainTable)(L.CheckTable(1)).forgetNull(L.Get(2))
	L.RawSet(L.CheckTable(1), L.Get(2), L.Get(3))
	return 0
}

// A plainTable is a gopher-lua table seen as a luaTable.
type plainTable lua.LTable

func (h *Heap) newPlainTable(kind Kind, items, fields int) *plainTable {
	h.Alloc(tableSize + elementSize*items + 2*entrySize*fields)
	t := h.plain.CreateTable(items, fields)
	if kind != Bare {
		t.Metatable = h.plainTags().byKind[kind]
	}
	return (*plainTable)(t)
}

func (t *plainTable) raw() *lua.LTable { return (*lua.LTable)(t) }
func (t *plainTable) Len() int         { return t.raw().Len() }
func (t *plainTable) item(at int) any  { return t.raw().RawGetInt(at + 1) }

func (t *plainTable) field(name string) any { return t.raw().RawGetString(name) }

// mark returns what lies behind the table's metatable.
func (t *plainTable) mark() lua.LValue {
	if metatable, ok := t.Metatable.(*lua.LTable); ok {
		return metatable.Metatable
	}
	return nil
}

func (t *plainTable) tag() kindMark {
	switch mark := t.mark().(type) {
	case *nullFields:
		return kindMark{kind: Object}
	case *lua.LTable:
		if m, ok := mark.Metatable.(*kindMark); ok {
			return *m
		}
	}
	return kindMark{}
}

func (t *plainTable) Kind() Kind    { return t.tag().kind }
func (t *plainTable) fromNil() bool { return t.tag().fromNil }

func (t *plainTable) setKind(h *Heap, kind Kind) error {
	if t.Kind() == Bare && t.Metatable != lua.LNil {
		return errors.New("cannot tag a table that has a metatable")
	}
	if t.Kind() != kind {
		t.Metatable = h.plainTags().byKind[kind]
	}
	return nil
}

func (t *plainTable) SetField(name string, v lua.LValue) {
	t.forgetNull(lua.LString(name))
	t.raw().RawSetString(name, v)
}

func (t *plainTable) forgetNull(key lua.LValue) {
	nulls, ok := t.mark().(*nullFields)
	if name, isName := key.(lua.LString); ok && isName {
		delete(nulls.values, string(name))
	}
}

func (t *plainTable) setNull(h *Heap, name string, original any) {
	nulls, ok := t.mark().(*nullFields)
	if !ok {
		h.Alloc(3 * mapSize)
		nulls = &nullFields{values: map[string]any{}}
		metatable := h.plain.CreateTable(0, 2)
		metatable.Metatable = nulls
		metatable.RawSetString("__metatable", h.plainTags().byKind[Object])
		metatable.RawSetString("__newindex", h.plainTags().assignNull)
		t.Metatable = metatable
	}
	nulls.values[name] = original
	// Reserve the key's place in the order of pairs.
	t.raw().RawSetString(name, lua.LTrue)
	t.raw().RawSetString(name, lua.LNil)
}

func (t *plainTable) appendFields(fields Record, ordered bool) (_ Record, stray lua.LValue) {
	start, n := len(fields), t.Len()
	if n > 0 {
		if key, _ := t.raw().Next(Int(int64(n))); key == lua.LNil && t.Kind() != Object {
			return fields, nil
		}
	}
	t.raw().ForEach(func(key, v lua.LValue) {
		if name, ok := key.(lua.LString); ok {
			fields = append(fields, Field{string(name), v})
		} else if i, ok := listIndex(key); !ok || i > n {
			stray = key
		}
	})
	if nulls, ok := t.mark().(*nullFields); ok {
		for name, original := range nulls.values {
			if t.raw().RawGetString(name) == lua.LNil {
				fields = append(fields, Field{name, original})
			}
		}
	}
	if ordered {
		fields[start:].Sort()
	}
	return fields, stray
}
