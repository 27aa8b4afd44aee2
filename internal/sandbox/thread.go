package sandbox

import (
	"errors"
	"fmt"
	"runtime"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/budget"
	"github.com/goluakube/go-luakube/internal/value"
)

const (
	// MaxValues is how many values one call may pass or return.
	MaxValues    = 8000
	maxRegisters = 1 << 15
	maxPcalls    = 200
)

// threadOptions lets a script recurse through the deepest value. Only the
// first threads are that large, since stacks are not on the budget.
func threadOptions(depth int) lua.Options {
	o := lua.Options{SkipOpenLibs: true, CallStackSize: 128, RegistrySize: 256, RegistryGrowStep: 2048, RegistryMaxSize: 4096}
	if depth < 4 {
		o.CallStackSize, o.RegistryMaxSize = value.MaxDepth+100, maxRegisters
	}
	return o
}

// nextThread returns an idle thread and counts it as in use. When the VM
// raises an error it detaches the upvalues of every frame on the thread, so
// each pcall needs a thread of its own.
func (s *State) nextThread() *lua.LState {
	if s.depth > s.deepest { // as if it had to be made, so that steps do not vary
		s.deepest = s.depth
		s.Step(1000)
	}
	if s.depth == len(s.threads) {
		L := lua.NewState(threadOptions(s.depth))
		L.SetContext((*meteredContext)(s))
		if s.depth > 0 {
			L.G = s.threads[0].G
		} else {
			installMetatables(L)
		}
		s.threads = append(s.threads, L)
	}
	s.depth++
	return s.threads[s.depth-1]
}

// threadBase is the function at the bottom of every thread's stack. It runs
// the call's body, or calls its first argument with the others.
var threadBase = new(lua.LFunction)

func init() {
	*threadBase = *value.Function(func(L *lua.LState) int {
		s := Of(L)
		defer s.intercept(L)
		if s.depth > 1 {
			L.Call(L.GetTop()-1, lua.MultRet)
			return L.GetTop()
		}
		s.Poll()
		s.Globals = s.Lazy(s.Env.Globals).(*value.Table)
		s.body(L)
		return 0
	})
}

// Run calls body, which may call Lua functions on L and convert values, and
// returns why it failed, if it did.
func (s *State) Run(body func(L *lua.LState)) *Failure {
	s.body = body
	L := s.nextThread()
	L.Push(threadBase)
	_ = L.PCall(0, 0, nil) // intercept has recorded the error
	return s.failure
}

// Protect calls the function below the top nargs values of L, and pops them
// all. It pushes the results, or returns the error.
func (s *State) Protect(L *lua.LState, nargs int) (failure lua.LValue) {
	if s.depth > maxPcalls || nargs+2 > threadOptions(s.depth).RegistryMaxSize {
		L.RaiseError("stack overflow (pcall nested %d deep)", s.depth)
	}
	s.Step(8 + nargs)
	held := s.Held()
	child := s.nextThread()
	child.Push(threadBase)
	L.XMoveTo(child, nargs+1)
	err := child.PCall(nargs+1, lua.MultRet, nil)
	s.depth--
	if s.fatal {
		panic(err)
	}
	if thrown, ok := errors.AsType[*lua.ApiError](err); ok {
		s.Release(held)
		s.Step(100)
		if message, ok := thrown.Object.(lua.LString); ok {
			s.AllocString(len(message)) // the VM's own messages were not charged
		}
		return thrown.Object
	}
	defer child.SetTop(0) // also if L has no room for the results
	child.XMoveTo(L, child.GetTop())
	return nil
}

// intercept sees every panic while the thread's frames are still there. It
// passes on a Lua error with a traceback, or PCall would build one, which can
// itself panic or take gigabytes.
func (s *State) intercept(L *lua.LState) {
	r := recover()
	if r == nil {
		return
	}
	if _, ok := r.(runtime.Error); ok && hasUnstartedFrame(L) {
		// The VM ran out of registers entering a function, then crashed on
		// looking for the line of its last instruction.
		r = &lua.ApiError{Object: lua.LString("stack overflow")}
	}
	thrown, catchable := r.(*lua.ApiError)
	switch {
	case !catchable:
		s.fatal, s.failure = true, newFailure(L, causeOf(r))
		thrown = &lua.ApiError{Object: lua.LNil}
	case s.depth == 1 && !s.fatal:
		s.failure = s.uncaught(L, thrown.Object)
	}
	thrown.StackTrace = "omitted"
	panic(thrown)
}

func hasUnstartedFrame(L *lua.LState) bool {
	frame := frameAt(L, 0)
	return frame != nil && frame.CurrentLine == 0
}

func causeOf(r any) error {
	switch r := r.(type) {
	case budget.Abort:
		return r.Err
	case *value.Error:
		return r
	}
	return fmt.Errorf("internal error: %s", value.Shorten(fmt.Sprint(r), maxMessage))
}
