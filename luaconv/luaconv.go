// Package luaconv converts between Go values and gopher-lua values without
// losing anything.
//
//	Go                      Lua                          back to Go
//	map[string]any          table, tagged as an object   map[string]any, even if empty
//	[]any                   table, tagged as an array    []any, even if empty
//	nil in a map            nil                          nil, unless the script assigned to it
//	nil in a list           [Null]                       nil
//	string, bool            string, boolean              the same
//	int64, float64          number                       the same type, digit for digit
//	other types             as encoding/json has them    see [Decode]
//	                        other whole numbers          int64
//	                        an untagged table            as its keys say; if empty, see [Options]
//
// It works on any [lua.LState]. It carries data only: it does not expose Go
// methods or functions to scripts, and it does not make a state safe to run
// them in. Package luavm does that.
package luaconv

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// Null is a JSON null that holds its place in a Lua table. Scripts know it as
// kube.null.
var Null = value.Null

// ToLua converts v, which may be an unstructured tree or anything json.Marshal
// takes, into new tables of L. It neither changes nor keeps v. Lua's pairs
// visits the keys of each object in sorted order. o may be nil.
func ToLua(L *lua.LState, v any, o *Options) (_ lua.LValue, err error) {
	defer value.Catch(&err)
	return value.PlainHeap(L, o.maxBytes()).Copy(v), nil
}

// FromLua converts lv into a new tree of map[string]any, []any, string, bool,
// nil, int64 and float64. A json.Number comes out only where one went in, or
// an integer beyond int64. A table that is used twice is copied twice.
// Metamethods are not called. o may be nil.
func FromLua(lv lua.LValue, o *Options) (_ any, err error) {
	defer value.Catch(&err)
	return value.PlainHeap(nil, o.maxBytes()).Export(lv, (*value.Options)(o)), nil
}

// Decode stores lv in the value that dst points to, as json.Unmarshal would
// store the JSON text of FromLua's result. It differs in that
//   - an integer stored in an interface is an int64, as in Kubernetes;
//   - an Unstructured needs no kind;
//   - a Quantity with an absurd length or exponent is refused;
//   - after an error, *dst is as it was.
//
// o may be nil.
func Decode(lv lua.LValue, dst any, o *Options) (err error) {
	defer value.Catch(&err)
	value.PlainHeap(nil, o.maxBytes()).Decode(lv, dst, (*value.Options)(o))
	return nil
}

// Options say what becomes of a bare {}: a table that a script made and left
// empty, which could be an object or a list. The first of these decides:
//
//  1. It is the whole result, and the Go type has a kind.
//  2. One of Inputs has an empty container at its path.
//  3. It is a field in the status or in a Go struct. It is left out.
//  4. Schema has a kind for its path.
//  5. One of Inputs has a container at its path, list indexes ignored.
//  6. It is a field of object metadata or of a pod template.
//  7. It is a list item. It takes the kind of its siblings, or is an object.
//  8. Empty.
type Options struct {
	// Inputs are the values that the script was given.
	Inputs []any
	// Schema describes the result.
	Schema *Schema
	// Empty applies when nothing else does. The default is an error.
	Empty Fallback
	// MaxBytes bounds the estimated size of a converted value. Zero means
	// 256 MiB. In luavm the call's memory budget applies instead.
	MaxBytes int64
}

func (o *Options) maxBytes() int64 {
	if o == nil {
		return value.DefaultMaxBytes
	}
	return cmp.Or(o.MaxBytes, value.DefaultMaxBytes)
}

// A Fallback is what becomes of a bare {} about which nothing is known.
type Fallback = value.Fallback

// The fallbacks.
const (
	EmptyError  = value.EmptyError  // fail with ErrAmbiguous
	EmptyObject = value.EmptyObject // {}
	EmptyArray  = value.EmptyArray  // []
	EmptyOmit   = value.EmptyOmit   // leave the field out
)
