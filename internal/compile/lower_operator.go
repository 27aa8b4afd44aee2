package compile

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/syntax"
)

// lowerConcat turns a .. b .. c into one call, which charges for the result.
func (c *compiler) lowerConcat(e *ast.StringConcatOpExpr) ast.Expr {
	var operands []ast.Expr
	var rest ast.Expr = e
	for link, ok := e, true; ok; link, ok = rest.(*ast.StringConcatOpExpr) {
		operands, rest = append(operands, link.Lhs), link.Rhs
	}
	operands = append(operands, rest)
	names := make([]string, len(operands))
	for i, operand := range operands {
		names[i] = syntax.Name(operand)
	}
	return c.call(e, sandbox.Concat(names), c.group(e, operands)...)
}

// lowerProduct lets * and ^, by which integers get large, keep them exact.
func (c *compiler) lowerProduct(e *ast.ArithmeticOpExpr) ast.Expr {
	switch e.Operator {
	case "*":
		return c.call(e, sandbox.Multiply, e.Lhs, e.Rhs)
	case "^":
		return c.call(e, sandbox.Power, e.Lhs, e.Rhs)
	}
	return e
}

// lowerForBounds converts the bounds of a numeric loop from strings, which
// Lua does and gopher-lua's VM does not.
func (c *compiler) lowerForBounds(s ast.Stmt, _ *syntax.Scope) {
	loop, ok := s.(*ast.NumberForStmt)
	if !ok {
		return
	}
	for _, bound := range []*ast.Expr{&loop.Init, &loop.Limit, &loop.Step} {
		switch (*bound).(type) {
		case nil, *ast.NumberExpr, *ast.UnaryLenOpExpr, *ast.UnaryMinusOpExpr, *ast.ArithmeticOpExpr:
		default:
			*bound = c.call(loop, sandbox.ForBound, *bound)
		}
	}
}
