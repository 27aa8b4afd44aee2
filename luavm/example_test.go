package luavm_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/goluakube/go-luakube/luavm"
)

// A health check in the style of Argo CD: a global goes in, and the chunk's
// result comes out.
func Example() {
	const script = `return { status = obj.status.ready > 0 and "Healthy" or "Progressing" }`
	obj := map[string]any{"status": map[string]any{"ready": int64(2)}}

	vm, err := luavm.New(luavm.Config{})
	if err != nil {
		log.Fatal(err)
	}
	program, err := vm.Compile("health.lua", script)
	if err != nil {
		log.Fatal(err)
	}
	var health struct{ Status, Message string }
	_, err = vm.Run(context.Background(), program, luavm.Call{
		Globals: map[string]any{"obj": obj},
		Results: []any{&health},
	})
	fmt.Println(health.Status, err)
	// Output: Healthy <nil>
}

func ExampleConfig_budgets() {
	vm, err := luavm.New(luavm.Config{MaxSteps: 100_000})
	if err != nil {
		log.Fatal(err)
	}
	program, err := vm.Compile("spin.lua", `function Spin() pcall(function() while true do end end) end`)
	if err != nil {
		log.Fatal(err)
	}
	_, err = vm.Run(context.Background(), program, luavm.Call{Function: "Spin"})
	fmt.Println(errors.Is(err, luavm.ErrLimit), err)
	// Output: true spin.lua:1: Spin: step limit exceeded (100000 steps)
}
