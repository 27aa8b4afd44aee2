package value

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A Table is a Lua table in the sandbox. gopher-lua's own cannot serve there:
// it pads the array up to any integer key, has no place for a source, and
// costs two Go maps for the first field.
//
// A Table from Go starts as a reference to its source, which it never changes.
// What a script reads or writes goes into slots that shadow the source. A slot
// holds a Lua value, with lua.LNil for none, or a Go value not yet converted,
// with nil for null.
//
// The methods are raw: they ignore Metatable. This file has the keyed part,
// table_list.go the list part.
type Table struct {
	Metatable *Table

	heap      *Heap
	kind      Kind
	wasNil    bool   // the source is a nil map or slice
	traversed bool   // by Next
	epoch     uint32 // of the last Measure that found the table

	items       []any // the values at 1..len; the last is never lua.LNil
	sourceItems []any // stands in for items until they are needed
	touched     map[int]lua.LValue

	// Entries are never removed, so that a traversal survives any assignment.
	entries      []entry
	sourceFields map[string]any
	index        *entryIndex
	first        int32 // no entry before this one has a value
	cursor       int32 // the entry that Next returned last
}

type entry struct {
	name  string
	key   lua.LValue // set if the key is not a string
	value any
}

type entryIndex struct {
	names map[string]int32 // nil while a scan is faster
	keys  map[lua.LValue]int32
}

const maxScanned = 16

// Type implements lua.LValue.
func (*Table) Type() lua.LValueType { return lua.LTTable }

func (*Table) String() string { return "table" }

// Kind returns the table's tag.
func (t *Table) Kind() Kind { return t.kind }

// SetKind tags the table.
func (t *Table) SetKind(kind Kind) { t.kind = kind }

// Get returns t[key].
func (t *Table) Get(key lua.LValue) lua.LValue {
	if name, ok := key.(lua.LString); ok {
		return t.Field(string(name))
	}
	if i, ok := listIndex(key); ok && i <= t.Len() {
		return t.Index(i)
	}
	return t.getKeyed(key)
}

func (t *Table) getKeyed(key lua.LValue) lua.LValue {
	if at := t.findKey(key); at >= 0 {
		return t.entries[at].value.(lua.LValue)
	}
	return lua.LNil
}

// Field returns t[name].
func (t *Table) Field(name string) lua.LValue {
	at := t.findName(name)
	if at < 0 {
		v := t.sourceFields[name]
		if v == nil {
			return lua.LNil
		}
		at = t.add(entry{name: name, value: v})
	}
	return t.entryValue(at)
}

func (t *Table) entryValue(at int) lua.LValue {
	v := t.entries[at].value
	if lv, ok := v.(lua.LValue); ok {
		return lv
	}
	if v = t.heap.resolve(v); isNull(v) {
		return lua.LNil
	}
	lv := t.heap.Lazy(v)
	t.entries[at].value = lv
	return lv
}

// Set assigns t[key]. The key is neither nil nor NaN.
func (t *Table) Set(key, v lua.LValue) {
	if name, ok := key.(lua.LString); ok {
		t.SetField(string(name), v)
	} else if i, ok := listIndex(key); ok {
		t.SetIndex(i, v)
	} else {
		t.setKeyed(key, v)
	}
}

func (t *Table) setKeyed(key, v lua.LValue) {
	if at := t.findKey(key); at >= 0 {
		t.replace(at, v)
	} else if v != lua.LNil {
		t.add(entry{key: key, value: v})
	}
}

// SetField assigns t[name].
func (t *Table) SetField(name string, v lua.LValue) { t.setSlot(name, v) }

func (t *Table) setSlot(name string, v any) {
	if at := t.findName(name); at >= 0 {
		t.replace(at, v)
	} else if !isAbsent(v) || t.inSource(name) {
		t.add(entry{name: name, value: v})
	}
}

func isAbsent(slot any) bool {
	_, ok := slot.(*lua.LNilType)
	return ok
}

func (t *Table) inSource(name string) bool {
	_, ok := t.sourceFields[name]
	return ok
}

