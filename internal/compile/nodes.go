package compile

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/syntax"
	"github.com/goluakube/go-luakube/internal/value"
)

// call returns a call of op, with one value from each argument.
func (c *compiler) call(where ast.PositionHolder, op lua.LGFunction, args ...ast.Expr) *ast.FuncCallExpr {
	for _, arg := range args {
		truncate(arg)
	}
	call := &ast.FuncCallExpr{Func: c.constant(where, value.Function(op)), Args: args}
	call.SetLine(c.line(where.Line()))
	return call
}

// group packs a long argument list into tuples, since each argument takes a
// register. An operation unpacks them with sandbox's operands.
func (c *compiler) group(where ast.PositionHolder, args []ast.Expr) []ast.Expr {
	const groupSize = 24
	for len(args) > groupSize {
		var tuples []ast.Expr
		for part := range slices.Chunk(args, groupSize) {
			tuples = append(tuples, c.call(where, sandbox.Pack, part...))
		}
		args = tuples
	}
	return args
}

// truncate puts a call or "..." in parentheses.
func truncate(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
}

// isMultiple reports whether e can have any number of values.
func isMultiple(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// temporaries declares a local for each of n values of exprs, and returns
// expressions that read them.
func temporaries(where ast.PositionHolder, prefix string, n int, exprs ...ast.Expr) (ast.Stmt, []ast.Expr) {
	declaration := syntax.At(where, &ast.LocalAssignStmt{Exprs: exprs})
	reads := make([]ast.Expr, n)
	for i := range reads {
		name := fmt.Sprintf("(%s %d)", prefix, i)
		declaration.Names = append(declaration.Names, name)
		reads[i] = syntax.At(where, &ast.IdentExpr{Value: name})
	}
	return declaration, reads
}

func assign(where ast.PositionHolder, target, v ast.Expr) ast.Stmt {
	return syntax.At(where, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{v}})
}

// scoped returns stmts in a block of their own, as a replacement.
func scoped(where ast.PositionHolder, stmts ...ast.Stmt) []ast.Stmt {
	block := syntax.At(where, &ast.DoBlockStmt{Stmts: stmts})
	block.SetLastLine(where.Line())
	return []ast.Stmt{block}
}
