package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// Call returns the first result of fn.
func Call(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	Of(L).Step(4)
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

// Closure is the operation that charges for a new function and returns it.
func Closure(L *lua.LState) int {
	fn := L.Get(1).(*lua.LFunction)
	s := Of(L)
	s.Step(len(fn.Upvalues))
	s.Alloc(value.ClosureSize(fn))
	return 1
}

// Varargs returns the operation that is passed the "..." of a function being
// entered, and returns its arg.
func Varargs(wantTable bool) lua.LGFunction {
	return func(L *lua.LState) int {
		s, n := Of(L), L.GetTop()
		if n > MaxValues {
			L.RaiseError("stack overflow (more than %d arguments)", MaxValues)
		}
		if s.Step(n / 8); !wantTable {
			return 0
		}
		args := operands(L, nil)
		t := s.NewTable(value.Bare)
		L.Push(t)
		t.SetItems(args)
		t.SetField("n", value.Int(int64(n)))
		return 1
	}
}

// A tuple carries some of the arguments of an operation that has too many for
// the VM's registers. No script can get hold of one.
type tuple struct{ values []lua.LValue }

func (*tuple) String() string       { return "tuple" }
func (*tuple) Type() lua.LValueType { return lua.LTUserData }

// Pack is the operation that makes a tuple.
func Pack(L *lua.LState) int {
	t := &tuple{operands(L, nil)}
	s := Of(L)
	s.Step(len(t.values) / 4)
	s.Alloc(16 * len(t.values))
	L.Push(t)
	return 1
}

// operands appends the arguments of an operation to list, tuples unpacked.
func operands(L *lua.LState, list []lua.LValue) []lua.LValue {
	for i := range L.GetTop() {
		list = appendOperand(list, L.Get(i+1))
	}
	return list
}

func appendOperand(list []lua.LValue, v lua.LValue) []lua.LValue {
	if t, ok := v.(*tuple); ok {
		return append(list, t.values...)
	}
	return append(list, v)
}
