package script

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// An outline is what a script's resolved syntax tree says before it runs.
type outline struct {
	definitions map[syntax.Position]*resolve.Function
	assigned    map[*syntax.Ident]bool // variables, by their first binding
	fieldSlots  map[string]int         // Starlark has no setattr, so these are all that me can have
}

func newOutline(tree *syntax.File) outline {
	o := outline{map[syntax.Position]*resolve.Function{}, map[*syntax.Ident]bool{}, map[string]int{}}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DefStmt:
			o.definitions[node.Def] = node.Function.(*resolve.Function)
		case *syntax.LambdaExpr:
			o.definitions[node.Lambda] = node.Function.(*resolve.Function)
		case *syntax.AssignStmt:
			o.addTarget(node.LHS)
		case *syntax.ForStmt:
			o.addTarget(node.Vars)
		case *syntax.ForClause:
			o.addTarget(node.Vars)
		}
		return true
	})
	return o
}

func (o outline) addTarget(target syntax.Expr) {
	switch target := unparen(target).(type) {
	case *syntax.Ident:
		o.assigned[binding(target).First] = true
	case *syntax.DotExpr:
		if _, known := o.fieldSlots[target.Name.Name]; !known {
			o.fieldSlots[target.Name.Name] = len(o.fieldSlots)
		}
	default:
		items, _ := sequenceItems(target)
		for _, item := range items {
			o.addTarget(item)
		}
	}
}

func binding(name *syntax.Ident) *resolve.Binding { return name.Binding.(*resolve.Binding) }

func unparen(e syntax.Expr) syntax.Expr {
	if inner, ok := e.(*syntax.ParenExpr); ok {
		return unparen(inner.X)
	}
	return e
}

// sequenceItems returns the items of a tuple or a list that is written out.
func sequenceItems(e syntax.Expr) ([]syntax.Expr, bool) {
	switch e := unparen(e).(type) {
	case *syntax.TupleExpr:
		return e.List, true
	case *syntax.ListExpr:
		return e.List, true
	}
	return nil, false
}
