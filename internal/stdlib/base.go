package stdlib

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

func baseLibrary() map[string]any {
	base := library(map[string]function{
		"assert":       baseAssert,
		"error":        baseError,
		"getmetatable": baseGetmetatable,
		"ipairs":       baseIpairs,
		"pairs":        basePairs,
		"pcall":        basePcall,
		"print":        basePrint,
		"rawequal":     baseRawequal,
		"rawget":       baseRawget,
		"rawset":       baseRawset,
		"select":       baseSelect,
		"setmetatable": baseSetmetatable,
		"tonumber":     baseTonumber,
		"tostring":     baseTostring,
		"type":         baseType,
		"unpack":       baseUnpack,
		"xpcall":       baseXpcall,
	})
	base["next"] = next
	return base
}

// throw raises v, with the position of the function level calls up if it is
// text.
func throw(s *sandbox.State, L *lua.LState, v lua.LValue, level int) {
	if text, ok := sandbox.Text(v); ok && level > 0 {
		s.AllocString(len(text))
		v = lua.LString(sandbox.Position(L, level) + text)
	}
	L.Error(v, 0)
}

func baseAssert(s *sandbox.State, L *lua.LState) int {
	if !lua.LVAsBool(L.CheckAny(1)) {
		throw(s, L, lua.LString(optString(L, 2, "assertion failed!")), 1)
	}
	return L.GetTop()
}

func baseError(s *sandbox.State, L *lua.LState) int {
	throw(s, L, L.Get(1), optInt(L, 2, 1))
	return 0
}

func basePcall(s *sandbox.State, L *lua.LState) int {
	L.CheckAny(1)
	L.Insert(lua.LTrue, 1)
	if failure := s.Protect(L, L.GetTop()-2); failure != nil {
		return push(L, lua.LFalse, failure)
	}
	return L.GetTop()
}

func baseXpcall(s *sandbox.State, L *lua.LState) int {
	handler := L.CheckAny(2)
	L.SetTop(2)
	push(L, lua.LTrue, L.Get(1))
	failure := s.Protect(L, 0)
	if failure == nil {
		return L.GetTop() - 2
	}
	L.SetTop(0)
	push(L, lua.LFalse, handler, failure)
	if again := s.Protect(L, 1); again != nil {
		L.Push(again)
	}
	L.SetTop(2)
	return 2
}

var (
	next = function(func(_ *sandbox.State, L *lua.LState) int {
		key, v := checkTable(L).Next(L.Get(2))
		switch key {
		case nil:
			L.RaiseError("invalid key to 'next'")
		case lua.LNil:
			return push(L, lua.LNil)
		}
		return push(L, key, v)
	}).lua()

	nextItem = function(func(_ *sandbox.State, L *lua.LState) int {
		i := checkInt(L, 2) + 1
		if v := checkTable(L).Index(i); v != lua.LNil {
			return push(L, integer(i), v)
		}
		return 0
	}).lua()
)

func basePairs(_ *sandbox.State, L *lua.LState) int {
	return push(L, next, checkTable(L), lua.LNil)
}

func baseIpairs(_ *sandbox.State, L *lua.LState) int {
	return push(L, nextItem, checkTable(L), integer(0))
}

func baseUnpack(s *sandbox.State, L *lua.LState) int {
	t := checkTable(L)
	first, last := optInt(L, 2, 1), optInt(L, 3, t.Len())
	checkCount(s, L, last-first+1)
	for i := first; i <= last; i++ {
		L.Push(t.Index(i))
	}
	return max(0, last-first+1)
}

func baseSelect(_ *sandbox.State, L *lua.LState) int {
	count := L.GetTop() - 1
	if L.Get(1) == lua.LString("#") {
		return push(L, integer(count))
	}
	n := checkInt(L, 1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		L.ArgError(1, "index out of range")
	}
	return max(0, count-n+1)
}

func baseRawequal(_ *sandbox.State, L *lua.LState) int {
	return push(L, lua.LBool(L.CheckAny(1) == L.CheckAny(2)))
}

