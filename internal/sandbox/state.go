// Package sandbox runs compiled scripts on gopher-lua's VM, one call at a
// time and within budgets.
//
// The VM supplies control flow, calls, closures and arithmetic. Tables and
// globals are value.Tables, which compiled code reaches through the operations
// in the op_*.go files.
package sandbox

import (
	"context"
	"math/rand/v2"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/budget"
	"github.com/goluakube/go-luakube/internal/value"
)

// A Program is a compiled script. It is immutable.
type Program struct {
	Proto      *lua.FunctionProto
	SourceSize int
	Size       int // in memory, roughly
}

// An Env is what all the calls of one VM start from. It is immutable.
type Env struct {
	Globals map[string]any
	Modules map[string]any
	Limits  budget.Limits
	Now     func() time.Time
	Print   func(context.Context, string)
}

// A State runs one call at a time. Nothing that a script can reach or change
// outlives the call: all of that is in the call field.
type State struct {
	value.Heap
	Env *Env

	threads []*lua.LState // the first runs the script, the others nested pcalls
	call
}

type call struct {
	Globals *value.Table
	// Empty is the fallback in conversions that the script asks for.
	Empty value.Fallback

	// Made when first needed.
	Package, StringMetatable *value.Table
	Tags                     [value.Array + 1]*value.Table
	Random                   *rand.Rand
	modules                  *value.Table
	names                    map[lua.LValue]int

	name    string // of the script
	body    func(*lua.LState)
	depth   int // threads in use
	deepest int // the most that this call has had in use
	failure *Failure
	fatal   bool
}

// New returns an idle state.
func New(env *Env) *State {
	s := &State{Env: env}
	s.Live, s.Owner = s.Measure, s
	return s
}

// Of returns the state that L is a thread of.
func Of(L *lua.LState) *State { return L.Context().(*meteredContext).state() }

// Start begins a call of p.
func (s *State) Start(ctx context.Context, p *Program) {
	s.Meter.Start(ctx, s.Env.Limits)
	s.NoteString(p.SourceSize)
	s.name = p.Proto.SourceName
}

// Finish ends a call, and reports whether the state is fit for another.
func (s *State) Finish() (reusable bool) {
	// The VM's stacks keep stale references, harmless but for their size.
	const maxStale, maxThreads = 8 << 20, 3
	reusable = !s.fatal && s.Peak() <= maxStale && len(s.threads) <= maxThreads
	s.call = call{}
	s.Reset()
	return reusable
}

// Module returns this call's view of a module, or lua.LNil.
func (s *State) Module(name string) lua.LValue {
	if s.modules == nil {
		s.modules = s.Lazy(s.Env.Modules).(*value.Table)
	}
	return s.modules.Field(name)
}

// A meteredContext is a State as the context of its threads. The VM calls Done
// before every instruction, which is where steps are counted. Only sandbox
// code ever sees it.
type meteredContext State

func (c *meteredContext) state() *State { return (*State)(c) }

// CallHeap is for value.HeapOf.
func (c *meteredContext) CallHeap() *value.Heap { return &c.Heap }

func (c *meteredContext) Done() <-chan struct{} {
	c.Step(1)
	return nil
}

func (*meteredContext) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*meteredContext) Err() error                  { return nil }
func (*meteredContext) Value(any) any               { return nil }

// Roots implements value.Owner.
func (s *State) Roots(visit func(any)) {
	for _, t := range []*value.Table{s.Globals, s.modules, s.Package, s.StringMetatable, s.Tags[value.Object], s.Tags[value.Array]} {
		visit(t)
	}
	visit(value.Weight(nameSize * len(s.names)))
	for named := range s.names {
		visit(named)
	}
	for _, L := range s.threads[:s.depth] {
		// Every thread is in a Go function here. GetLocal does not check for
		// a number below one, and then reads the registers of its callers.
		frame, _ := L.GetStack(0)
		for n := L.GetTop(); ; n-- {
			_, v := L.GetLocal(frame, n)
			if fn, ok := v.(*lua.LFunction); ok && fn == threadBase {
				break
			}
			for _, operand := range appendOperand(nil, v) {
				visit(operand)
			}
		}
	}
}
