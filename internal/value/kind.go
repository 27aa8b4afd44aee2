package value

import lua "github.com/yuin/gopher-lua"

// A Kind says what a table becomes in JSON.
type Kind uint8

// The kinds. A table that a script made is Bare: its contents decide.
const (
	Bare Kind = iota
	Object
	Array
)

// Null is kube.null. It is immutable, so all states share it.
var Null lua.LValue = null{}

type null struct{}

func (null) String() string       { return "null" }
func (null) Type() lua.LValueType { return lua.LTUserData }

// MaxDepth is how deeply values may nest.
const MaxDepth = 2000
