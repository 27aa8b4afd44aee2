package compile

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/stdlib"
	"github.com/goluakube/go-luakube/internal/syntax"
)

// repairLocalFunction declares a recursive local function before assigning
// it. The compiler does so for every local that is given a function:
//
//	local function f() return 1 end
//	local f = function() return f() + 1 end   -- calls itself for ever
//
// It stops once lowerClosure has wrapped the function in a call. Scripts
// written for gopher-lua may recurse through "local f = function", so that
// still works where f could mean nothing else.
func (c *compiler) repairLocalFunction(s ast.Stmt, scope *syntax.Scope) []ast.Stmt {
	local, ok := s.(*ast.LocalAssignStmt)
	if !ok || len(local.Names) != 1 || len(local.Exprs) != 1 {
		return nil
	}
	name := local.Names[0]
	fn, isFunction := local.Exprs[0].(*ast.FunctionExpr)
	meansOther := scope.IsLocal(name) || c.assigned[name] || stdlib.Globals[name] != nil
	if !isFunction || meansOther && !syntax.IsLocalFunction(local) {
		return nil
	}
	return []ast.Stmt{
		syntax.At(s, &ast.LocalAssignStmt{Names: local.Names}),
		assign(s, syntax.At(s, &ast.IdentExpr{Value: name}), fn),
	}
}
