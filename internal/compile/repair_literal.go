package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/syntax"
)

// repairLiteral hides literals from the compiler, which misreads some and
// takes wrong shortcuts with others:
//
//	x = 0010                -- 8
//	x = 9007199254740993    -- rounded
//	for _ in ipairs(t) do local v = true or n end   -- jumps astray
//
// It also spares the compiler its quadratic search for equal constants.
func (c *compiler) repairLiteral(e ast.Expr, scope *syntax.Scope) ast.Expr {
	if v := literal(e); v != nil && !c.isStandIn[e] {
		return c.constant(e, v)
	}
	// In x ~= nil or i + 1 the constant can be part of the instruction.
	switch e := e.(type) {
	case *ast.RelationalOpExpr:
		c.operand(&e.Rhs, scope)
	case *ast.ArithmeticOpExpr:
		c.operand(&e.Rhs, scope)
	}
	return e
}

// literal returns the value that e spells out, or nil.
func literal(e ast.Expr) lua.LValue {
	switch e := e.(type) {
	case *ast.NilExpr:
		return lua.LNil
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.StringExpr:
		return lua.LString(e.Value)
	case *ast.NumberExpr:
		return number(e, e.Value)
	case *ast.UnaryMinusOpExpr:
		if n, ok := e.Expr.(*ast.NumberExpr); ok {
			return number(e, "-"+n.Value)
		}
	}
	return nil
}

func number(e ast.Expr, text string) lua.LValue {
	n := sandbox.ParseNumber(text)
	if n == nil {
		panic(syntax.Errorf(e.Line(), "malformed number near %q", text))
	}
	return n
}
