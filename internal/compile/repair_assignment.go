package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/syntax"
)

// repairAssignment evaluates into fresh locals before it assigns. The compiler
// writes to a local as soon as it has a value, or part of one:
//
//	a, b = b, a              -- both become b
//	name = t.missing and x   -- name keeps its old value
//	param = (f(param))       -- f overwrites param before it is passed
//
// Afterwards every assignment has one target and one value.
func repairAssignment(s ast.Stmt, scope *syntax.Scope) []ast.Stmt {
	a, ok := s.(*ast.AssignStmt)
	if !ok || len(a.Lhs) == 1 && len(a.Rhs) == 1 && !writesEarly(a.Lhs[0], a.Rhs[0], scope) {
		return nil
	}
	var places []*ast.Expr // what the targets evaluate before the values
	var operands []ast.Expr
	for _, target := range a.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			places, operands = append(places, &field.Object), append(operands, field.Object)
			if literal(field.Key) == nil {
				places, operands = append(places, &field.Key), append(operands, field.Key)
			}
		}
	}
	var stmts []ast.Stmt
	if len(places) > 0 {
		declaration, reads := temporaries(a, "target", len(places), operands...)
		for i, place := range places {
			*place = reads[i]
		}
		stmts = append(stmts, declaration)
	}
	declaration, values := temporaries(a, "value", len(a.Lhs), a.Rhs...)
	stmts = append(stmts, declaration)
	for i, target := range slices.Backward(a.Lhs) {
		stmts = append(stmts, assign(a, target, values[i]))
	}
	return scoped(a, stmts...)
}

func writesEarly(target, v ast.Expr, scope *syntax.Scope) bool {
	if id, ok := target.(*ast.IdentExpr); !ok || !scope.IsLocal(id.Value) {
		return false
	}
	switch v.(type) {
	case *ast.LogicalOpExpr:
		return true
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		return !isMultiple(v)
	}
	return false
}
