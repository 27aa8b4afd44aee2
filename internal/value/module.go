package value

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/budget"
)

// A Module is a Lua module that works on both forms of table. Its members are
// immutable, so the sandbox gives each call a lazy view of them for free.
type Module map[string]any

// Define adds a function. An *Error that fn panics with becomes a Lua error
// under the function's name, and what fn held is released.
func (m Module) Define(module, name string, fn func(*Heap, *lua.LState) int) {
	m[name] = Function(func(L *lua.LState) int {
		h := HeapOf(L)
		held, fields := h.Held(), len(h.fields)
		defer func() {
			h.Release(held)
			r := recover()
			if abort, ok := r.(budget.Abort); ok && h.plain != nil {
				r = &Error{Err: abort.Err}
			}
			if err, ok := r.(*Error); ok {
				h.popFields(fields)
				L.RaiseError("%s.%s: %s", module, name, err.Error())
			} else if r != nil {
				panic(r)
			}
		}()
		return fn(h, L)
	})
}

// Function returns fn as a Lua value that belongs to no state.
func Function(fn lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: fn} }

// WantsModule is a key in the registry of a state. If it is set, Load gives
// the Module itself, in a userdata.
const WantsModule = "luavm.wantsModule"

// Load is the module's loader.
func (m Module) Load(L *lua.LState) int {
	if L.G.Registry.RawGetString(WantsModule) != lua.LNil {
		L.Push(&lua.LUserData{Value: m})
		return 1
	}
	table := L.CreateTable(0, len(m))
	for _, name := range slices.Sorted(maps.Keys(m)) {
		member := m[name].(lua.LValue)
		if fn, ok := member.(*lua.LFunction); ok {
			member = L.NewFunction(fn.GFunction)
		}
		table.RawSetString(name, member)
	}
	L.Push(table)
	return 1
}
