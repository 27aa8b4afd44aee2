// Package stdlib is the Lua standard library of the sandbox, one file for each
// library. Most of it replaces gopher-lua's, which works only on its own
// tables and charges nothing.
package stdlib

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

// A function is a library function.
type function func(s *sandbox.State, L *lua.LState) int

func (fn function) lua() *lua.LFunction {
	return value.Function(func(L *lua.LState) int {
		s := sandbox.Of(L)
		s.Step(2 + L.GetTop()/4)
		return fn(s, L)
	})
}

func library(functions map[string]function) map[string]any {
	members := make(map[string]any, len(functions))
	for name, fn := range functions {
		members[name] = fn.lua()
	}
	return members
}

// Fixed are the libraries that a host cannot replace, so the compiler may
// build them into a script.
var Fixed = map[string]map[string]any{"math": mathLibrary(), "string": stringLibrary(), "table": tableLibrary()}

// libraries are both globals and modules.
var libraries = map[string]any{
	"json": jsonLibrary(), "os": osLibrary(),
	"math": Fixed["math"], "string": Fixed["string"], "table": Fixed["table"],
}

// Modules returns what require finds in every sandbox.
func Modules() map[string]any { return maps.Clone(libraries) }

// Globals is the globals that every call starts with. It must not be changed.
var Globals = func() map[string]any {
	globals := baseLibrary()
	for name := range libraries {
		globals[name] = lazyModule(name)
	}
	globals["require"] = function(require).lua()
	globals["package"] = deferred(func(s *sandbox.State) lua.LValue { return packageTable(s) })
	globals["_G"] = deferred(func(s *sandbox.State) lua.LValue { return s.Globals })
	globals["_VERSION"] = lua.LuaVersion
	globals["_GOPHER_LUA_VERSION"] = lua.PackageName + " " + lua.PackageVersion
	return globals
}()

func deferred(get func(*sandbox.State) lua.LValue) value.Deferred {
	return func(h *value.Heap) lua.LValue { return get(h.Owner.(*sandbox.State)) }
}

func lazyModule(name string) value.Deferred {
	return deferred(func(s *sandbox.State) lua.LValue { return s.Module(name) })
}
