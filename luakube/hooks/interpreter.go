// Package hooks runs the Lua hooks by which Karmada learns a resource kind.
//
// Each method takes the script's source, which is compiled once and cached.
// Objects are only read, so they may come from an informer's cache, and results
// share no memory with them. Every error is a [*luavm.Error].
//
// The package does not import Karmada. Results that have a Karmada type are
// stored in the caller's own value, as by json.Unmarshal.
package hooks

import (
	"context"
	"errors"
	"maps"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/goluakube/go-luakube/internal/value"
	"github.com/goluakube/go-luakube/luaconv"
	"github.com/goluakube/go-luakube/luakube"
	"github.com/goluakube/go-luakube/luavm"
)

// Config configures an Interpreter. The zero Config is ready to use.
type Config struct {
	// VM has the budgets, the clock and print. The kube module is added.
	VM   luavm.Config
	Kube luakube.Options

	// Schema returns the schema of a kind, or nil. It decides what a bare {}
	// in a returned object is. See luaconv.CRDSchemas.
	Schema func(schema.GroupVersionKind) *luaconv.Schema
	// Empty is what a bare {} becomes when nothing tells. The default is an
	// error.
	Empty luaconv.Fallback

	// Observe is called after every hook, on the caller's goroutine, with
	// what the call used and its error.
	Observe func(ctx context.Context, hook Hook, stats luavm.Stats, err error)
}

// An Interpreter runs hooks. It is safe for concurrent use, and one serves any
// number of scripts.
type Interpreter struct {
	vm     *luavm.VM
	config Config

	lintModules func() map[string]any
}

// New returns an Interpreter.
func New(c Config) (*Interpreter, error) {
	modules := map[string]lua.LGFunction{"kube": luakube.Loader(&c.Kube)}
	maps.Copy(modules, c.VM.Modules)
	c.VM.Modules = modules
	vm, err := luavm.New(c.VM)
	if err != nil {
		return nil, err
	}
	return &Interpreter{vm, c, sync.OnceValue(func() map[string]any { return adopt(modules) })}, nil
}

// GetReplicas returns how many replicas obj asks for. What each needs is stored
// in requirements, such as a **workv1alpha2.ReplicaRequirements, unless that
// is nil.
func (in *Interpreter) GetReplicas(ctx context.Context, script string, obj *unstructured.Unstructured, requirements any) (int32, error) {
	var replicas int32
	err := in.run(ctx, InterpretReplica, script, luavm.Call{Args: []any{obj}, Results: []any{
		&value.Checked{Into: &replicas, Check: checkReplicas},
		&value.Checked{Into: requirements, Check: checkRequirements, Kind: value.Object, Typed: true},
	}})
	if err != nil {
		return 0, err
	}
	return replicas, nil
}

// GetComponents stores the parts of obj that scale separately in components,
// such as a *[]workv1alpha2.Component.
func (in *Interpreter) GetComponents(ctx context.Context, script string, obj *unstructured.Unstructured, components any) error {
	return in.run(ctx, InterpretComponent, script, luavm.Call{Args: []any{obj}, Results: []any{
		&value.Checked{Into: components, Check: checkComponents, Kind: value.Array, Typed: true},
	}})
}

// ReviseReplica returns obj with its replicas set.
func (in *Interpreter) ReviseReplica(ctx context.Context, script string, obj *unstructured.Unstructured, replicas int64) (*unstructured.Unstructured, error) {
	if err := checkReplicas(replicas); err != nil {
		return nil, in.report(ctx, ReviseReplica, luavm.Stats{}, &luavm.Error{Script: ReviseReplica.Key(), Err: err})
	}
	return in.edit(ctx, ReviseReplica, script, obj, replicas)
}

// Retain returns desired with what must be kept from observed, the object in a
// member cluster.
func (in *Interpreter) Retain(ctx context.Context, script string, desired, observed *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	return in.edit(ctx, Retain, script, desired, observed)
}

// AggregateStatus returns obj with the status that the members' statuses add up
// to. items is a slice such as []workv1alpha2.AggregatedStatusItem, or nil.
func (in *Interpreter) AggregateStatus(ctx context.Context, script string, obj *unstructured.Unstructured, items any) (*unstructured.Unstructured, error) {
	return in.edit(ctx, AggregateStatus, script, obj, items)
}

// ReflectStatus returns the status that obj's cluster is to report.
func (in *Interpreter) ReflectStatus(ctx context.Context, script string, obj *unstructured.Unstructured) (*runtime.RawExtension, error) {
	status := &runtime.RawExtension{}
	call := luavm.Call{Args: []any{obj}, Results: []any{&value.Checked{Into: status, Check: checkStatus, DrawnFrom: "status"}}}
	if err := in.run(ctx, InterpretStatus, script, call); err != nil {
		return nil, err
	}
	return status, nil
}

// InterpretHealth reports whether obj is healthy.
func (in *Interpreter) InterpretHealth(ctx context.Context, script string, obj *unstructured.Unstructured) (bool, error) {
	var healthy bool
	err := in.run(ctx, InterpretHealth, script, luavm.Call{Args: []any{obj}, Results: []any{
		&value.Checked{Into: &healthy, Check: checkHealth},
	}})
	return healthy, err
}

// GetDependencies stores the objects that obj needs in dependencies, such as a
// *[]configv1alpha1.DependentObjectReference.
func (in *Interpreter) GetDependencies(ctx context.Context, script string, obj *unstructured.Unstructured, dependencies any) error {
	return in.run(ctx, InterpretDependency, script, luavm.Call{Args: []any{obj}, Results: []any{
		&value.Checked{Into: dependencies, Check: checkDependencies, Kind: value.Array, Typed: true},
	}})
}

// edit runs a hook that returns a changed obj.
func (in *Interpreter) edit(ctx context.Context, hook Hook, script string, obj *unstructured.Unstructured, arg any) (*unstructured.Unstructured, error) {
	edited := &unstructured.Unstructured{}
	result := &value.Checked{Into: edited, Check: checkObject}
	call := luavm.Call{Args: []any{obj, arg}, Results: []any{result}}
	if obj != nil && obj.Object["kind"] != nil {
		result.Check = checkObjectWithKind
	}
	if obj != nil && in.config.Schema != nil {
		call.Options.Schema = in.config.Schema(obj.GroupVersionKind())
	}
	if err := in.run(ctx, hook, script, call); err != nil {
		return nil, err
	}
	return edited, nil
}

func (in *Interpreter) run(ctx context.Context, hook Hook, script string, call luavm.Call) error {
	name := names[hook]
	call.Function, call.Options.Empty = name.function, in.config.Empty
	var stats luavm.Stats
	program, err := in.vm.Compile(name.key, script)
	if err == nil {
		stats, err = in.vm.Run(ctx, program, call)
	} else if failure, ok := errors.AsType[*luavm.Error](err); ok {
		failure.Function = name.function
	}
	return in.report(ctx, hook, stats, err)
}

func (in *Interpreter) report(ctx context.Context, hook Hook, stats luavm.Stats, err error) error {
	if in.config.Observe != nil {
		in.config.Observe(ctx, hook, stats, err)
	}
	return err
}
