package sandbox

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// Adopt returns the entry in Env.Modules for a module's loader.
//
// A module of ours is used as it is. Any other expects gopher-lua's tables and
// may keep state, so each call that requires it loads it on a plain state of
// its own, and arguments and results are copied across.
func Adopt(loader lua.LGFunction) (any, error) {
	L := newForeignState()
	L.G.Registry.RawSetString(value.WantsModule, lua.LTrue)
	module, err := load(L, loader)
	if err != nil {
		return nil, err
	}
	if ours, ok := module.(*lua.LUserData); ok {
		if m, ok := ours.Value.(value.Module); ok {
			return map[string]any(m), nil
		}
	}
	if module.Type() != lua.LTTable {
		return nil, fmt.Errorf("the loader returned %s, not a table", value.Describe(module))
	}
	return value.Deferred(func(h *value.Heap) lua.LValue {
		h.Step(1000)
		host := newForeignState()
		module, err := load(host, loader)
		if err != nil {
			panic(&value.Error{Err: err})
		}
		return fromHost(h, host, module)
	}), nil
}

func newForeignState() *lua.LState {
	return lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 64, RegistrySize: 128, RegistryGrowStep: 2048, RegistryMaxSize: maxRegisters})
}

func load(L *lua.LState, loader lua.LGFunction) (lua.LValue, error) {
	L.Push(L.NewFunction(loader))
	if err := L.PCall(0, 1, nil); err != nil {
		return nil, errors.New(hostMessage(err))
	}
	defer L.Pop(1)
	return L.Get(-1), nil
}

func hostMessage(err error) string {
	if e, ok := errors.AsType[*lua.ApiError](err); ok {
		return e.Object.String()
	}
	return err.Error()
}

func fromHost(h *value.Heap, host *lua.LState, v lua.LValue) lua.LValue {
	return h.CopyFrom(v, func(fn *lua.LFunction) *lua.LFunction { return bridge(host, fn) })
}

// bridge returns a sandbox function that calls fn on host.
func bridge(host *lua.LState, fn *lua.LFunction) *lua.LFunction {
	return value.Function(func(L *lua.LState) int {
		s := Of(L)
		s.Step(100)
		ctx, cancel := s.CallContext()
		defer cancel()
		host.SetContext(ctx)
		defer host.SetTop(0)

		host.Push(fn)
		for i := range L.GetTop() {
			host.Push(s.CopyTo(host, L.Get(i+1)))
		}
		err := host.PCall(L.GetTop(), lua.MultRet, nil)
		if s.Poll(); err != nil {
			L.RaiseError("%s", hostMessage(err))
		}
		for i := range host.GetTop() {
			L.Push(fromHost(&s.Heap, host, host.Get(i+1)))
		}
		return host.GetTop()
	})
}
