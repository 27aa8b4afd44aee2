package stdlib

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

// packageTable returns the call's package.
func packageTable(s *sandbox.State) *value.Table {
	if s.Package == nil {
		loaded := map[string]any{"_G": s.Globals}
		for name := range s.Env.Modules {
			loaded[name] = lazyModule(name)
		}
		s.Package = s.Lazy(map[string]any{
			"loaded":  loaded,
			"loaders": []any{function(searchPreload).lua()},
			"preload": map[string]any{},
		}).(*value.Table)
		loaded["package"] = s.Package
	}
	return s.Package
}

func searchPreload(s *sandbox.State, L *lua.LState) int {
	return push(L, value.Child(s.Package.Field("preload"), L.Get(1)))
}

func require(s *sandbox.State, L *lua.LState) int {
	name := checkString(L, 1)
	module := lua.LNil
	if s.Package != nil || name == "_G" || name == "package" {
		module = requireFromPackage(s, L, name)
	}
	if module == lua.LNil {
		module = s.Module(name)
	}
	if module == lua.LNil {
		known := strings.Join(slices.Sorted(maps.Keys(s.Env.Modules)), ", ")
		L.RaiseError("module %q not found (there are %s)", value.Shorten(name, 100), known)
	}
	return push(L, module)
}

// requireFromPackage is for a script that may have changed package.
func requireFromPackage(s *sandbox.State, L *lua.LState, name string) lua.LValue {
	loaded, hasLoaded := packageTable(s).Field("loaded").(*value.Table)
	searchers, hasSearchers := s.Package.Field("loaders").(*value.Table)
	if !hasLoaded || !hasSearchers {
		L.RaiseError("package.loaded and package.loaders must be tables")
	}
	for i := 1; i <= searchers.Len() && loaded.Field(name) == lua.LNil; i++ {
		loader := sandbox.Call(L, searchers.Index(i), lua.LString(name))
		if loader.Type() != lua.LTFunction {
			continue
		}
		if module := sandbox.Call(L, loader, lua.LString(name)); module != lua.LNil {
			loaded.SetField(name, module)
		} else if loaded.Field(name) == lua.LNil {
			loaded.SetField(name, lua.LTrue)
		}
	}
	return loaded.Field(name)
}
