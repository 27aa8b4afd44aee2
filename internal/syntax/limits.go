package syntax

import (
	"cmp"

	"github.com/yuin/gopher-lua/ast"
)

// The compiler cannot be interrupted, recurses, and is quadratic in labels and
// method names. These limits keep it to a fraction of a second.
const (
	maxNesting   = 200 // as in Lua 5.1
	maxFunctions = 2000
	maxLabels    = 1000 // with gotos
	maxMethods   = 1000

	// A link in a chain (a or b or c, elseif) is a part of a level. The compiler
	// is quadratic in the length of an arithmetic one.
	level, link, arithmeticLink = 10, 1, 4
)

func checkLimits(chunk []ast.Stmt) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = r.(*Error)
		}
	}()
	c := counter{methods: map[string]bool{}, links: map[ast.PositionHolder]int{}}
	Walk(chunk, Visitor{
		BeforeStmt: func(s ast.Stmt, _ *Scope) { c.enter(s) },
		AfterStmt:  func(s ast.Stmt, _ *Scope) []ast.Stmt { c.leave(s); return nil },
		BeforeExpr: func(e ast.Expr, _ *Scope) ast.Expr { c.enter(e); return e },
		AfterExpr:  func(e ast.Expr, _ *Scope) ast.Expr { c.leave(e); return e },
	})
	return nil
}

type counter struct {
	depth, functions, labels int
	methods                  map[string]bool
	links                    map[ast.PositionHolder]int
}

func (c *counter) weight(node ast.PositionHolder) int { return cmp.Or(c.links[node], level) }

func (c *counter) leave(node ast.PositionHolder) {
	c.depth -= c.weight(node)
	delete(c.links, node)
}

func (c *counter) enter(node ast.PositionHolder) {
	c.depth += c.weight(node)
	switch n := node.(type) {
	case *ast.IfStmt:
		if len(n.Else) == 1 {
			if next, ok := n.Else[0].(*ast.IfStmt); ok {
				c.links[next] = link
			}
		}
	case *ast.LogicalOpExpr:
		c.links[n.Lhs] = link
	case *ast.ArithmeticOpExpr:
		c.links[n.Lhs] = arithmeticLink
	case *ast.StringConcatOpExpr:
		c.links[n.Rhs] = link
	case *ast.FunctionExpr:
		c.functions++
	case *ast.LabelStmt, *ast.GotoStmt:
		c.labels++
	case *ast.FuncCallExpr:
		c.methods[n.Method] = true
	}
	switch line := node.Line(); {
	case c.depth > maxNesting*level:
		panic(Exceeded(line, "too deeply nested: depth", maxNesting))
	case c.functions > maxFunctions:
		panic(Exceeded(line, "function", maxFunctions))
	case c.labels > maxLabels:
		panic(Exceeded(line, "label and goto", maxLabels))
	case len(c.methods) > maxMethods:
		panic(Exceeded(line, "method name", maxMethods))
	}
}
