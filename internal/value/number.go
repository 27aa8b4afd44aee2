package value

import (
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"unsafe"
	"weak"

	lua "github.com/yuin/gopher-lua"
)

// A Lua number is a float64, which holds neither an integer above 2^53 nor
// the difference between 1 and 1.0. Such a number goes to Lua as an ordinary
// LNumber whose interface value points into an exactNumber. Assignment copies
// that pointer and arithmetic makes a new one, so the address tells exactly
// whether a number is still the one that came in, wherever it was moved.
type exactNumber struct {
	nearest lua.LNumber
	exact   any // int64, float64 or json.Number
}

// exactNumbers maps the address of each live exactNumber to a weak pointer.
var exactNumbers sync.Map

const (
	// maxSafe is the largest magnitude below which every integer is a float64.
	maxSafe = 1 << 53
	// maxInteger is the magnitude above which a number is taken for a float.
	maxInteger = 1 << 64

	exactNumberSize = 256 // with its entry in exactNumbers
)

// dataWord returns the place in an interface value that points to its number.
func dataWord(lv *lua.LValue) *unsafe.Pointer {
	return &(*[2]unsafe.Pointer)(unsafe.Pointer(lv))[1] // the layout gopher-lua's allocator also relies on
}

func newExact(nearest float64, exact any) lua.LValue {
	n := &exactNumber{lua.LNumber(nearest), exact}
	var lv lua.LValue = lua.LNumber(0)
	*dataWord(&lv) = unsafe.Pointer(n) // nearest is the first field

	address, ref := uintptr(*dataWord(&lv)), weak.Make(n)
	exactNumbers.Store(address, ref)
	runtime.AddCleanup(n, func(address uintptr) { exactNumbers.CompareAndDelete(address, ref) }, address)
	return lv
}

// exactOf returns the Go number that the LNumber lv stands for, or nil.
func exactOf(lv lua.LValue) any {
	if ref, ok := exactNumbers.Load(uintptr(*dataWord(&lv))); ok {
		if n := ref.(weak.Pointer[exactNumber]).Value(); n != nil {
			return n.exact
		}
	}
	return nil
}

// Small numbers are by far the most common, and made once.
var smallInts, smallFloats = func() (ints, floats [256]lua.LValue) {
	for i := range ints {
		ints[i], floats[i] = lua.LNumber(i), newExact(float64(i), float64(i))
	}
	return ints, floats
}()

// Int returns n as a Lua number that comes back digit for digit.
func Int(n int64) lua.LValue {
	switch {
	case n >= 0 && n < int64(len(smallInts)):
		return smallInts[n]
	case n >= -maxSafe && n <= maxSafe:
		return lua.LNumber(n)
	}
	return newExact(float64(n), n)
}

// Float returns f as a Lua number that comes back as a float.
func Float(f float64) lua.LValue {
	switch {
	case !isWhole(f):
		return lua.LNumber(f)
	case isSmall(f):
		return smallFloats[int(f)]
	}
	return newExact(f, f)
}

// Decimal returns the Lua number for text that strconv.ParseFloat accepts.
// If it is an integer, it comes back as it is written.
func Decimal(text string) lua.LValue {
	f, _ := strconv.ParseFloat(text, 64)
	if !IsLarge(lua.LNumber(f)) && math.Abs(f) != maxSafe {
		return lua.LNumber(f)
	}
	switch n, _ := parseNumber(strings.TrimLeft(text, "+0")); n := n.(type) {
	case int64:
		return Int(n)
	case json.Number:
		return newExact(f, n)
	}
	if math.Abs(f) < 1<<63 {
		return Int(int64(f))
	}
	return Float(f)
}

func isSmall(f float64) bool { return !math.Signbit(f) && f < float64(len(smallFloats)) }
func isWhole(f float64) bool { return f == math.Trunc(f) && math.Abs(f) <= maxInteger }

// IsLarge reports whether f is in the range where only some integers fit.
func IsLarge(f lua.LNumber) bool { return f > maxSafe || f < -maxSafe }

// Integer returns the integer that a Lua number is known to be.
func Integer(lv lua.LValue) (int64, bool) {
	f, ok := lv.(lua.LNumber)
	if !ok {
		return 0, false
	}
	if !IsLarge(f) {
		return int64(f), lua.LNumber(int64(f)) == f
	}
	n, ok := exactOf(lv).(int64)
	return n, ok
}

// FormatNumber spells the LNumber lv as gopher-lua does, but with the exact
// digits of a large integer.
func FormatNumber(lv lua.LValue) string {
	if n, ok := Integer(lv); ok {
		return strconv.FormatInt(n, 10)
	}
	if digits, ok := exactOf(lv).(json.Number); ok {
		return string(digits)
	}
	return lv.String()
}

// numberFromLua returns the LNumber lv as an int64, float64 or json.Number.
func numberFromLua(lv lua.LValue) (any, error) {
	f := float64(lv.(lua.LNumber))
	if err := checkFinite(f); err != nil {
		return nil, err
	}
	switch exact := exactOf(lv); {
	case exact != nil:
		return exact, nil
	case !isWhole(f):
		return f, nil
	case math.Abs(f) <= maxSafe:
		return int64(f), nil
	}
	return nil, fmt.Errorf("%w: %.0f was computed above 2^53, where Lua rounds, so its last digits are unknown", ErrAmbiguous, f)
}

func checkFinite(f float64) error {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return fmt.Errorf("%w: the number %v", ErrUnsupported, f)
	}
	return nil
}

// parseNumber reads a JSON number as Kubernetes does, except that an integer
// beyond int64 stays a json.Number instead of being rounded.
func parseNumber(s string) (any, error) {
	integer := true
	for i := range len(s) {
		integer = integer && (s[i] == '-' || isDigit(s[i]))
	}
	if integer {
		if n, err := strconv.ParseInt(s, 10, 64); err == nil {
			return n, nil
		}
	}
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || checkFinite(f) != nil {
		return nil, fmt.Errorf("%w: the number %s", ErrUnsupported, Shorten(s, maxQuoted))
	}
	if integer {
		return json.Number(s), nil
	}
	return f, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
