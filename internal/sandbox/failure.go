package sandbox

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// A Failure is why a call ended, and where.
type Failure struct {
	Err   error
	Lines []int // of the active Lua functions, innermost first
}

const (
	maxMessage = 2048
	maxFrames  = 20
)

// frameAt describes the function that is level calls up, or returns nil.
// CurrentLine is -1 for a Go function.
func frameAt(L *lua.LState, level int) *lua.Debug {
	frame, ok := L.GetStack(level)
	if !ok {
		return nil
	}
	if _, err := L.GetInfo("Sl", frame, nil); err != nil {
		return nil
	}
	return frame
}

// Position returns the "script:line: " that Lua puts before a message about
// the function that is level calls up.
func Position(L *lua.LState, level int) string {
	frame := frameAt(L, level)
	if frame == nil || frame.CurrentLine <= 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", frame.Source, frame.CurrentLine)
}

func newFailure(L *lua.LState, err error) *Failure {
	f := &Failure{Err: err}
	for level := range maxFrames {
		if frame := frameAt(L, level); frame != nil && frame.CurrentLine > 0 {
			f.Lines = append(f.Lines, frame.CurrentLine)
		}
	}
	return f
}

// uncaught describes the value that a script failed with.
func (s *State) uncaught(L *lua.LState, thrown lua.LValue) *Failure {
	message, ok := Text(thrown)
	if !ok {
		message = s.describeThrown(L, thrown)
	}
	f := newFailure(L, nil)
	// Take the position out of the message. With error(message, 2) it is not
	// the innermost one.
	if rest, ok := strings.CutPrefix(message, s.name+":"); ok {
		digits, text, _ := strings.Cut(rest, ": ")
		if line, err := strconv.Atoi(digits); err == nil {
			if message = text; len(f.Lines) == 0 || f.Lines[0] != line {
				f.Lines = append([]int{line}, f.Lines...)
			}
		}
	}
	f.Err = errors.New(strings.Clone(value.Shorten(strings.TrimSpace(message), maxMessage)))
	return f
}

// describeThrown spells an error that is not a string.
func (s *State) describeThrown(L *lua.LState, thrown lua.LValue) (message string) {
	message = "the script raised " + value.Describe(thrown)
	if _, ok := thrown.(*value.Table); !ok {
		return message
	}
	defer func() { _ = recover() }() // what cannot be spelt keeps the short description
	if handler := s.Metamethod(thrown, "__tostring"); handler != lua.LNil {
		L.Push(handler)
		L.Push(thrown)
		if s.Protect(L, 1) == nil && L.Get(-1).Type() == lua.LTString {
			return L.Get(-1).String()
		}
	}
	if text, ok := value.AsString(s.Get(thrown, "message")); ok {
		return text
	}
	return string(s.Marshal(s.Export(thrown, &value.Options{Empty: value.EmptyObject})))
}
