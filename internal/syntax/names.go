package syntax

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/value"
)

// AssignedGlobals returns the globals that chunk assigns to anywhere.
func AssignedGlobals(chunk []ast.Stmt) map[string]bool {
	names := map[string]bool{}
	Walk(chunk, Visitor{BeforeStmt: func(s ast.Stmt, scope *Scope) {
		if assign, ok := s.(*ast.AssignStmt); ok {
			for _, target := range assign.Lhs {
				if id, ok := target.(*ast.IdentExpr); ok && !scope.IsLocal(id.Value) {
					names[id.Value] = true
				}
			}
		}
	}})
	return names
}

// Name spells an expression such as obj.spec.items[i] for a message. It is
// empty if e is not a variable.
func Name(e ast.Expr) string { return name(e, 12) }

func name(e ast.Expr, maxKeys int) string {
	if maxKeys == 0 {
		return ""
	}
	switch e := e.(type) {
	case *ast.IdentExpr:
		if e.Value[0] != '(' { // not one of the compiler's
			return e.Value
		}
	case *ast.AttrGetExpr:
		object := name(e.Object, maxKeys-1)
		switch key := e.Key.(type) {
		case *ast.StringExpr:
			return strings.TrimPrefix(object+"."+value.Shorten(key.Value, 64), ".")
		case *ast.NumberExpr:
			return object + "[" + key.Value + "]"
		case *ast.IdentExpr:
			return object + "[" + key.Value + "]"
		}
		return object + "[?]"
	}
	return ""
}

// Required returns m if e is require("m").
func Required(e ast.Expr) string {
	if call, ok := e.(*ast.FuncCallExpr); ok && Name(call.Func) == "require" && len(call.Args) > 0 {
		if name, ok := call.Args[0].(*ast.StringExpr); ok {
			return name.Value
		}
	}
	return ""
}
