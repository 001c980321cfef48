package examples_test

import (
	"fmt"
	"path/filepath"
	"slices"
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
	return contest{t, labtest.Open(t, scenario, append(settings, "layout_seed=99")...), scenario}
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

// BenchmarkRivals evolves each contest with ten seeds, and looks at the roles by turns. The champion meets
// two reference rivals. So do a machine that was trained against the third, and one trained against the rival's champion.
func BenchmarkRivals(b *testing.B) {
	for _, scenario := range [][]string{{"pong-duel"}, {"heist"}, {"football", "generations=16"}} {
		b.Run(scenario[0], func(b *testing.B) {
			c := newContest(b, scenario[0], scenario[1:]...)
			var improved float64
			var wins, ahead [3]float64
			for seed := range 10 {
				c.plan.Seed = uint64(1 + seed)
				champions, last, first := c.progress()
				if last[0] > first[0] && last[1] > first[1] {
					improved++
				}
				role := seed % 2
				rivals := c.references(1 - role)
				met := seed % len(rivals)
				machines := []*fsm.Machine{champions[role], champion(b, c.against(role, champions[1-role]), 1+seed), champion(b, c.against(role, rivals[met]), 1+seed)}
				unmet := slices.Delete(rivals, met, met+1)
				var shares [3]float64
				for i := range machines {
					shares[i] = c.wins(role, machines[i:i+1], unmet)
					wins[i] += shares[i] / 10
					if shares[0] > shares[i] {
						ahead[i]++
					}
				}
				fmt.Printf("seed %d: against the early rivals %.2f, from %.2f; as role %d against the unmet %.2f\n", seed+1, last, first, role+1, shares)
			}
			b.ReportMetric(improved, "improved")
			b.ReportMetric(wins[0], "wins")
			for i, name := range []string{"champion", "reference"} {
				b.ReportMetric(wins[1+i], "wins-if-trained-on-a-"+name)
				b.ReportMetric(ahead[1+i], "ahead-of-"+name+"-trained")
			}
		})
	}
}

func champion(t testing.TB, p plan.Plan, seed int) *fsm.Machine {
	return must.Get(must.Get(lab.Prepare(p)).Record(t.Context(), uint64(seed))).Machine.Machine
}

// BenchmarkTeams compares, over five seeds, agents that evolved together with copies of one that evolved alone.
func BenchmarkTeams(b *testing.B) {
	const seeds = 5
	score := func(p plan.Plan, m *fsm.Machine) lab.Report { return must.Get(lab.Score(b.Context(), p, m, 300)) }
	b.Run("pack", func(b *testing.B) {
		pack, lone := labtest.Open(b, "pack", "layout_seed=99"), labtest.Open(b, "pack", "layout_seed=99", "count_hunter=1")
		var together, alone []float64
		for seed := range seeds {
			together = append(together, score(pack, champion(b, pack, 1+seed)).Measures["caught"])
			alone = append(alone, score(lone, champion(b, lone, 1+seed)).Measures["caught"])
		}
		fmt.Printf("deer caught by the pack %.2f, and by one hunter %.2f\n", together, alone)
		b.ReportMetric(slices.Min(together), "least-by-a-pack")
		b.ReportMetric(slices.Max(alone), "most-by-one")
	})
	for _, dispatch := range []string{"no", "yes"} {
		b.Run("firefighters,dispatch="+dispatch, func(b *testing.B) {
			crew := labtest.Open(b, "fire-team", "layout_seed=99", "dispatch="+dispatch)
			lone := crew
			lone.Scenario.Agents = nil
			var together, copied []float64
			for seed := range seeds {
				together = append(together, score(crew, champion(b, crew, 1+seed)).Fitness)
				copied = append(copied, score(crew, champion(b, lone, 1+seed)).Fitness)
			}
			fmt.Printf("fitness of the crew %.0f, and of five copies of the lone champion %.0f\n", together, copied)
			b.ReportMetric(stats.Quantile(together, 0.5), "median-together")
			b.ReportMetric(stats.Quantile(copied, 0.5), "median-copied")
		})
	}
}
