package value

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// listIndex returns key as a position in a list, counted from one.
func listIndex(key lua.LValue) (int, bool) {
	if f, ok := key.(lua.LNumber); ok && f >= 1 && f < 1<<31-1 && f == lua.LNumber(int(f)) {
		return int(f), true
	}
	return 0, false
}

// Len returns #t: the position of the last item, as in gopher-lua.
func (t *Table) Len() int { return len(t.items) + len(t.sourceItems) }

// Index returns t[i].
func (t *Table) Index(i int) lua.LValue {
	if i < 1 || i > t.Len() {
		return t.getKeyed(lua.LNumber(i))
	}
	if t.sourceItems != nil {
		// Reading a few items of a long list must not cost a copy of it.
		if len(t.sourceItems) > maxRecycledRoom*(1+len(t.touched)) {
			return t.touch(i - 1)
		}
		t.loadItems()
	}
	lv, ok := t.items[i-1].(lua.LValue)
	if !ok {
		lv = t.itemToLua(t.items[i-1])
		t.items[i-1] = lv
	}
	return lv
}

func (t *Table) itemToLua(v any) lua.LValue {
	if lv := t.heap.Lazy(v); lv != lua.LNil {
		return lv
	}
	return Null
}

func (t *Table) touch(at int) lua.LValue {
	lv, ok := t.touched[at]
	if !ok {
		if t.heap.Alloc(entrySize); t.touched == nil {
			t.touched = map[int]lua.LValue{}
		}
		lv = t.itemToLua(t.sourceItems[at])
		t.touched[at] = lv
	}
	return lv
}

// loadItems gives every item of the source a slot.
func (t *Table) loadItems() {
	if t.sourceItems == nil {
		return
	}
	t.heap.Alloc(itemSize * len(t.sourceItems))
	t.items = append(t.items, t.sourceItems...)
	for at, lv := range t.touched {
		t.items[at] = lv
	}
	t.sourceItems, t.touched = nil, nil
}

// SetIndex assigns t[i].
func (t *Table) SetIndex(i int, v lua.LValue) {
	// A small gap is padded, which keeps gopher-lua's # and pairs order for
	// lists filled out of order. A distant index is a key like any other.
	const maxPadded, maxGap = 64, 8
	t.loadItems()
	n := len(t.items)
	switch {
	case i >= 1 && i <= n:
		t.items[i-1] = v
		t.trim()
	case i < 1 || v == lua.LNil || i > max(maxPadded, n+maxGap) || t.index != nil && t.getKeyed(lua.LNumber(i)) != lua.LNil:
		t.setKeyed(lua.LNumber(i), v)
	default:
		for len(t.items) < i {
			t.push(t.takeKeyed(len(t.items) + 1))
		}
		t.items[i-1] = v
		for t.index != nil && t.getKeyed(lua.LNumber(len(t.items)+1)) != lua.LNil {
			t.push(t.takeKeyed(len(t.items) + 1))
		}
	}
}

func (t *Table) push(slot any) {
	t.heap.Alloc(itemSize)
	t.items = append(roomFor(t.items), slot)
}

// takeKeyed removes and returns what the keyed part has at index i.
func (t *Table) takeKeyed(i int) lua.LValue {
	if t.index == nil {
		return lua.LNil
	}
	v := t.getKeyed(lua.LNumber(i))
	t.setKeyed(lua.LNumber(i), lua.LNil)
	delete(t.index.keys, lua.LNumber(i))
	return v
}

func (t *Table) trim() {
	for n := len(t.items); n > 0 && isAbsent(t.items[n-1]); n-- {
		t.items[n-1] = nil
		t.items = t.items[:n-1]
	}
}

// SetItems fills the list part of a new table, holes included, as a
// constructor does.
func (t *Table) SetItems(items []lua.LValue) {
	if len(t.items) > 0 || t.index != nil { // a keyed field may be in the way
		for i, v := range items {
			t.SetIndex(i+1, v)
		}
		return
	}
	t.heap.Alloc(itemSize * len(items))
	t.items = slices.Grow(t.items, len(items))
	for _, v := range items {
		t.items = append(t.items, v)
	}
	t.trim()
}

// Insert puts v at position i and moves the items from there on up by one.
func (t *Table) Insert(i int, v lua.LValue) {
	if n := t.Len(); i >= 1 && i <= n {
		t.heap.Scan(n - i)
		t.SetIndex(n+1, t.Index(n))
		copy(t.items[i:n], t.items[i-1:])
	}
	t.SetIndex(i, v)
}

// Remove returns the item at position i and moves those after it down by one.
// There is an item at i.
func (t *Table) Remove(i int) lua.LValue {
	t.heap.Scan(t.Len() - i)
	t.loadItems()
	v := t.Index(i)
	t.items = slices.Delete(t.items, i-1, i)
	t.trim()
	return v
}
