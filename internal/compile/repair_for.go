package compile

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/syntax"
)

// repairGenericFor evaluates a loop's expressions into three locals. The
// compiler fills as many registers as the loop has names, and leaves whatever
// was in the others. It also misplaces the result of a nested call there:
//
//	local stale = {7, 8, 9}
//	for k in next, {10, 20, 30} do end   -- starts from a leftover key
//	for k in iterator()(t) do end        -- calls t
func repairGenericFor(s ast.Stmt, _ *syntax.Scope) []ast.Stmt {
	loop, ok := s.(*ast.GenericForStmt)
	if !ok {
		return nil
	}
	declaration, reads := temporaries(loop, "iterator", 3, loop.Exprs...)
	loop.Exprs = reads
	return scoped(loop, declaration, loop)
}
