package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// Text returns v as a string, if it is a string or a number.
func Text(v lua.LValue) (string, bool) {
	switch s := v.(type) {
	case lua.LString:
		return string(s), true
	case lua.LNumber:
		return value.FormatNumber(v), true
	}
	return "", false
}

// Concat returns the operation that joins its arguments, which messages call
// by the given names.
func Concat(names []string) lua.LGFunction {
	return func(L *lua.LState) int {
		s := Of(L)
		var room [16]lua.LValue
		rest := operands(L, room[:0])
		for len(rest) > 1 { // from the right, as the operator binds
			last := len(rest) - 1
			first := last
			for first > 0 && lua.LVCanConvToString(rest[first]) && lua.LVCanConvToString(rest[first-1]) {
				first--
			}
			if first < last {
				rest[first] = s.join(rest[first:])
			} else {
				first--
				rest[first] = s.concatByHandler(L, rest[first], rest[last], names[first:])
			}
			rest = rest[:first+1]
		}
		L.Push(rest[0])
		return 1
	}
}

func (s *State) join(parts []lua.LValue) lua.LValue {
	var room [16]string
	texts, size := room[:0], 0
	for _, part := range parts {
		text, _ := Text(part)
		texts, size = append(texts, text), size+len(text)
	}
	s.Step(2 * len(parts))
	s.AllocString(size)
	return lua.LString(strings.Join(texts, ""))
}

func (s *State) concatByHandler(L *lua.LState, a, b lua.LValue, names []string) lua.LValue {
	handler := s.eitherMetamethod(a, b, "__concat")
	switch {
	case handler != lua.LNil:
	case lua.LVCanConvToString(a):
		failOn(L, "concatenate", b, names[1])
	default:
		failOn(L, "concatenate", a, names[0])
	}
	return Call(L, handler, a, b)
}

// nameSize is what it costs to remember the number of a table or function.
const nameSize = 96

// ToString is Lua's tostring. Tables and functions are numbered in the order
// they are asked about, which is repeatable and shows no address.
func (s *State) ToString(L *lua.LState, v lua.LValue) lua.LValue {
	if handler := s.Metamethod(v, "__tostring"); handler != lua.LNil {
		return Call(L, handler, v)
	}
	if v.Type() == lua.LTString {
		return v
	}
	s.Step(4)
	s.AllocString(32)
	switch v.Type() {
	case lua.LTNumber:
		return lua.LString(value.FormatNumber(v))
	case lua.LTTable, lua.LTFunction:
		if s.names == nil {
			s.names = map[lua.LValue]int{}
		}
		if s.names[v] == 0 {
			s.Step(16)
			s.Alloc(nameSize)
			s.names[v] = len(s.names) + 1
		}
		return lua.LString(fmt.Sprintf("%s: 0x%08x", v.Type(), s.names[v]))
	}
	return lua.LString(v.String())
}
