package main

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/goluakube/go-luakube/luakube/hooks"
	"github.com/goluakube/go-luakube/luavm"
)

// layerRows time ReviseReplica through each interface that is built on luavm.
func layerRows() (rows []row) {
	ctx, vm, in := context.Background(), must(luavm.New(luavm.Config{})), must(hooks.New(hooks.Config{}))
	program := must(vm.Compile("revise", reviseScript))
	for _, size := range []int{0, len(sizes) - 1} {
		obj, name := workload(sizes[size].bytes), ", "+sizes[size].name
		direct := func() {
			must(vm.Run(ctx, program, luavm.Call{Function: "ReviseReplica", Args: list{obj, 5}, Results: list{new(unstructured.Unstructured)}}))
		}
		rows = append(rows,
			row{"hooks" + name, 1, func() { must(in.ReviseReplica(ctx, reviseScript, obj, 5)) }, direct},
			row{"The adapter" + name, 1, revise(adapter, obj, reviseScript), direct})
	}
	return rows
}
