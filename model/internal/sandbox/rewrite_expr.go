package sandbox

import (
	"slices"

	"go.starlark.net/syntax"
)

func (r *rewriter) exprs(list []syntax.Expr) {
	for i := range list {
		list[i] = r.expr(list[i])
	}
}

func (r *rewriter) expr(expr syntax.Expr) syntax.Expr {
	defer r.leave()
	if !r.enter() {
		return expr
	}
	switch e := expr.(type) {
	case *syntax.Literal:
		if e.Token == syntax.FLOAT {
			return r.decimal(e)
		}
	case *syntax.ParenExpr:
		e.X = r.expr(e.X)
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = r.expr(e.Cond), r.expr(e.True), r.expr(e.False)
	case *syntax.UnaryExpr:
		e.X = r.expr(e.X)
		if e.Op != syntax.NOT {
			return guarded(guardMade, e.OpPos, e)
		}
	case *syntax.BinaryExpr:
		r.binary(e)
		if slices.Contains(appliedOperators, e.Op) {
			return applied(e.Op, e.OpPos, e.X, e.Y)
		}
	case *syntax.CallExpr:
		r.call(e)
	case *syntax.DotExpr:
		e.X = r.expr(e.X)
		if e.Name.Name == "count" {
			e.X = guarded(guardCount, e.Dot, e.X)
			return e
		}
		return guarded(guardAttr, e.Dot, e)
	case *syntax.IndexExpr:
		e.X, e.Y = r.expr(e.X), r.expr(e.Y)
		if !isLiteral(e.Y) {
			e.Y = guarded(guardKey, e.Lbrack, e.Y)
		}
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = r.expr(e.X), r.expr(e.Lo), r.expr(e.Hi), r.expr(e.Step)
		return guarded(guardMade, e.Lbrack, e)
	case *syntax.ListExpr:
		r.exprs(e.List)
		return guarded(guardMade, e.Lbrack, e)
	case *syntax.TupleExpr:
		pos := syntax.Start(e)
		r.exprs(e.List)
		return guarded(guardMade, pos, e)
	case *syntax.DictExpr:
		r.exprs(e.List)
		return guarded(guardMade, e.Lbrace, e)
	case *syntax.DictEntry:
		e.Key, e.Value = guarded(guardEntry, e.Colon, r.expr(e.Key)), r.expr(e.Value)
	case *syntax.Comprehension:
		return r.comprehension(e)
	case *syntax.LambdaExpr:
		gathered := r.parameters(e.Params)
		e.Body = r.expr(e.Body)
		if len(gathered) > 0 {
			all := &syntax.TupleExpr{List: append(gathered, e.Body)}
			e.Body = &syntax.IndexExpr{X: all, Lbrack: e.Lambda, Y: whole(e.Lambda, int32(len(gathered))), Rbrack: e.Lambda}
		}
		return guarded(guardMade, e.Lambda, e)
	}
	return expr
}

// decimal puts a name for its exact value in a literal's place.
func (r *rewriter) decimal(literal *syntax.Literal) syntax.Expr {
	value, err := Decimal(literal.Raw)
	if err != nil {
		r.refuse(literal.TokenPos, err)
	}
	name := "$=" + literal.Raw
	r.decimals[name] = value
	return &syntax.Ident{NamePos: literal.TokenPos, Name: name}
}

func isLiteral(x syntax.Expr) bool {
	literal, is := x.(*syntax.Literal)
	return is && len(literal.Raw) < 100
}

func (r *rewriter) binary(e *syntax.BinaryExpr) {
	op := e.Op
	e.X, e.Y = r.expr(e.X), r.expr(e.Y)
	switch op {
	case syntax.AND, syntax.OR:
		return
	case syntax.NOT_IN:
		op = syntax.IN
	case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
		op = syntax.EQL
		if isLiteral(e.X) || isLiteral(e.Y) {
			return
		}
	}
	e.X, e.Y = guarded(guardHold, e.OpPos, e.X), guarded(operatorGuard(op), e.OpPos, e.Y)
}

func (r *rewriter) call(e *syntax.CallExpr) {
	e.Fn = r.expr(e.Fn)
	for i, arg := range e.Args {
		if named, is := arg.(*syntax.BinaryExpr); is && named.Op == syntax.EQ {
			named.Y = r.expr(named.Y)
		} else if spread, is := arg.(*syntax.UnaryExpr); is && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
			spread.X = guarded(guardSpread, spread.OpPos, r.expr(spread.X))
		} else {
			e.Args[i] = r.expr(arg)
		}
	}
}

func (r *rewriter) comprehension(e *syntax.Comprehension) syntax.Expr {
	for _, clause := range e.Clauses {
		switch c := clause.(type) {
		case *syntax.ForClause:
			c.Vars, c.X = r.target(c.Vars), r.expr(c.X)
		case *syntax.IfClause:
			c.Cond = r.expr(c.Cond)
		}
	}
	e.Body = r.expr(e.Body)
	if !e.Curly {
		e.Body = guarded(guardItem, e.Lbrack, e.Body)
	}
	return guarded(guardMade, e.Lbrack, e)
}
