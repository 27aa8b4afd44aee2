package luaconv

import (
	"github.com/goluakube/go-luakube/internal/budget"
	"github.com/goluakube/go-luakube/internal/value"
)

// An Error is a failed conversion. Its field Path says where the value is,
// and its field Err, which it wraps, what is wrong.
type Error = value.Error

// A Path is the list of steps from the root of a value to a part of it. Its
// String method spells it as Kubernetes does: spec.steps[1].pause.
type Path = value.Path

// A Step is the zero-based Index of a list item or, if Index is -1, the Key
// of a field.
type Step = value.Step

// The causes of an [Error], for errors.Is.
var (
	// ErrAmbiguous is a bare {} of unknown kind, or an integer that a script
	// computed above 2^53 and may have rounded.
	ErrAmbiguous = value.ErrAmbiguous
	// ErrCycle is a value that contains itself.
	ErrCycle = value.ErrCycle
	// ErrUnsupported is a value that JSON cannot hold: a function, NaN,
	// infinity, invalid UTF-8, a list with a hole, or a table with mixed keys.
	ErrUnsupported = value.ErrUnsupported
	// ErrType is a value that does not fit the Go type it is decoded into.
	ErrType = value.ErrType
	// ErrLimit is a value that is too large, or nested more than 2,000 deep.
	ErrLimit = budget.ErrLimit
)
