package luavm

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/budget"
	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/stdlib"
	"github.com/goluakube/go-luakube/internal/value"
	"github.com/goluakube/go-luakube/luaconv"
)

// A Call is one run of a program. Args and Globals take what luaconv.ToLua
// takes. They are only read, and must not change until Run returns.
type Call struct {
	// Function is the global function to call once the chunk has run. If it
	// is empty, Args go to the chunk and the results are the chunk's own.
	Function string
	Args     []any
	// Globals are set before the chunk runs. None may be the name of a built-in.
	Globals map[string]any

	// Results are pointers into which the results are stored, in order, as by
	// luaconv.Decode. They share no memory with the inputs.
	Results []any
	// Options are for decoding. If Inputs is nil, it is Args and Globals.
	Options luaconv.Options
}

// Stats are what a call used of its budgets.
type Stats struct {
	Steps    int64
	Memory   int64 // the most that was charged at once, garbage included
	Duration time.Duration
}

// Run runs p on fresh globals. The error is an [*Error]. Stats are valid
// whether or not the call failed.
func (vm *VM) Run(ctx context.Context, p *Program, c Call) (Stats, error) {
	s := vm.states.Get().(*sandbox.State)
	s.Start(ctx, p.code)
	r := run{Call: &c, s: s}
	failure := s.Run(func(L *lua.LState) {
		r.call(L, p)
		r.decode(L)
	})
	stats := Stats{Steps: s.Steps(), Memory: s.Peak(), Duration: s.Elapsed()}
	if s.Finish() {
		vm.states.Put(s)
	}
	if failure == nil {
		return stats, nil
	}
	err := &Error{Script: p.name, Line: r.functionLine, Function: c.Function, Err: failure.Err}
	if len(failure.Lines) > 0 {
		err.Line, err.Callers = failure.Lines[0], failure.Lines[1:]
	}
	return stats, err
}

type run struct {
	*Call
	s            *sandbox.State
	functionLine int
	firstArg     lua.LValue
}

// call leaves the results on the stack.
func (r *run) call(L *lua.LState, p *Program) {
	r.s.Empty = r.Options.Empty
	for _, name := range r.globalNames() {
		if stdlib.Globals[name] != nil {
			panic(budget.Abort{Err: fmt.Errorf("the global %s is built in", name)})
		}
		r.s.Globals.SetField(name, r.s.Lazy(r.Globals[name]))
	}
	L.Push(L.NewFunctionFromProto(p.code.Proto))
	if r.Function != "" {
		L.Call(0, 0)
		fn, ok := r.s.Globals.Field(r.Function).(*lua.LFunction)
		if !ok {
			panic(budget.Abort{Err: ErrNoFunction})
		}
		if !fn.IsG {
			r.functionLine = fn.Proto.LineDefined
		}
		L.Push(fn)
	}
	for _, arg := range r.Args {
		L.Push(r.s.Lazy(arg))
	}
	if len(r.Args) > 0 {
		r.firstArg = L.Get(-len(r.Args))
	}
	L.Call(len(r.Args), len(r.Results))
}

func (r *run) globalNames() []string {
	if len(r.Globals) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(r.Globals))
}

func (r *run) decode(L *lua.LState) {
	options := value.Options(r.Options)
	if options.Inputs == nil {
		options.Inputs = slices.Clip(r.Args)
		for _, name := range r.globalNames() {
			options.Inputs = append(options.Inputs, r.Globals[name])
		}
	}
	for i, dst := range r.Results {
		if checked, ok := dst.(*value.Checked); ok {
			checked.Argument = r.firstArg
		}
		r.s.Decode(L.Get(i+1), dst, &options)
	}
}
