package value

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goluakube/go-luakube/internal/budget"
)

// The causes of an Error. Package luaconv documents them.
var (
	ErrAmbiguous   = errors.New("ambiguous value")
	ErrCycle       = errors.New("cycle")
	ErrUnsupported = errors.New("not a JSON value")
	ErrType        = errors.New("wrong type")

	errTooDeep = fmt.Errorf("depth %w (%d levels)", budget.ErrLimit, MaxDepth)
)

// An Error is a failed conversion.
type Error struct {
	Path Path  // where the value is; empty for the root
	Err  error // what is wrong with it
}

func (e *Error) Error() string {
	if len(e.Path) == 0 {
		return e.Err.Error()
	}
	return e.Path.String() + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Catch turns this package's panics into an error in *err. It must be deferred.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	case budget.Abort:
		*err = r.Err
	default:
		panic(r)
	}
}

// A Path leads from the root of a value to a part of it.
type Path []Step

// A Step is a list index, counted from zero, or an object's key.
type Step struct {
	Key   string
	Index int // -1 if the step is a key
}

// KeyStep returns the step to a field.
func KeyStep(key string) Step { return Step{Key: key, Index: -1} }

// String spells the path as Kubernetes does: spec.steps[1].pause.
func (p Path) String() string {
	const maxSteps = 32
	var b strings.Builder
	for i, s := range p {
		switch {
		case i == maxSteps:
			fmt.Fprintf(&b, "... (%d levels)", len(p))
			return b.String()
		case s.Index >= 0:
			fmt.Fprintf(&b, "[%d]", s.Index)
		case !isPlainKey(s.Key):
			fmt.Fprintf(&b, "[%s]", quote(s.Key))
		case i > 0:
			b.WriteString("." + s.Key)
		default:
			b.WriteString(s.Key)
		}
	}
	return b.String()
}

const maxQuoted = 100

func isPlainKey(key string) bool {
	return key != "" && len(key) <= maxQuoted && !strings.ContainsFunc(key, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`.[]"`, r)
	})
}

func quote(s string) string { return strconv.Quote(Shorten(s, maxQuoted)) }

// Shorten cuts s to about n bytes for a message.
func Shorten(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for range utf8.UTFMax - 1 {
		if n > 0 && !utf8.RuneStart(s[n]) {
			n--
		}
	}
	return s[:n] + "..."
}
