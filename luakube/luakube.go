// Package luakube is the kube module for Lua scripts:
//
//	local kube = require("kube")
//
// It has what scripts for Kubernetes objects keep needing: empty objects and
// lists, quantities, a pod's requests and dependencies, and the aggregation of
// status across clusters. docs/kube.md describes each function. None reads a
// clock or keeps state.
package luakube

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// Options configure the module.
type Options struct {
	// PriorityClassName says whether kube.accuratePodRequirements includes the
	// pod's priorityClassName. It is asked on every call, so it can read a
	// feature gate. Nil means no.
	PriorityClassName func() bool
}

// Loader returns the module's loader, for luavm.Config.Modules or for
// PreloadModule on any lua.LState. o may be nil.
func Loader(o *Options) lua.LGFunction {
	var options Options
	if o != nil {
		options = *o
	}
	module := value.Module{"null": value.Null}
	for name, fn := range map[string]func(call) int{
		"object":    func(c call) int { return c.tag(value.Object) },
		"array":     func(c call) int { return c.tag(value.Array) },
		"copy":      call.copy,
		"get":       call.get,
		"parseTime": call.parseTime,

		"resourceAdd":         call.resourceAdd,
		"resourceMax":         call.resourceMax,
		"getResourceQuantity": call.getResourceQuantity,

		"accuratePodRequirements": func(c call) int { return c.accuratePodRequirements(options) },
		"podLimits":               call.podLimits,
		"getPodDependencies":      call.getPodDependencies,
		"dependencies":            call.dependencies,

		"reflectStatus":      call.reflectStatus,
		"memberState":        call.memberState,
		"observedGeneration": call.observedGeneration,

		"sum":             func(c call) int { return c.reduce(sum, int64(0)) },
		"min":             func(c call) int { return c.reduce(least, nil) },
		"max":             func(c call) int { return c.reduce(greatest, nil) },
		"last":            func(c call) int { return c.reduce(last, nil) },
		"worst":           call.worst,
		"collect":         call.collect,
		"findCondition":   call.findCondition,
		"mergeConditions": call.mergeConditions,
		"aggregateStatus": call.aggregateStatus,
	} {
		module.Define("kube", name, func(h *value.Heap, L *lua.LState) int {
			h.Step(10)
			return fn(call{h, L})
		})
	}
	return module.Load
}

// A call is one call of a function of the module.
type call struct {
	heap *value.Heap
	L    *lua.LState
}

// arg returns argument n, which errors will call by name.
func (c call) arg(n int, name string) *node { return root(c.heap, c.L.Get(n), name) }

// numberedArg is arg for one of any number of arguments.
func (c call) numberedArg(n int) *node { return c.arg(n, "argument "+strconv.Itoa(n)) }

// requiredArg is arg for what must not be nil.
func (c call) requiredArg(n int, name string) *node {
	arg := c.arg(n, name)
	if arg == nil {
		(&node{label: name}).want("a value")
	}
	return arg
}

func (c call) tableArg(n int, name string) *node { return c.requiredArg(n, name).object() }

// pathArg reads the path, which is always the second argument.
func (c call) pathArg() []string { return c.requiredArg(2, "path").keys() }

// result returns copies of values to the script.
func (c call) result(values ...any) int {
	for _, v := range values {
		c.L.Push(c.heap.Copy(v))
	}
	return len(values)
}

// same returns lv itself to the script.
func (c call) same(lv lua.LValue) int {
	c.L.Push(lv)
	return 1
}
