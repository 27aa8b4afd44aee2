package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/syntax"
)

// lowerClosure passes each new function through a call that charges for it.
func (c *compiler) lowerClosure(e ast.Expr, _ *syntax.Scope) ast.Expr {
	if fn, ok := e.(*ast.FunctionExpr); ok {
		return c.call(fn, sandbox.Closure, fn)
	}
	return e
}

// lowerVarargs starts a vararg function with a call that charges for its
// arguments. The call also builds Lua 5.1's arg table, which the VM would
// otherwise build itself, off the budget.
func (c *compiler) lowerVarargs(e ast.Expr, scope *syntax.Scope) ast.Expr {
	switch e := e.(type) {
	case *ast.Comma3Expr:
		c.usesVarargs[scope.Func] = true
	case *ast.FunctionExpr:
		if e.ParList.HasVargs {
			call := c.call(e, sandbox.Varargs(!c.usesVarargs[e]))
			call.Args = []ast.Expr{syntax.At(e, &ast.Comma3Expr{})}
			e.Stmts = slices.Insert(e.Stmts, 0, assign(e, syntax.At(e, &ast.IdentExpr{Value: "arg"}), call))
		}
	}
	return e
}

// nameCall notes what a call calls, for messages, before lowering hides it.
func (c *compiler) nameCall(e ast.Expr, _ *syntax.Scope) ast.Expr {
	if call, ok := e.(*ast.FuncCallExpr); ok && call.Func != nil {
		c.annotate(call, call, note{callee: syntax.Name(call.Func)})
	}
	return e
}
