package stdlib

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

// packageTable returns the call's package, which has loaded and preload.
func packageTable(s *sandbox.State) *value.Table {
	if s.Package == nil {
		loaded := map[string]any{"_G": s.Globals}
		for name := range s.Env.Modules {
			loaded[name] = lazyModule(name)
		}
		s.Package = s.Lazy(map[string]any{"loaded": loaded, "preload": map[string]any{}}).(*value.Table)
	}
	return s.Package
}

func require(s *sandbox.State, L *lua.LState) int {
	name := checkString(L, 1)
	if s.Package != nil { // the script may have changed it
		loaded, _ := s.Package.Field("loaded").(*value.Table)
		if loaded != nil && lua.LVAsBool(loaded.Field(name)) {
			return push(L, loaded.Field(name))
		}
		if loader := value.Child(s.Package.Field("preload"), lua.LString(name)); loaded != nil && loader != lua.LNil {
			if module := sandbox.Call(L, loader, lua.LString(name)); module != lua.LNil {
				loaded.SetField(name, module)
			} else if loaded.Field(name) == lua.LNil {
				loaded.SetField(name, lua.LTrue)
			}
			return push(L, loaded.Field(name))
		}
	}
	module := s.Module(name)
	if module == lua.LNil {
		known := strings.Join(slices.Sorted(maps.Keys(s.Env.Modules)), ", ")
		L.RaiseError("module %q not found (there are %s)", value.Shorten(name, 100), known)
	}
	return push(L, module)
}
