package stdlib

import (
	"sort"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

func tableLibrary() map[string]any {
	return library(map[string]function{
		"concat": tableConcat,
		"getn":   tableGetn,
		"insert": tableInsert,
		"maxn":   tableMaxn,
		"remove": tableRemove,
		"sort":   tableSort,
	})
}

func tableConcat(s *sandbox.State, L *lua.LState) int {
	t, separator := checkTable(L), optString(L, 2, "")
	first, last := optInt(L, 3, 1), optInt(L, 4, t.Len())
	out := newBuffer(s)
	for i := first; i <= last; i++ {
		text, ok := sandbox.Text(t.Index(i))
		if !ok {
			L.RaiseError("invalid value (%s) at index %d in table for 'concat'", t.Index(i).Type(), i)
		}
		if i > first {
			out.write(separator)
		}
		out.write(text)
	}
	return push(L, out.finish())
}

func tableGetn(_ *sandbox.State, L *lua.LState) int {
	return push(L, integer(checkTable(L).Len()))
}

func tableMaxn(s *sandbox.State, L *lua.LState) int {
	t := checkTable(L)
	var largest lua.LNumber
	for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
		s.Step(1)
		if n, ok := key.(lua.LNumber); ok {
			largest = max(largest, n)
		}
	}
	return push(L, largest)
}

func tableInsert(_ *sandbox.State, L *lua.LState) int {
	switch t := checkTable(L); L.GetTop() {
	case 1:
		L.RaiseError("wrong number of arguments to 'insert'")
	case 2:
		t.SetIndex(t.Len()+1, L.Get(2))
	default:
		t.Insert(checkInt(L, 2), L.Get(3))
	}
	return 0
}

func tableRemove(_ *sandbox.State, L *lua.LState) int {
	t := checkTable(L)
	if i := optInt(L, 2, t.Len()); i >= 1 && i <= t.Len() {
		return push(L, t.Remove(i))
	}
	return 0
}

// tableSort uses package sort, as gopher-lua does, so equal items end up in
// the same order as there.
func tableSort(s *sandbox.State, L *lua.LState) int {
	t := checkTable(L)
	if L.Get(2) != lua.LNil {
		L.CheckFunction(2)
	}
	sort.Sort(&sorter{s, L, t, L.Get(2)})
	return 0
}

type sorter struct {
	s    *sandbox.State
	L    *lua.LState
	t    *value.Table
	less lua.LValue
}

func (x *sorter) Len() int { return x.t.Len() }

func (x *sorter) Swap(i, j int) {
	a, b := x.t.Index(i+1), x.t.Index(j+1)
	x.t.SetIndex(i+1, b)
	x.t.SetIndex(j+1, a)
}

func (x *sorter) Less(i, j int) bool {
	x.s.Step(2)
	a, b := x.t.Index(i+1), x.t.Index(j+1)
	if x.less != lua.LNil {
		return lua.LVAsBool(sandbox.Call(x.L, x.less, a, b))
	}
	return x.L.LessThan(a, b)
}
