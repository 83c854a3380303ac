package harnesstest

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bothways-go/bothways/internal/lists"
)

// Entries are the ways into a problem's own package: methods of an instance, and fields of a definition.
type entries struct{ methods, fields []string }

// An instance's Simulator is no entry, as it may ask the exact side for a perfect player's moves.
var (
	exactEntries = entries{[]string{"Quantity", "Solve"}, []string{"Exact"}}
	// Check fills in the parameters of every side, so it may reach none.
	barredFromExact  = entries{[]string{"Recount", "Confirm", "SolveAgain"}, []string{"Sampler", "Second", "Recount", "Check"}}
	barredFromOthers = entries{fields: []string{"Exact", "Check"}}
)

// carriers are the names in package exact that hold a budget or an answer, and compute nothing.
var carriers = []string{
	"Budget", "NewBudget", "Limits", "DefaultLimits", "Limit", "LimitError",
	"Dist", "Weights", "FromFractions", "Map", "Enclosure", "Point",
}

// wiring is the source of a problem's own package, with what each name stands for.
type wiring struct {
	files *token.FileSet
	info  types.Info
	own   *types.Package
	// bodies has the declaration of each function and method.
	bodies map[types.Object]ast.Node
	// sources has all that is ever put in a variable, a field or a parameter.
	sources map[types.Object][]ast.Node
	// kept has the fields that outlast a call: those within an instance or a package's variable.
	kept map[*types.Var]bool
	// exactPackages and exactNames are the exact side.
	exactPackages []string
	exactNames    []types.Object
	// otherPackages are the simulator and the second methods.
	otherPackages []string
}

// readWiring checks the types of own, the last of the packages, which lists all that it imports.
func readWiring(t *testing.T, packages []goPackage) *wiring {
	w := &wiring{
		files: token.NewFileSet(), bodies: map[types.Object]ast.Node{}, sources: map[types.Object][]ast.Node{}, kept: map[*types.Var]bool{},
		info: types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}},
	}
	own := packages[len(packages)-1]
	syntax := own.parse(t, w.files)
	config := types.Config{Importer: importer.ForCompiler(w.files, "gc", func(path string) (io.ReadCloser, error) {
		at := slices.IndexFunc(packages, func(p goPackage) bool { return p.ImportPath == path })
		if at < 0 {
			return nil, os.ErrNotExist
		}
		return os.Open(packages[at].Export)
	})}
	var err error
	if w.own, err = config.Check(own.ImportPath, w.files, syntax, &w.info); err != nil {
		t.Fatal(err)
	}
	for _, file := range syntax {
		ast.Inspect(file, w.note)
	}
	for _, name := range w.own.Scope().Names() {
		if variable, isVariable := w.own.Scope().Lookup(name).(*types.Var); isVariable {
			w.keep(variable.Type())
		}
	}
	for entry := range w.entries(barredFromExact) {
		if method, isMethod := entry.(*types.Func); isMethod {
			w.keep(method.Signature().Recv().Type())
		}
	}
	return w
}

// keep marks the package's own fields of a type as kept. The type may be an item of those within.
func (w *wiring) keep(holder types.Type, within ...types.Type) {
	if slices.Contains(within, holder.Underlying()) {
		return
	}
	switch holder := holder.Underlying().(type) {
	case interface{ Elem() types.Type }:
		w.keep(holder.Elem(), append(within, holder.(types.Type))...)
	case *types.Struct:
		for field := range holder.Fields() {
			if field.Pkg() == w.own && !w.kept[field.Origin()] {
				w.kept[field.Origin()] = true
				w.keep(field.Type())
			}
		}
	}
}

