package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/stdlib"
	"github.com/goluakube/go-luakube/internal/syntax"
)

// eachAssignment calls visit for every variable or field that is given a value,
// by its name.
func eachAssignment(s ast.Stmt, visit func(name string, v ast.Expr)) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		for i, v := range s.Exprs[:min(len(s.Exprs), len(s.Names))] {
			visit(s.Names[i], v)
		}
	case *ast.AssignStmt:
		for i, v := range s.Rhs[:min(len(s.Rhs), len(s.Lhs))] {
			visit(syntax.Name(s.Lhs[i]), v)
		}
	}
}

// checkLibraries finds modules and members of modules that do not exist.
func (l *linter) checkLibraries(chunk []ast.Stmt) {
	// The module that a name is given wherever it is assigned, or "".
	holds := map[string]string{}
	syntax.Walk(chunk, syntax.Visitor{BeforeStmt: func(s ast.Stmt, _ *syntax.Scope) {
		eachAssignment(s, func(name string, v ast.Expr) {
			if module, seen := holds[name]; !seen || module != "" {
				holds[name] = syntax.Required(v)
			}
		})
	}})
	moduleOf := func(e ast.Expr, scope *syntax.Scope) string {
		if name := globalName(e, scope); stdlib.Globals[name] != nil && !l.assigned[name] {
			return name
		}
		if id, ok := e.(*ast.IdentExpr); ok {
			return holds[id.Value]
		}
		return syntax.Required(e)
	}
	syntax.Walk(chunk, syntax.Visitor{BeforeExpr: func(e ast.Expr, scope *syntax.Scope) ast.Expr {
		switch e := e.(type) {
		case *ast.FuncCallExpr:
			if _, preloaded := holds["package.preload."+syntax.Required(e)]; syntax.Required(e) != "" && !preloaded {
				l.checkModule(e, syntax.Required(e))
			} else if e.Method == "gsub" || e.Method == "rep" {
				l.checkStock(e, "string."+e.Method)
			}
		case *ast.AttrGetExpr:
			if _, added := holds[syntax.Name(e)]; !added {
				l.checkMember(e, moduleOf(e.Object, scope))
			}
		}
		return e
	}})
}

func (l *linter) checkModule(e ast.Expr, name string) {
	switch {
	case l.Modules[name] != nil:
		l.checkStock(e, name)
	case slices.Contains(blocked, name):
		l.errorf(e.Line(), "%s is blocked in the sandbox", name)
	default:
		l.errorf(e.Line(), "unknown module %s%s", name, Suggest(name, slices.Sorted(maps.Keys(l.Modules))))
	}
}

func (l *linter) checkMember(e *ast.AttrGetExpr, module string) {
	members, known := l.Modules[module].(map[string]any)
	key, named := e.Key.(*ast.StringExpr)
	switch {
	case !known || !named:
	case members[key.Value] != nil:
		l.checkStock(e, module+"."+key.Value)
	case module == "os":
		l.errorf(e.Line(), "os.%s is blocked in the sandbox, which has os.date, os.difftime and os.time", key.Value)
	default:
		l.errorf(e.Line(), "unknown function %s.%s%s", module, key.Value, Suggest(key.Value, slices.Sorted(maps.Keys(members))))
	}
}

// What Karmada v1.19's own VM lacks, and all that its kube module has.
var (
	stockLacks = []string{
		"getmetatable", "json", "os.difftime", "rawequal", "rawget", "rawset", "setmetatable", "string.gsub", "string.rep",
	}
	stockKube = []string{"accuratePodRequirements", "getPodDependencies", "getResourceQuantity", "resourceAdd"}
)

func (l *linter) checkStock(e ast.Expr, name string) {
	member, isKube := strings.CutPrefix(name, "kube.")
	if l.StockKarmada && (slices.Contains(stockLacks, name) || isKube && !slices.Contains(stockKube, member)) {
		l.errorf(e.Line(), "stock Karmada does not have %s", name)
	}
}
