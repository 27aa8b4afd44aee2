package sandbox

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// Metamethod returns what v's metatable has for event, or lua.LNil.
func (s *State) Metamethod(v lua.LValue, event string) lua.LValue {
	switch v := v.(type) {
	case *value.Table:
		if v.Metatable != nil {
			return v.Metatable.Field(event)
		}
	case lua.LString:
		if s.StringMetatable != nil {
			return s.StringMetatable.Field(event)
		}
		if event == "__index" {
			return s.Module("string")
		}
	}
	return lua.LNil
}

func (s *State) eitherMetamethod(a, b lua.LValue, event string) lua.LValue {
	if handler := s.Metamethod(a, event); handler != lua.LNil {
		return handler
	}
	return s.Metamethod(b, event)
}

// sharedMetamethod returns the handler for a comparison, which both operands
// must have.
func (s *State) sharedMetamethod(a, b lua.LValue, event string) lua.LValue {
	if handler := s.Metamethod(a, event); handler != lua.LNil && handler == s.Metamethod(b, event) {
		return handler
	}
	return lua.LNil
}

func failOn(L *lua.LState, verb string, v lua.LValue, name string) {
	what := fmt.Sprintf("a %s value", v.Type())
	if v == value.Null {
		what = "kube.null"
	}
	if name != "" {
		what = fmt.Sprintf("%s (%s)", name, what)
	}
	L.RaiseError("attempt to %s %s", verb, what)
}

// installMetatables gives every type one metatable, which no script can see.
// The VM turns to it for whatever it cannot do with a value itself, and it
// forwards to the metatables that scripts do see.
func installMetatables(L *lua.LState) {
	for _, sample := range []lua.LValue{lua.LNil, lua.LTrue, lua.LNumber(0), lua.LString(""), threadBase, value.Null, new(value.Table)} {
		L.SetMetatable(sample, forwarders)
	}
}

var forwarders = func() *lua.LTable {
	t := &lua.LTable{Metatable: lua.LNil}
	for event, fn := range map[string]lua.LGFunction{
		"__add":   arithmetic("__add", func(a, b float64) float64 { return a + b }, nil),
		"__sub":   arithmetic("__sub", func(a, b float64) float64 { return a - b }, nil),
		"__div":   arithmetic("__div", func(a, b float64) float64 { return a / b }, nil),
		"__mod":   arithmetic("__mod", modulo, nil),
		"__unm":   forwardNegate,
		"__eq":    forwardEqual,
		"__lt":    forwardOrder("__lt"),
		"__le":    forwardOrder("__le"),
		"__call":  forwardCall,
		"__index": forwardMethod,
	} {
		t.RawSetString(event, value.Function(fn))
	}
	return t
}()

var negate = arithmetic("__unm", func(a, _ float64) float64 { return -a }, nil)

func forwardNegate(L *lua.LState) int {
	L.Push(L.Get(1))
	return negate(L)
}

func forwardEqual(L *lua.LState) int {
	a, b := L.Get(1), L.Get(2)
	handler := Of(L).sharedMetamethod(a, b, "__eq")
	L.Push(lua.LBool(handler != lua.LNil && lua.LVAsBool(Call(L, handler, a, b))))
	return 1
}

func forwardOrder(event string) lua.LGFunction {
	return func(L *lua.LState) int {
		s, a, b := Of(L), L.Get(1), L.Get(2)
		if handler := s.sharedMetamethod(a, b, event); handler != lua.LNil {
			L.Push(Call(L, handler, a, b))
		} else if less := s.sharedMetamethod(a, b, "__lt"); less != lua.LNil { // a <= b is not b < a
			L.Push(lua.LBool(lua.LVIsFalse(Call(L, less, b, a))))
		} else {
			L.RaiseError("attempt to compare two %s values", a.Type())
		}
		return 1
	}
}

func forwardCall(L *lua.LState) int {
	s := Of(L)
	handler := s.Metamethod(L.Get(1), "__call")
	if handler.Type() != lua.LTFunction {
		failOn(L, "call", L.Get(1), CalleeName(L))
	}
	s.Step(4 + L.GetTop()/8)
	L.Insert(handler, 1)
	L.Call(L.GetTop()-1, lua.MultRet)
	return L.GetTop()
}

// forwardMethod looks up the method in object:method(), the one indexing that
// is left to the VM.
func forwardMethod(L *lua.LState) int {
	object, method := L.Get(1), L.Get(2)
	if object.Type() != lua.LTTable && object.Type() != lua.LTString {
		failOn(L, "call method "+method.String()+" on", object, "")
	}
	L.Push(Of(L).Index(L, object, method, ""))
	return 1
}

// CalleeName returns what the script called the running Go function, or "".
func CalleeName(L *lua.LState) string {
	frame, _ := L.GetStack(0)
	if _, err := L.GetInfo("n", frame, nil); err != nil || frame.Name == "" || frame.Name == "?" || frame.Name[0] == '(' {
		return ""
	}
	return frame.Name
}