// note records what a node declares or assigns.
func (w *wiring) note(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		w.bodies[w.info.Defs[node.Name]] = node
	case *ast.AssignStmt:
		w.assign(node.Lhs, node.Rhs)
	case *ast.RangeStmt:
		w.assign([]ast.Expr{node.Key, node.Value}, []ast.Expr{node.X})
	case *ast.ValueSpec:
		var names []ast.Expr
		for _, name := range node.Names {
			names = append(names, name)
		}
		w.assign(names, node.Values)
	case *ast.CompositeLit:
		fields, isStruct := w.info.TypeOf(node).Underlying().(*types.Struct)
		for i := 0; isStruct && i < len(node.Elts); i++ {
			if pair, isKeyed := node.Elts[i].(*ast.KeyValueExpr); isKeyed {
				w.put(w.objectOf(pair.Key), pair.Value)
			} else {
				w.put(fields.Field(i).Origin(), node.Elts[i])
			}
		}
	case *ast.CallExpr:
		if function, isFunction := w.objectOf(node.Fun).(*types.Func); isFunction && function.Pkg() == w.own {
			parameters := function.Signature().Params()
			for i, argument := range node.Args {
				w.put(parameters.At(min(i, parameters.Len()-1)), argument)
			}
		}
	}
	return true
}

func (w *wiring) assign(targets, values []ast.Expr) {
	for i := 0; i < len(targets) && len(values) > 0; i++ {
		w.put(w.objectOf(targets[i]), values[min(i, len(values)-1)])
	}
}

func (w *wiring) put(target types.Object, value ast.Node) {
	if target != nil {
		w.sources[target] = append(w.sources[target], value)
	}
}

// objectOf returns the variable, field or function that an expression is, or is an item of.
func (w *wiring) objectOf(expression ast.Expr) types.Object {
	switch e := expression.(type) {
	case *ast.SelectorExpr:
		return w.objectOf(e.Sel)
	case *ast.IndexExpr:
		return w.objectOf(e.X)
	case *ast.StarExpr:
		return w.objectOf(e.X)
	case *ast.ParenExpr:
		return w.objectOf(e.X)
	case *ast.Ident:
		switch object := w.info.ObjectOf(e).(type) {
		case *types.Var:
			return object.Origin()
		case *types.Func:
			return object.Origin()
		default:
			return object
		}
	}
	return nil
}

// entries returns the code of the methods, and of the definition's fields, with these names.
func (w *wiring) entries(names entries) map[types.Object][]ast.Node {
	found := map[types.Object][]ast.Node{}
	for object, body := range w.bodies {
		if body.(*ast.FuncDecl).Recv != nil && slices.Contains(names.methods, object.Name()) {
			found[object] = []ast.Node{body}
		}
	}
	for object, values := range w.sources {
		if object.Pkg() != nil && object.Pkg().Path() == module+"solvers" && slices.Contains(names.fields, object.Name()) {
			found[object] = values
		}
	}
	return found
}

// breaches names each way from one side to another.
func (w *wiring) breaches() (faults []string) {
	for object, code := range w.entries(exactEntries) {
		w.exactNames = append(w.exactNames, object)
		for _, value := range code {
			if name, isName := value.(*ast.Ident); isName {
				w.exactNames = append(w.exactNames, w.objectOf(name))
			}
		}
	}
	faults = slices.Concat(w.ways(barredFromExact, w.isExact, "the exact side's"), w.ways(barredFromOthers, w.isOthers, "another method's"))
	slices.Sort(faults)
	return slices.Compact(faults)
}

// ways names each way from the entries to a name that is barred, as it is the owner's.
func (w *wiring) ways(from entries, isBarred func(types.Object) bool, owner string) (faults []string) {
	for entry, code := range w.entries(from) {
		r := &reach{wiring: w, isBarred: isBarred, owner: owner, seen: map[types.Object]bool{}}
		for _, node := range code {
			_, isWhole := node.(*ast.FuncDecl)
			r.follow(node, []string{entry.Name()}, !isWhole)
		}
		r.dispatch()
		faults = append(faults, r.faults...)
	}
	return faults
}

