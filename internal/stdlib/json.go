package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

func jsonLibrary() map[string]any {
	json := value.Module{"null": value.Null}
	json.Define("json", "encode", jsonEncode)
	json.Define("json", "decode", jsonDecode)
	return json
}

func jsonEncode(h *value.Heap, L *lua.LState) int {
	mark := h.Held()
	text := h.Marshal(h.Export(L.CheckAny(1), &value.Options{Empty: sandbox.Of(L).Empty}))
	h.Release(mark)
	h.Scan(len(text))
	h.AllocString(len(text))
	return push(L, lua.LString(text))
}

// jsonDecode returns nil and a message for text that is not JSON, as the
// module of this name does in other hosts.
func jsonDecode(h *value.Heap, L *lua.LState) (results int) {
	text := checkString(L, 1)
	defer func() {
		r := recover()
		if err, ok := r.(*value.Error); ok {
			results = push(L, lua.LNil, lua.LString(err.Error()))
		} else if r != nil {
			panic(r)
		}
	}()
	return push(L, h.Copy(h.ParseJSON(text)))
}
