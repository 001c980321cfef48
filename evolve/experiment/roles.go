package experiment

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
)

// Against returns the plan with fixed machines for a role, each named as for [Plan.LoadMachine].
// With("role", NAME) then says which role evolves, or is scored, against them.
func (p Plan) Against(role string, machines ...string) (Plan, error) {
	index, err := p.plan.Spec().FindRole(role)
	if err != nil {
		return p, err
	}
	var designs []fsm.Design
	for _, machine := range machines {
		file, err := lab.LoadMachineFile(p.plan.SeenBy(index), machine)
		if err != nil {
			return p, err
		}
		designs = append(designs, file.Drawn())
	}
	p.plan.Scenario = p.plan.Scenario.WithMachines(index, designs...)
	return p, nil
}

func rolesOf(result *lab.Result) (roles map[string]Result) {
	if result.Roles != nil {
		roles = map[string]Result{}
	}
	for name, own := range result.Roles {
		roles[name] = Result{Machine: own.Machine, Fitness: own.Fitness, Solved: own.Solved}
	}
	return roles
}