func (t *Table) replace(at int, v any) {
	t.entries[at].value = v
	if !isAbsent(v) {
		t.first = min(t.first, int32(at))
	}
}

func (t *Table) add(e entry) int {
	t.heap.Alloc(entrySize)
	at := len(t.entries)
	t.entries = append(roomFor(t.entries), e)
	switch {
	case e.key != nil:
		if t.indexed().keys == nil {
			t.index.keys = map[lua.LValue]int32{}
		}
		t.index.keys[e.key] = int32(at)
	case t.index != nil && t.index.names != nil:
		t.index.names[e.name] = int32(at)
	}
	return at
}

// roomFor makes room for one more by doubling. The smaller steps of append
// would allocate a long table five times over.
func roomFor[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, max(1, 2*len(s))), s...)
}

// Grow makes room for n more keys.
func (t *Table) Grow(n int) {
	if n > maxRecycledRoom {
		t.heap.Alloc(entrySize * n / 2)
	}
	t.entries = slices.Grow(t.entries, n)
}

func (t *Table) indexed() *entryIndex {
	if t.index == nil {
		t.heap.Alloc(mapSize)
		t.index = new(entryIndex)
	}
	return t.index
}

func (t *Table) findName(name string) int {
	if len(t.entries) <= maxScanned {
		for i := range t.entries {
			if e := &t.entries[i]; e.name == name && e.key == nil {
				return i
			}
		}
		return -1
	}
	if t.indexed().names == nil {
		t.index.names = make(map[string]int32, len(t.entries))
		for i, e := range t.entries {
			if e.key == nil {
				t.index.names[e.name] = int32(i)
			}
		}
	}
	if at, ok := t.index.names[name]; ok {
		return int(at)
	}
	return -1
}

func (t *Table) findKey(key lua.LValue) int {
	if t.index != nil {
		if at, ok := t.index.keys[key]; ok {
			return int(at)
		}
	}
	return -1
}

// Next is Lua's next: the list first, then the source's keys in sorted order,
// then other keys in the order they were added. It returns a nil key, not
// lua.LNil, if key is not in the table.
func (t *Table) Next(key lua.LValue) (k, v lua.LValue) {
	if t.traversed = true; t.sourceFields != nil {
		t.loadFields()
	}
	at := t.position(key)
	if at < 0 {
		i, ok := listIndex(key)
		if !ok && key != lua.LNil {
			return nil, nil
		}
		for i++; i <= t.Len(); i++ {
			if v := t.Index(i); v != lua.LNil {
				return Int(int64(i)), v
			}
			t.heap.Step(1)
		}
		at = int(t.first) - 1
	}
	for at++; at < len(t.entries); at++ {
		if v := t.entryValue(at); v != lua.LNil {
			t.cursor = int32(at)
			if k = t.entries[at].key; k == nil {
				t.heap.NoteString(len(t.entries[at].name))
				k = lua.LString(t.entries[at].name)
			}
			return k, v
		}
		if t.heap.Step(1); at == int(t.first) {
			t.first++
		}
	}
	return lua.LNil, lua.LNil
}

// position returns the entry of a key that Next returned, or -1.
func (t *Table) position(key lua.LValue) int {
	name, ok := key.(lua.LString)
	if !ok {
		return t.findKey(key)
	}
	if at := int(t.cursor); at < len(t.entries) && t.entries[at].name == string(name) && t.entries[at].key == nil {
		return at
	}
	return t.findName(string(name))
}

// loadFields gives every field of the source an entry, in sorted order.
func (t *Table) loadFields() {
	t.heap.Alloc(entrySize * len(t.sourceFields))
	t.heap.Step(4 * len(t.sourceFields))
	shadows, source := slices.Clone(t.entries), t.sourceFields
	clear(t.entries)
	t.entries = slices.Grow(t.entries[:0], len(source))
	t.sourceFields, t.index = nil, nil
	for name, v := range source {
		t.entries = append(t.entries, entry{name: name, value: v})
	}
	slices.SortFunc(t.entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	for _, e := range shadows {
		if e.key != nil {
			t.setKeyed(e.key, e.value.(lua.LValue))
		} else {
			t.setSlot(e.name, e.value)
		}
	}
}