func baseRawget(_ *sandbox.State, L *lua.LState) int {
	return push(L, checkTable(L).Get(L.CheckAny(2)))
}

func baseRawset(_ *sandbox.State, L *lua.LState) int {
	sandbox.RawSet(L, checkTable(L), L.CheckAny(2), L.CheckAny(3))
	return push(L, L.Get(1))
}

// baseGetmetatable shows a table's tag as a metatable, so that
// setmetatable(copy, getmetatable(t)) passes the tag on. Nothing written to
// that metatable changes the tag, or reaches the tables that have it.
func baseGetmetatable(s *sandbox.State, L *lua.LState) int {
	if shown := s.Metamethod(L.CheckAny(1), "__metatable"); shown != lua.LNil {
		return push(L, shown)
	}
	switch v := L.Get(1).(type) {
	case lua.LString:
		if s.StringMetatable == nil {
			s.StringMetatable = s.NewTable(value.Bare)
			s.StringMetatable.SetField("__index", s.Module("string"))
		}
		return push(L, s.StringMetatable)
	case *value.Table:
		if v.Metatable != nil {
			return push(L, v.Metatable)
		}
		if kind := v.Kind(); kind != value.Bare {
			if s.Tags[kind] == nil {
				s.Tags[kind] = s.NewTable(value.Bare)
			}
			return push(L, s.Tags[kind])
		}
	}
	return push(L, lua.LNil)
}

func baseSetmetatable(s *sandbox.State, L *lua.LState) int {
	t := checkTable(L)
	metatable, ok := L.CheckAny(2).(*value.Table)
	if !ok && L.Get(2) != lua.LNil {
		L.ArgError(2, "nil or table expected")
	}
	if s.Metamethod(t, "__metatable") != lua.LNil {
		L.RaiseError("cannot change a protected metatable")
	}
	t.Metatable = metatable
	for kind, tag := range s.Tags {
		if ok && tag == metatable && t.Kind() == value.Bare {
			t.SetKind(value.Kind(kind))
		}
	}
	return push(L, t)
}

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for t := range names {
		names[t] = lua.LString(lua.LValueType(t).String())
	}
	return names
}()

func baseType(_ *sandbox.State, L *lua.LState) int {
	return push(L, typeNames[L.CheckAny(1).Type()])
}

func baseTostring(s *sandbox.State, L *lua.LState) int {
	return push(L, s.ToString(L, L.CheckAny(1)))
}

func baseTonumber(s *sandbox.State, L *lua.LState) int {
	base := optInt(L, 2, 10)
	if base == 10 {
		if n := s.ToNumber(L.CheckAny(1)); n != nil {
			return push(L, n)
		}
		return push(L, lua.LNil)
	}
	if base < 2 || base > 36 {
		L.ArgError(2, "base out of range")
	}
	text := checkString(L, 1)
	s.Step(len(text) / 4)
	if text = strings.ToLower(strings.Trim(text, sandbox.Space)); base == 16 {
		text = strings.TrimPrefix(text, "0x")
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return push(L, s.Number(value.Int(n)))
	}
	return push(L, lua.LNil)
}

// display returns v as print and %s show it.
func display(s *sandbox.State, L *lua.LState, v lua.LValue) string {
	text, ok := sandbox.Text(s.ToString(L, v))
	if !ok {
		L.RaiseError("'__tostring' must return a string")
	}
	return text
}

func basePrint(s *sandbox.State, L *lua.LState) int {
	line := newBuffer(s)
	for i := range L.GetTop() {
		if i > 0 {
			line.write("\t")
		}
		line.write(display(s, L, L.Get(i+1)))
	}
	// Charged alike with and without a callback, and enough to spare a log.
	s.Step(100 + 10*line.size)
	text := line.finish().String()
	if s.Env.Print != nil {
		ctx, cancel := s.CallContext()
		defer cancel()
		s.Env.Print(ctx, text)
		s.Poll()
	}
	return 0
}
