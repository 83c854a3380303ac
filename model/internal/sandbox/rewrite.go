package sandbox

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/bothways-go/bothways/internal/input"
)

// A rewriter puts guards into a syntax tree, and refuses what a model may not have.
type rewriter struct {
	file                      string
	nodes, depth, temporaries int
	decimals                  starlark.StringDict
	err                       error
}

// deepestTree keeps a long chain, such as 1+1+1+…, from overflowing the compiler's stack.
const deepestTree = 2000

func (r *rewriter) refuse(pos syntax.Position, err error) {
	if r.err == nil {
		r.err = &input.Error{Pos: input.Pos{File: r.file, Line: int(pos.Line)}, Err: err}
	}
}

func (r *rewriter) enter() bool {
	r.nodes++
	r.depth++
	if r.depth > deepestTree {
		r.refuse(syntax.Position{}, fmt.Errorf("the code is nested past the fixed limit of %d levels", deepestTree))
	}
	return r.err == nil
}

func (r *rewriter) leave() { r.depth-- }

func guarded(name string, pos syntax.Position, x syntax.Expr) syntax.Expr {
	return &syntax.IndexExpr{X: &syntax.Ident{NamePos: pos, Name: name}, Lbrack: pos, Y: x, Rbrack: pos}
}

// applied stands for x op y, done by a guard.
func applied(op syntax.Token, pos syntax.Position, x, y syntax.Expr) syntax.Expr {
	return &syntax.IndexExpr{X: guarded(applyingGuard(op), pos, x), Lbrack: pos, Y: y, Rbrack: pos}
}

func whole(pos syntax.Position, n int32) syntax.Expr {
	return &syntax.Literal{Token: syntax.INT, TokenPos: pos, Raw: "0", Value: int64(n)}
}

func again(name *syntax.Ident) *syntax.Ident {
	return &syntax.Ident{NamePos: name.NamePos, Name: name.Name}
}

func (r *rewriter) statements(block []syntax.Stmt) (rewritten []syntax.Stmt) {
	for _, statement := range block {
		rewritten = append(rewritten, r.statement(statement)...)
	}
	return rewritten
}

func (r *rewriter) statement(statement syntax.Stmt) []syntax.Stmt {
	defer r.leave()
	if !r.enter() {
		return nil
	}
	switch s := statement.(type) {
	case *syntax.AssignStmt:
		if s.Op != syntax.EQ {
			return r.augmented(s)
		}
		s.LHS, s.RHS = r.target(s.LHS), r.expr(s.RHS)
	case *syntax.DefStmt:
		var gathered []syntax.Stmt
		for _, made := range r.parameters(s.Params) {
			gathered = append(gathered, &syntax.ExprStmt{X: made})
		}
		s.Body = append(gathered, r.statements(s.Body)...)
		return []syntax.Stmt{s, &syntax.ExprStmt{X: guarded(guardMade, s.Def, again(s.Name))}}
	case *syntax.ExprStmt:
		s.X = r.expr(s.X)
	case *syntax.ForStmt:
		s.Vars, s.X, s.Body = r.target(s.Vars), r.expr(s.X), r.statements(s.Body)
	case *syntax.WhileStmt:
		// Only an operation that can fail has a line, and a loop that is stopped needs one.
		marker := &syntax.ExprStmt{X: guarded(guardMade, s.While, whole(s.While, 0))}
		s.Cond, s.Body = r.expr(s.Cond), append([]syntax.Stmt{marker}, r.statements(s.Body)...)
	case *syntax.IfStmt:
		s.Cond, s.True, s.False = r.expr(s.Cond), r.statements(s.True), r.statements(s.False)
	case *syntax.ReturnStmt:
		s.Result = r.expr(s.Result)
		return []syntax.Stmt{&syntax.ExprStmt{X: guarded(guardLine, s.Return, whole(s.Return, s.Return.Line))}, s}
	case *syntax.LoadStmt:
		r.refuse(s.Load, errors.New("a model cannot load other files"))
	}
	return []syntax.Stmt{statement}
}

// parameters guards the defaults, and returns charges for *args and **kwargs.
func (r *rewriter) parameters(parameters []syntax.Expr) (gathered []syntax.Expr) {
	for _, parameter := range parameters {
		switch p := parameter.(type) {
		case *syntax.BinaryExpr:
			p.Y = r.expr(p.Y)
		case *syntax.UnaryExpr:
			if name, named := p.X.(*syntax.Ident); named {
				gathered = append(gathered, guarded(guardMade, p.OpPos, again(name)))
			}
		}
	}
	return gathered
}

func (r *rewriter) target(target syntax.Expr) syntax.Expr {
	switch t := target.(type) {
	case *syntax.ParenExpr:
		t.X = r.target(t.X)
	case *syntax.TupleExpr:
		r.targets(t.List)
	case *syntax.ListExpr:
		r.targets(t.List)
	case *syntax.DotExpr:
		t.X = r.expr(t.X)
	case *syntax.IndexExpr:
		t.X, t.Y = guarded(guardHold, t.Lbrack, r.expr(t.X)), guarded(guardStore, t.Lbrack, r.expr(t.Y))
	default:
		r.expr(target) // for its depth; the compiler refuses all but a name
	}
	return target
}

func (r *rewriter) targets(list []syntax.Expr) {
	for i := range list {
		list[i] = r.target(list[i])
	}
}

// augmented rewrites x += y so that the guard sees x too. The parts of a[i] go
// into temporaries first, to be evaluated once.
func (r *rewriter) augmented(s *syntax.AssignStmt) (block []syntax.Stmt) {
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	if op == syntax.PLUS {
		op = s.Op
	}
	keep := func(x syntax.Expr) *syntax.Ident {
		r.temporaries++
		name := &syntax.Ident{NamePos: s.OpPos, Name: fmt.Sprint("$", r.temporaries)}
		block = append(block, &syntax.AssignStmt{OpPos: s.OpPos, Op: syntax.EQ, LHS: again(name), RHS: x})
		return name
	}
	for inner, wrapped := s.LHS.(*syntax.ParenExpr); wrapped; inner, wrapped = s.LHS.(*syntax.ParenExpr) {
		s.LHS = inner.X
	}
	var present syntax.Expr
	switch t := s.LHS.(type) {
	case *syntax.Ident:
		present = again(t)
	case *syntax.IndexExpr:
		container, key := keep(r.expr(t.X)), keep(guarded(guardKey, t.Lbrack, r.expr(t.Y)))
		t.X, t.Y = container, key
		present = &syntax.IndexExpr{X: again(container), Lbrack: t.Lbrack, Y: again(key), Rbrack: t.Rbrack}
	default:
		r.refuse(s.OpPos, fmt.Errorf("%v needs a name or an item on its left; params cannot change", s.Op))
		return nil
	}
	s.RHS = guarded(operatorGuard(op), s.OpPos, r.expr(s.RHS))
	present = guarded(guardHold, s.OpPos, present)
	if op == syntax.SLASH {
		s.Op, s.RHS = syntax.EQ, applied(op, s.OpPos, present, s.RHS)
		return append(block, s)
	}
	return append(block, &syntax.ExprStmt{X: present}, s)
}
