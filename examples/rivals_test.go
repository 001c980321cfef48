package examples_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/stats"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
)

// A contest is a scenario with two rival roles.
type contest struct {
	testing.TB
	plan plan.Plan
	name string
}

func newContest(t testing.TB, scenario string, settings ...string) contest {
	return contest{t, labtest.Open(t, scenario, append(settings, "layout_seed=99")...), strings.TrimSuffix(filepath.Base(scenario), ".star")}
}

// references are a role's model-written machines. Where both roles are alike, one set serves both.
func (c contest) references(role int) (machines []*fsm.Machine) {
	seen := c.plan.SeenBy(role)
	paths := must.Get(filepath.Glob(filepath.Join("teams", c.name+"."+seen.Spec().RoleName()+".?.json")))
	if paths == nil {
		paths = must.Get(filepath.Glob(filepath.Join("teams", c.name+".*.?.json")))
	}
	for _, path := range paths {
		machines = append(machines, must.Get(lab.LoadMachine(seen, path)))
	}
	return machines
}

// against returns the plan of one role, with these machines for the other.
func (c contest) against(role int, rivals ...*fsm.Machine) plan.Plan {
	var designs []fsm.Design
	for _, rival := range rivals {
		designs = append(designs, fsm.Design{Machine: rival})
	}
	p := c.plan.Part(role)
	p.Scenario = p.Scenario.WithMachines(1-role, designs...)
	return p
}

// wins is the share of episodes that some machines of a role win against some rivals.
func (c contest) wins(role int, machines, rivals []*fsm.Machine) (share float64) {
	for _, m := range machines {
		share += must.Get(lab.Score(c.Context(), c.against(role, rivals...), m, 600/len(machines))).Solved / float64(len(machines))
	}
	return share
}

// early lists a role's champions of the first five generations.
func early(role *lab.RoleResult) (machines []*fsm.Machine) {
	for generation := range 5 {
		next := slices.IndexFunc(append(slices.Clip(role.Milestones), lab.Milestone{Generation: 5}), func(m lab.Milestone) bool { return m.Generation > generation })
		machines = append(machines, role.Milestones[next-1].Machine.Machine)
	}
	return machines
}

// progress evolves both roles. For each, it gives the last champion's and the early champions' wins against the early rivals.
func (c contest) progress() (champions [2]*fsm.Machine, last, first [2]float64) {
	run := must.Get(lab.Start(c.plan))
	for !run.Done() {
		must.Get(run.Step(c.Context()))
	}
	roles, names := must.Get(run.Champion(c.Context())).Roles, c.plan.Spec().RoleNames()
	for role, name := range names {
		rivals := early(roles[names[1-role]])
		champions[role] = roles[name].Machine.Machine
		last[role], first[role] = c.wins(role, champions[role:role+1], rivals), c.wins(role, early(roles[name]), rivals)
	}
	return champions, last, first
}

// BenchmarkRivals evolves each contest with ten seeds, and looks at the roles by turns. The champion also
// meets two reference rivals, as does a machine that was trained against the third.
func BenchmarkRivals(b *testing.B) {
	for _, scenario := range []string{"pong-duel", "teams/heist.star", "teams/football.star"} {
		b.Run(filepath.Base(scenario), func(b *testing.B) {
			c := newContest(b, scenario)
			var improved, better float64
			var together, fixed []float64
			var lines []string
			for seed := range 10 {
				c.plan.Seed = uint64(1 + seed)
				champions, last, first := c.progress()
				role := seed % 2
				rivals := c.references(1 - role)
				met := seed % len(rivals)
				trained := must.Get(must.Get(lab.Prepare(c.against(role, rivals[met]))).Record(b.Context(), c.plan.Seed)).Machine.Machine
				unmet := slices.Delete(rivals, met, met+1)
				together, fixed = append(together, c.wins(role, champions[role:role+1], unmet)), append(fixed, c.wins(role, []*fsm.Machine{trained}, unmet))
				if last[0] > first[0] && last[1] > first[1] {
					improved++
				}
				if together[seed] > fixed[seed] {
					better++
				}
				lines = append(lines, fmt.Sprintf("seed %d: against the early rivals %.2f from %.2f; as role %d against the unmet %.2f, and %.2f if trained against one", seed+1, last, first, role+1, together[seed], fixed[seed]))
			}
			fmt.Println(strings.Join(lines, "\n"))
			mean := func(values []float64) float64 { mean, _ := stats.MeanInterval(values); return mean }
			b.ReportMetric(improved, "improved")
			b.ReportMetric(better, "better-than-fixed")
			b.ReportMetric(mean(together), "wins-together")
			b.ReportMetric(mean(fixed), "wins-fixed")
		})
	}
}
