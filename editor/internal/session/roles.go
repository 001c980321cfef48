package session

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// Role returns the one in hand, whose machine the lists, the Machine tab and the File menu are about.
func (s *Session) Role() int { return s.Spec.Role() }

// SetRole turns to another role. Each has a workshop of its own.
func (s *Session) SetRole(role int) {
	if role == s.Role() {
		return
	}
	team := s.Team()
	s.Workshop.rest()
	s.Plan = s.Plan.SeenBy(role)
	s.Spec = s.Plan.Spec()
	s.Workshop, s.Stage.team, s.Stage.Driver = s.workshops[worldKey(s.Spec)], team, team[role]
	s.WorldChanges++
	s.Parade = nil
	if st := &s.Stage; !st.Playing && st.Player != nil && !slices.ContainsFunc(st.Player.Scene().Things(), func(t sim.Thing) bool { return t.ID == st.Selected && t.Role == role }) {
		st.Selected = 0 // so the diagram turns to this role too
	}
	s.resetComparison()
	for _, run := range s.Runs {
		run.see(role)
	}
	if s.Run != nil && !s.Run.Active() && s.Run.Role() != role {
		s.Run = nil
	}
}

// SetTogether says whether Evolve trains all the roles, or only the one in hand against those on the stage.
func (s *Session) SetTogether(together bool) { s.Plan.Settings.OneRole = !together }

// Team returns what drives each role on the stage. One that has nothing yet is not driven.
func (s *Session) Team() []Driver {
	team := make([]Driver, len(s.Spec.Roles))
	copy(team, s.Stage.team)
	for role := range team {
		if role == s.Role() {
			team[role] = s.Stage.Driver
		}
		if own := s.Plan.Scenario.Machines(role); !team[role].Driven() && own != nil {
			team[role] = Machine("The scenario's machine", own[0])
			team[role].Design = new(s.Plan.Scenario.DesignOf(own[0]))
		}
		team[role].team = nil
	}
	return team
}

// Meet gives one role another machine, and leaves the others theirs.
func (s *Session) Meet(role int, d Driver) {
	team := s.Team()
	d.team = nil
	team[role] = d
	s.Watch(Driver{team: team, tuned: d.tuned})
}

// WatchTeam restarts with a machine for each role.
func (s *Session) WatchTeam(team []Driver) { s.Watch(Driver{team: team}) }

// DriversFor lists the machines at hand for any role.
func (s *Session) DriversFor(role int) (drivers []Driver) {
	if role == s.Role() {
		return s.Drivers()
	}
	all := slices.Concat([]Driver{s.Team()[role]}, s.references(role))
	for _, run := range slices.Backward(s.Runs) {
		if run.Result != nil && (run.Plan.League() || run.Role() == role) {
			all = append(all, run.Champion().team[role])
		}
	}
	for _, d := range all {
		if d.Driven() && !slices.ContainsFunc(drivers, func(other Driver) bool { return other.Is(d.Agent) }) {
			drivers = append(drivers, d)
		}
	}
	return drivers
}

// LoadFor reads a machine file or a saved run for any role.
func (s *Session) LoadFor(role int, path string) (Driver, error) {
	if role == s.Role() {
		return s.LoadMachine(path)
	}
	file, err := lab.LoadMachineFile(s.Plan.SeenBy(role), path)
	if err != nil {
		return Driver{}, err
	}
	s.noteMachineFile(path, identity(s.Spec.For(role), file.Drawn()))
	return filed(filepath.Base(path), file), nil
}

// amongTeam returns the plan of the role in hand, with the machines on the stage for the others.
func (s *Session) amongTeam(p plan.Plan) plan.Plan {
	if len(s.Spec.Roles) < 2 {
		return p
	}
	p.Settings.OneRole = true
	for role, d := range s.Team() {
		chosen := role < len(s.Stage.team) && s.Stage.team[role].Driven() && !slices.Contains(p.Scenario.Machines(role), d.Machine)
		if role == s.Role() || d.Driven() && !chosen {
			continue
		}
		design := fsm.Design{Machine: s.still}
		if d.Driven() {
			design.Machine = d.Machine
		}
		p.Scenario = p.Scenario.WithMachines(role, design)
		p.Origin = append(p.Origin, "--machine", s.Spec.Roles[role].Name+"="+s.fileWith(s.Spec.For(role), design))
	}
	return p
}

// lineup returns all the agents of a scene, in which these drive their roles or the crew.
func lineup(scenario setup.Scenario, layout uint64, drivers ...sim.Agent) []sim.Agent {
	company, _ := scenario.Company() // prepareTask has reported that
	return company.Lineup(nil, drivers, layout)
}

// A track is one role's part in a run.
type track struct {
	Best       []float64       `json:"best"` // by generation
	Mean       []float64       `json:"mean"`
	Milestones []lab.Milestone `json:"milestones"`
}

// Role returns the one whose machines the run lists.
func (r *Run) Role() int { return r.role }

// Curves returns a role's best and mean fitness by generation, in a league.
func (r *Run) Curves(role int) (best, mean []float64) {
	if role >= len(r.tracks) {
		return nil, nil
	}
	return r.tracks[role].Best, r.tracks[role].Mean
}

// see has a league's curves and results be those of a role.
func (r *Run) see(role int) {
	if !r.Plan.League() {
		return
	}
	r.role = role
	if role < len(r.tracks) {
		r.track = r.tracks[role]
	}
	if r.Result != nil {
		r.Result, _ = r.Result.SeenBy(r.Plan.Spec().Roles[role].Name) // a league's result has every role
	}
}

func (r *Run) driverOf(role int, what string, found lab.Driver) Driver {
	d := Driver{Name: fmt.Sprintf("Run %d, %s", r.Number, what), Agent: found.Agent(), Design: found.Machine.Design}
	d.Role = role
	return d
}

// teamOf returns the machines of the roles at a generation, or with −1 at the end.
func (r *Run) teamOf(generation int) (team []Driver) {
	for role, name := range r.Plan.Spec().RoleNames() {
		switch own := r.Plan.Scenario.Machines(role); {
		case r.Plan.League():
			team = append(team, r.championAt(role, generation))
		case role == r.role:
			team = append(team, Driver{})
		default:
			team = append(team, Machine(fmt.Sprintf("The %s of run %d", name, r.Number), own[0]))
		}
	}
	return team
}

// championAt gives the champion itself for the last generation of a finished league, as its matchups do.
func (r *Run) championAt(role, generation int) Driver {
	if r.Result != nil && (generation < 0 || generation >= len(r.Best)-1) {
		return r.driverOf(role, "champion", r.Result.Roles[r.Plan.Spec().Roles[role].Name].Driver)
	}
	found, _ := r.tracks[role].at(generation)
	return r.driverOf(role, fmt.Sprint("generation ", generation), found)
}

// Meeting returns the team of one cell of a matchup.
func (r *Run) Meeting(table lab.Matchup, row, column int) []Driver {
	team := r.teamOf(table.Generations[max(row, column)])
	for side, index := range [2]int{row, column} {
		role, _ := r.Plan.Spec().FindRole(table.Roles[side]) // the run named it
		team[role] = r.championAt(role, table.Generations[index])
	}
	return team
}