// isOthers reports whether a name belongs to the simulator or to a second method.
func (w *wiring) isOthers(object types.Object) bool {
	return object.Pkg() != nil && slices.Contains(w.otherPackages, object.Pkg().Path())
}

// isExact reports whether a name belongs to the exact side.
func (w *wiring) isExact(object types.Object) bool {
	if object.Pkg() == nil {
		return false
	}
	path := object.Pkg().Path()
	switch object.(type) {
	case *types.Func, *types.TypeName:
		if path == module+"exact" && object.Parent() == object.Pkg().Scope() {
			return !slices.Contains(carriers, object.Name())
		}
	}
	return slices.Contains(w.exactPackages, path) || slices.Contains(w.exactNames, object)
}

// A reach is all that one entry can call or read. A call through an
// interface reaches that method of each type that the code handles.
type reach struct {
	*wiring
	isBarred func(types.Object) bool
	owner    string
	seen     map[types.Object]bool
	handled  []types.Type
	called   []interfaceCall
	faults   []string
	// reported has the places of the faults, as several trails may lead to one.
	reported []token.Pos
}

type interfaceCall struct {
	method string
	trail  []string
}

// follow goes through the names in node, to which trail leads. In a whole function
// the local variables add nothing, but a lone expression depends on what they hold.
func (r *reach) follow(node ast.Node, trail []string, isLone bool) {
	ast.Inspect(node, func(node ast.Node) bool {
		name, isName := node.(*ast.Ident)
		if isName && r.info.Uses[name] != nil {
			r.use(r.objectOf(name), name.Pos(), trail, isLone)
		}
		return true
	})
}

func (r *reach) use(object types.Object, at token.Pos, trail []string, isLone bool) {
	if slices.Contains(r.reported, at) {
		return
	}
	if r.isBarred(object) {
		r.reported = append(r.reported, at)
		r.faults = append(r.faults, fmt.Sprintf("%v: %s reaches %s, which is %s", r.files.Position(at), strings.Join(trail, " → "), object.Name(), r.owner))
		return
	}
	r.handled = lists.AppendNew(r.handled, object.Type())
	variable, isVariable := object.(*types.Var)
	isLocal := isVariable && !variable.IsField() && variable.Parent() != variable.Pkg().Scope()
	if r.seen[object] || isLocal && !isLone {
		return
	}
	r.seen[object] = true
	trail = append(slices.Clip(trail), object.Name())
	if body := r.bodies[object]; body != nil {
		r.follow(body, trail, false)
	} else if function, isFunction := object.(*types.Func); isFunction {
		r.noteCalls(function, trail)
	}
	// Each side fills the fields of its own results, which it does not keep.
	if isVariable && (!variable.IsField() || r.kept[variable]) {
		for _, source := range r.sources[object] {
			r.follow(source, trail, true)
		}
	}
}

// noteCalls takes a method of an interface, or a function of another package,
// which may call any method of the interfaces that it is given.
func (r *reach) noteCalls(function *types.Func, trail []string) {
	signature := function.Signature()
	if signature.Recv() != nil && types.IsInterface(signature.Recv().Type()) {
		r.called = append(r.called, interfaceCall{function.Name(), trail[:len(trail)-1]})
	}
	for parameter := range signature.Params().Variables() {
		if methods, isInterface := parameter.Type().Underlying().(*types.Interface); isInterface {
			for method := range methods.Methods() {
				r.called = append(r.called, interfaceCall{method.Name(), trail})
			}
		}
	}
}

// dispatch follows the calls through interfaces, until they reach nothing new.
func (r *reach) dispatch() {
	for before := -1; before < len(r.seen); {
		before = len(r.seen)
		for _, call := range r.called {
			for _, handled := range r.handled {
				method, _, _ := types.LookupFieldOrMethod(handled, true, r.own, call.method)
				if function, isMethod := method.(*types.Func); isMethod && !types.IsInterface(handled) {
					r.use(function.Origin(), function.Pos(), call.trail, false)
				}
			}
		}
	}
}
