package syntax

import "github.com/yuin/gopher-lua/ast"

// A Visitor is called before and after the children of each node. Any of its
// functions may be nil.
//
// The target of an assignment is not read, so only its children are visited.
// "function a.b:c()" is visited as the assignment that it stands for.
type Visitor struct {
	BeforeStmt func(ast.Stmt, *Scope)
	// AfterStmt returns statements to replace its argument with, or nil. The
	// names that a local statement declares are not yet in scope.
	AfterStmt func(ast.Stmt, *Scope) []ast.Stmt
	// BeforeExpr returns the expression whose children the walk goes on with.
	BeforeExpr func(ast.Expr, *Scope) ast.Expr
	AfterExpr  func(ast.Expr, *Scope) ast.Expr
}

// A Scope is where a walk is.
type Scope struct {
	Func   *ast.FunctionExpr // nil in the main chunk
	Blocks []Block           // of Func, outermost first

	locals  []string
	base    int // of Func in locals
	visible map[string]int
}

// A Block is a list of statements that a walk is inside of.
type Block struct {
	Stmts []ast.Stmt
	At    int // the statement being walked
	Loop  bool
	// How many locals of the function were active outside the block, and at
	// its first statement. The difference is a loop's variables.
	Outer, Inner int
}

// IsLocal reports whether name is a local variable or an upvalue here.
func (s *Scope) IsLocal(name string) bool { return s.visible[name] > 0 }

func (s *Scope) declare(names ...string) {
	s.locals = append(s.locals, names...)
	for _, name := range names {
		s.visible[name]++
	}
}

func (s *Scope) forget(mark int) {
	for _, name := range s.locals[mark:] {
		s.visible[name]--
	}
	s.locals = s.locals[:mark]
}

// Walk visits chunk in source order and returns it as the visitor changed it.
func Walk(chunk []ast.Stmt, v Visitor) []ast.Stmt {
	w := walker{v, Scope{visible: map[string]int{}}}
	return w.block(chunk, false, nil)
}

type walker struct {
	Visitor
	Scope
}

// hiddenLocal stands for one of the three registers of a for loop.
const hiddenLocal = "(for)"

// block walks stmts with names declared, and then until, in the same scope.
func (w *walker) block(stmts []ast.Stmt, loop bool, until *ast.Expr, names ...string) []ast.Stmt {
	mark, depth := len(w.locals), len(w.Blocks)
	w.declare(names...)
	w.Blocks = append(w.Blocks, Block{Stmts: stmts, Loop: loop, Outer: mark - w.base, Inner: len(w.locals) - w.base})
	out := make([]ast.Stmt, 0, len(stmts))
	for at, s := range stmts {
		w.Blocks[depth].At = at
		out = w.appendStmt(out, s)
	}
	if until != nil {
		w.expr(until)
	}
	w.Blocks = w.Blocks[:depth]
	w.forget(mark)
	return out
}

func (w *walker) appendStmt(out []ast.Stmt, s ast.Stmt) []ast.Stmt {
	if def, ok := s.(*ast.FuncDefStmt); ok {
		s = asAssignment(def)
	}
	if w.BeforeStmt != nil {
		w.BeforeStmt(s, &w.Scope)
	}
	w.stmtChildren(s)
	var replacement []ast.Stmt
	if w.AfterStmt != nil {
		replacement = w.AfterStmt(s, &w.Scope)
	}
	if local, ok := s.(*ast.LocalAssignStmt); ok {
		w.declare(local.Names...)
	}
	if replacement == nil {
		return append(out, s)
	}
	return append(out, replacement...)
}

func asAssignment(def *ast.FuncDefStmt) ast.Stmt {
	target, fn := def.Name.Func, def.Func
	if target == nil {
		method := At(def, &ast.StringExpr{Value: def.Name.Method})
		target = At(def, &ast.AttrGetExpr{Object: def.Name.Receiver, Key: method})
		withSelf := *fn
		withSelf.ParList = &ast.ParList{HasVargs: fn.ParList.HasVargs, Names: append([]string{"self"}, fn.ParList.Names...)}
		fn = &withSelf
	}
	return At(def, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{fn}})
}

// At gives node the line of where.
func At[N ast.PositionHolder](where ast.PositionHolder, node N) N {
	node.SetLine(where.Line())
	return node
}

func (w *walker) stmtChildren(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			w.exprChildren(target)
		}
		w.exprs(s.Rhs)
	case *ast.LocalAssignStmt:
		mark := len(w.locals)
		if IsLocalFunction(s) {
			w.declare(s.Names...)
		}
		w.exprs(s.Exprs)
		w.forget(mark)
	case *ast.FuncCallStmt:
		w.expr(&s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = w.block(s.Stmts, false, nil)
	case *ast.WhileStmt:
		w.expr(&s.Condition)
		s.Stmts = w.block(s.Stmts, true, nil)
	case *ast.RepeatStmt:
		s.Stmts = w.block(s.Stmts, true, &s.Condition)
	case *ast.IfStmt:
		w.expr(&s.Condition)
		s.Then = w.block(s.Then, false, nil)
		s.Else = w.block(s.Else, false, nil)
	case *ast.NumberForStmt:
		w.expr(&s.Init, &s.Limit, &s.Step)
		s.Stmts = w.block(s.Stmts, true, nil, hiddenLocal, hiddenLocal, hiddenLocal, s.Name)
	case *ast.GenericForStmt:
		w.exprs(s.Exprs)
		s.Stmts = w.block(s.Stmts, true, nil, append([]string{hiddenLocal, hiddenLocal, hiddenLocal}, s.Names...)...)
	case *ast.ReturnStmt:
		w.exprs(s.Exprs)
	}
}

func (w *walker) exprs(list []ast.Expr) {
	for i := range list {
		w.expr(&list[i])
	}
}

func (w *walker) expr(places ...*ast.Expr) {
	for _, e := range places {
		if *e == nil {
			continue
		}
		if w.BeforeExpr != nil {
			*e = w.BeforeExpr(*e, &w.Scope)
		}
		w.exprChildren(*e)
		if w.AfterExpr != nil {
			*e = w.AfterExpr(*e, &w.Scope)
		}
	}
}

func (w *walker) exprChildren(e ast.Expr) {
	switch e := e.(type) {
	case *ast.AttrGetExpr:
		w.expr(&e.Object, &e.Key)
	case *ast.TableExpr:
		for _, f := range e.Fields {
			w.expr(&f.Key, &f.Value)
		}
	case *ast.FuncCallExpr:
		w.expr(&e.Func, &e.Receiver)
		w.exprs(e.Args)
	case *ast.LogicalOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.RelationalOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.StringConcatOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.ArithmeticOpExpr:
		w.expr(&e.Lhs, &e.Rhs)
	case *ast.UnaryMinusOpExpr:
		w.expr(&e.Expr)
	case *ast.UnaryNotOpExpr:
		w.expr(&e.Expr)
	case *ast.UnaryLenOpExpr:
		w.expr(&e.Expr)
	case *ast.FunctionExpr:
		w.function(e)
	}
}

func (w *walker) function(fn *ast.FunctionExpr) {
	outer, blocks, base := w.Func, w.Blocks, w.base
	w.Func, w.Blocks, w.base = fn, nil, len(w.locals)
	names := fn.ParList.Names
	if fn.ParList.HasVargs {
		names = append(names[:len(names):len(names)], "arg")
	}
	fn.Stmts = w.block(fn.Stmts, false, nil, names...)
	w.Func, w.Blocks, w.base = outer, blocks, base
}
