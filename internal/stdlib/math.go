package stdlib

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

// mathLibrary is gopher-lua's, but for what shares state between calls or
// differs from Lua.
func mathLibrary() map[string]any {
	L := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 1, RegistrySize: 128})
	defer L.Close()
	lua.OpenMath(L)
	functions := map[string]function{}
	L.Get(-1).(*lua.LTable).ForEach(func(name, member lua.LValue) {
		if fn, ok := member.(*lua.LFunction); ok {
			functions[name.String()] = onNumbers(fn.GFunction)
		}
	})
	for _, name := range []string{"abs", "ceil", "floor", "max", "min"} {
		functions[name] = keepingDigits(functions[name])
	}
	functions["random"], functions["randomseed"] = mathRandom, mathRandomseed
	functions["pow"] = function(func(_ *sandbox.State, L *lua.LState) int {
		checkNumber(L, 1)
		checkNumber(L, 2)
		return sandbox.Power(L)
	})
	members := library(functions)
	members["pi"], members["huge"] = lua.LNumber(math.Pi), lua.LNumber(math.Inf(1))
	return members
}

// onNumbers converts string arguments before gopher-lua can misread them.
func onNumbers(stock lua.LGFunction) function {
	return func(_ *sandbox.State, L *lua.LState) int {
		for n := 1; n <= L.GetTop(); n++ {
			if L.Get(n).Type() == lua.LTString {
				L.Replace(n, checkNumber(L, n))
			}
		}
		return stock(L)
	}
}

// keepingDigits returns the argument itself where fn returns a copy of a large
// integer, unless two different ones could be meant.
func keepingDigits(fn function) function {
	return func(s *sandbox.State, L *lua.LState) int {
		args := L.GetTop()
		fn(s, L)
		result := L.Get(-1)
		if !value.IsLarge(result.(lua.LNumber)) {
			return 1
		}
		exact := result
		for n := 1; n <= args; n++ {
			if L.Get(n) != result {
				continue
			}
			digits, known := value.Integer(L.Get(n))
			if other, set := value.Integer(exact); !known || set && other != digits {
				return 1
			}
			exact = L.Get(n)
		}
		return push(L, exact)
	}
}

func mathRandomseed(s *sandbox.State, L *lua.LState) int {
	s.Random = rand.New(rand.NewPCG(math.Float64bits(checkFloat(L, 1)), 0))
	return 0
}

func mathRandom(s *sandbox.State, L *lua.LState) int {
	if s.Random == nil {
		s.Random = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	low, high := 1, 0
	switch L.GetTop() {
	case 0:
		return push(L, lua.LNumber(s.Random.Float64()))
	case 1:
		high = checkInt(L, 1)
	default:
		low, high = checkInt(L, 1), checkInt(L, 2)
	}
	if low > high {
		L.ArgError(min(L.GetTop(), 2), "interval is empty")
	}
	return push(L, integer(low+s.Random.IntN(high-low+1)))
}
