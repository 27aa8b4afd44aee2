package sandbox

import (
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// Space is what Lua skips around a number.
const Space = " \t\n\v\f\r"

// ParseNumber reads a decimal or hexadecimal number as Lua does, or returns
// nil. gopher-lua would read "010" as octal, and take "1_0" and "inf".
func ParseNumber(text string) lua.LValue {
	const maxLength = 1024
	if text = strings.Trim(text, Space); text == "" || len(text) > maxLength || strings.Contains(text, "_") {
		return nil
	}
	unsigned := strings.TrimLeft(text[:1], "+-") + text[1:]
	if strings.HasPrefix(unsigned, "0x") || strings.HasPrefix(unsigned, "0X") {
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			return value.Int(n)
		}
		if f, err := strconv.ParseFloat(text+"p0", 64); err == nil {
			return lua.LNumber(f)
		}
		return nil
	}
	if _, err := strconv.ParseFloat(text, 64); err != nil && !errors.Is(err, strconv.ErrRange) || strings.ContainsAny(text, "nN") {
		return nil
	}
	return value.Decimal(text)
}

// ToNumber returns v if it is a number, the number it spells if it is a
// string, and otherwise nil.
func (s *State) ToNumber(v lua.LValue) lua.LValue {
	switch text := v.(type) {
	case lua.LNumber:
		return v
	case lua.LString:
		s.Step(4 + len(text)/4)
		if n := ParseNumber(string(text)); n != nil {
			return s.Number(n)
		}
	}
	return nil
}

// ForBound is the operation that converts a bound of a numeric loop. The VM
// reports one that is still not a number.
func ForBound(L *lua.LState) int {
	if n := Of(L).ToNumber(L.Get(1)); n != nil {
		L.Push(n)
	}
	return 1
}

// The operations * and ^.
var (
	Multiply = arithmetic("__mul", func(a, b float64) float64 { return a * b }, multiplyInts)
	Power    = arithmetic("__pow", math.Pow, raiseInt)
)

// arithmetic returns a binary operation. exact, if not nil, redoes it on
// integers when the result is too large for a float to be trusted.
func arithmetic(event string, op func(a, b float64) float64, exact func(a, b int64) (int64, bool)) lua.LGFunction {
	return func(L *lua.LState) int {
		s := Of(L)
		a, b := s.ToNumber(L.Get(1)), s.ToNumber(L.Get(2))
		if a == nil || b == nil {
			handler := s.eitherMetamethod(L.Get(1), L.Get(2), event)
			switch {
			case handler != lua.LNil:
			case a == nil:
				failOn(L, "perform arithmetic on", L.Get(1), "")
			default:
				failOn(L, "perform arithmetic on", L.Get(2), "")
			}
			L.Push(Call(L, handler, L.Get(1), L.Get(2)))
			return 1
		}
		result := lua.LNumber(op(float64(a.(lua.LNumber)), float64(b.(lua.LNumber))))
		if exact != nil && value.IsLarge(result) {
			x, xOK := value.Integer(a)
			y, yOK := value.Integer(b)
			if n, ok := exact(x, y); ok && xOK && yOK {
				L.Push(s.Number(value.Int(n)))
				return 1
			}
		}
		L.Push(result)
		return 1
	}
}

func multiplyInts(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	return a * b, high == 0 && low <= math.MaxInt64
}

func raiseInt(base, exponent int64) (n int64, ok bool) {
	n, ok = 1, exponent > 0 && exponent < 64
	for ; ok && exponent > 0; exponent-- {
		n, ok = multiplyInts(n, base)
	}
	return n, ok
}

// modulo is the VM's %, for operands that it does not take.
func modulo(a, b float64) float64 {
	r := math.Mod(a, b)
	if r != 0 && (r < 0) != (b < 0) {
		r += b
	}
	return r
}
