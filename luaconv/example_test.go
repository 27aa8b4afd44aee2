package luaconv_test

import (
	"fmt"
	"log"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/luaconv"
)

func Example() {
	obj := map[string]any{"pause": map[string]any{}, "hosts": []any{}, "probe": nil}

	L := lua.NewState()
	table, err := luaconv.ToLua(L, obj, nil)
	if err != nil {
		log.Fatal(err)
	}
	L.SetGlobal("obj", table)
	if err := L.DoString(`obj.replicas = 3`); err != nil {
		log.Fatal(err)
	}
	edited, err := luaconv.FromLua(table, &luaconv.Options{Inputs: []any{obj}})
	fmt.Println(edited, err)
	// Output: map[hosts:[] pause:map[] probe:<nil> replicas:3] <nil>
}

func ExampleDecode() {
	L := lua.NewState()
	if err := L.DoString(`return { ports = { 80, 443.5 } }`); err != nil {
		log.Fatal(err)
	}
	var service struct{ Ports []int32 }
	fmt.Println(luaconv.Decode(L.Get(-1), &service, nil))
	// Output: ports[1]: wrong type: want an integer that fits int32, got the number 443.5
}
