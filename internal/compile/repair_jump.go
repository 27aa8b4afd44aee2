package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/syntax"
)

// repairJump closes, before a break or goto, the upvalues of just the locals
// that it leaves. The compiler closes too few for a break, and all for a goto:
//
//	while true do
//	  if x then local v = 42; f = function() return v end; break end
//	end
//	local other = 7   -- f() is now 7
//
//	local n = 0
//	local function inc() n = n + 1 end
//	goto done; ::done:: inc()   -- n is still 0
//
// The added instruction also keeps a jump from landing on a jump that is
// already resolved, which the compiler would misread:
//
//	for _ in pairs(t) do break end
func (c *compiler) repairJump(s ast.Stmt, scope *syntax.Scope) []ast.Stmt {
	for _, block := range slices.Backward(scope.Blocks) {
		switch s := s.(type) {
		case *ast.BreakStmt:
			if block.Loop {
				return c.closeBefore(s, block.Outer)
			}
		case *ast.GotoStmt:
			if at := indexOfLabel(block.Stmts, s.Label); at >= 0 {
				return c.closeBefore(s, block.Inner+countLocals(block.Stmts[:min(at, block.At)]))
			}
		default:
			return nil
		}
	}
	return nil // the compiler reports a jump to nowhere
}

func (c *compiler) closeBefore(jump ast.Stmt, register int) []ast.Stmt {
	marker := &ast.LocalAssignStmt{Names: []string{"(close)"}}
	c.annotate(marker, jump, note{closes: true, closeFrom: register})
	return append(scoped(jump, marker), jump)
}

func indexOfLabel(stmts []ast.Stmt, name string) int {
	return slices.IndexFunc(stmts, func(s ast.Stmt) bool {
		label, ok := s.(*ast.LabelStmt)
		return ok && label.Name == name
	})
}

func countLocals(stmts []ast.Stmt) (n int) {
	for _, s := range stmts {
		if local, ok := s.(*ast.LocalAssignStmt); ok {
			n += len(local.Names)
		}
	}
	return n
}
