package script

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

// An outline is what a script's resolved syntax trees say before it runs.
type outline struct {
	definitions map[place]*resolve.Function
	assigned    map[*syntax.Ident]int // the places that set each variable, by its first binding
	fieldSlots  map[string]int        // Starlark has no setattr, so these are all that me can have
	usesMap     bool                  // or names one
	usesPrint   bool
}

// A place is a position that is equal in two parses of a file.
type place struct {
	file      string
	line, col int32
}

func placeOf(at syntax.Position) place { return place{at.Filename(), at.Line, at.Col} }

func newOutline() outline {
	return outline{definitions: map[place]*resolve.Function{}, assigned: map[*syntax.Ident]int{}, fieldSlots: map[string]int{}}
}

func (o *outline) add(tree *syntax.File) {
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Ident:
			if bound, ok := node.Binding.(*resolve.Binding); ok && bound.Scope == resolve.Predeclared {
				o.usesPrint, o.usesMap = o.usesPrint || node.Name == "print", o.usesMap || meetsTheMap(node.Name)
			}
		case *syntax.DefStmt:
			o.definitions[placeOf(node.Def)] = node.Function.(*resolve.Function)
			o.addTarget(node.Name)
		case *syntax.LambdaExpr:
			o.definitions[placeOf(node.Lambda)] = node.Function.(*resolve.Function)
		case *syntax.AssignStmt:
			o.addTarget(node.LHS)
		case *syntax.ForStmt:
			o.addTarget(node.Vars)
		case *syntax.ForClause:
			o.addTarget(node.Vars)
		}
		return true
	})
}

func (o *outline) addTarget(target syntax.Expr) {
	switch target := starbox.Unparen(target).(type) {
	case *syntax.Ident:
		o.assigned[binding(target).First]++
	case *syntax.DotExpr:
		if _, known := o.fieldSlots[target.Name.Name]; !known {
			o.fieldSlots[target.Name.Name] = len(o.fieldSlots)
		}
	default:
		items, _ := starbox.SequenceItems(target)
		for _, item := range items {
			o.addTarget(item)
		}
	}
}

func binding(name *syntax.Ident) *resolve.Binding { return name.Binding.(*resolve.Binding) }
