package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/stdlib"
	"github.com/goluakube/go-luakube/internal/syntax"
)

// inlineBuiltin makes type, table.insert and the like constants, in a script
// that has no way to change them. That saves looking one up on every call.
func (c *compiler) inlineBuiltin(e ast.Expr, scope *syntax.Scope) ast.Expr {
	var builtin any
	if name, ok := isGlobal(e, scope); ok && !c.assigned[name] && !c.reach.globals {
		builtin = stdlib.Globals[name]
	} else if library, member := libraryMember(e, scope); !c.assigned[library] && !c.reach.globals && !c.reach.libraries {
		builtin = stdlib.Fixed[library][member]
	}
	if fn, ok := builtin.(*lua.LFunction); ok {
		return c.constant(e, fn)
	}
	return e
}

// libraryMember splits an expression such as table.insert.
func libraryMember(e ast.Expr, scope *syntax.Scope) (library, member string) {
	if field, ok := e.(*ast.AttrGetExpr); ok {
		library, _ = isGlobal(field.Object, scope)
		if key, ok := field.Key.(*ast.StringExpr); ok && stdlib.Fixed[library] != nil {
			return library, key.Value
		}
	}
	return "", ""
}

// reach says which tables a script could get hold of, and so write to.
type reach struct{ globals, libraries bool }

func findReach(chunk []ast.Stmt) (r reach) {
	harmless := map[ast.Expr]bool{}
	syntax.Walk(chunk, syntax.Visitor{BeforeExpr: func(e ast.Expr, scope *syntax.Scope) ast.Expr {
		if library, _ := libraryMember(e, scope); library != "" {
			harmless[e.(*ast.AttrGetExpr).Object] = true
		} else if module := syntax.Required(e); module != "" && module != "_G" && module != "package" && stdlib.Fixed[module] == nil {
			harmless[e.(*ast.FuncCallExpr).Func] = true
		}
		switch name, _ := isGlobal(e, scope); {
		case harmless[e]:
		case name == "_G", name == "package", name == "require":
			r.globals = true
		case name == "getmetatable", stdlib.Fixed[name] != nil:
			r.libraries = true
		}
		return e
	}})
	return r
}
