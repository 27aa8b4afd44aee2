package stdlib

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

// checkTable reads the first argument.
func checkTable(L *lua.LState) *value.Table {
	t, ok := L.Get(1).(*value.Table)
	if !ok {
		L.TypeError(1, lua.LTTable)
	}
	return t
}

// These read argument n, converting between strings and numbers as Lua does.

func checkString(L *lua.LState, n int) string {
	text, ok := sandbox.Text(L.Get(n))
	if !ok {
		L.TypeError(n, lua.LTString)
	}
	return text
}

func optString(L *lua.LState, n int, absent string) string {
	if L.Get(n) == lua.LNil {
		return absent
	}
	return checkString(L, n)
}

func checkNumber(L *lua.LState, n int) lua.LValue {
	number := sandbox.Of(L).ToNumber(L.Get(n))
	if number == nil {
		L.TypeError(n, lua.LTNumber)
	}
	return number
}

func checkFloat(L *lua.LState, n int) float64 { return float64(checkNumber(L, n).(lua.LNumber)) }

// checkInt truncates, and clamps to a range in which sums cannot overflow.
func checkInt(L *lua.LState, n int) int { return toInt(checkFloat(L, n)) }

func toInt(f float64) int {
	const limit = min(1<<53, math.MaxInt/4)
	if math.IsNaN(f) {
		return 0
	}
	return int(max(-limit, min(f, limit)))
}

func optInt(L *lua.LState, n, absent int) int {
	if L.Get(n) == lua.LNil {
		return absent
	}
	return checkInt(L, n)
}

// push returns values from a library function.
func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

func integer(n int) lua.LValue { return value.Int(int64(n)) }

// checkCount charges for returning n values.
func checkCount(s *sandbox.State, L *lua.LState, n int) {
	if n > sandbox.MaxValues {
		L.RaiseError("too many results (the limit is %d)", sandbox.MaxValues)
	}
	s.Step(max(n, 0) / 2)
}

// substring copies, so that a small part cannot keep a large string alive
// without being charged for it.
func substring(s *sandbox.State, part string) lua.LValue {
	s.AllocString(len(part))
	return lua.LString(strings.Clone(part))
}

// A buffer builds a string whose length is not known beforehand. It keeps
// pieces, since growing one slice would leave several times the size as garbage.
type buffer struct {
	s      *sandbox.State
	mark   int64
	size   int
	pieces []string
	last   strings.Builder
}

func newBuffer(s *sandbox.State) buffer { return buffer{s: s, mark: s.Held()} }

func (b *buffer) write(text string) {
	const pieceSize = 4096
	b.s.Step(1)
	b.s.Hold(len(text))
	if b.size += len(text); b.last.Len()+len(text) < pieceSize {
		b.last.WriteString(text)
		return
	}
	b.pieces = append(b.pieces, b.last.String(), strings.Clone(text))
	b.last.Reset()
}

func (b *buffer) finish() lua.LValue {
	b.s.Release(b.mark)
	b.s.AllocString(b.size)
	return lua.LString(strings.Join(append(b.pieces, b.last.String()), ""))
}
