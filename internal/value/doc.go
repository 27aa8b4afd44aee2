// Package value implements the conversion contract, once, for luaconv, luavm
// and the kube module.
//
// Lua tables come in two forms. A plain LState has gopher-lua's own, built
// eagerly and tagged through their metatables (plain.go). The sandbox has
// [Table], which reads through to the Go value it came from and converts only
// what a script touches. A [Heap] makes one form or the other.
//
// Throughout the package, a value of type any is a JSON value in one of three
// states: still as Go has it (map[string]any, []any, string, ...), already
// converted to a [lua.LValue], or not yet looked at (JSON text or a typed Go
// value). Trees mix them freely, and every reader takes all three.
//
// Failures panic with an [*Error] or a [budget.Abort]; see [Catch].
package value
