package variant

import "math"

// leastAnchor is how many layouts a rung must have played, for others to be measured against it.
const leastAnchor = 48

// A rung is a strong machine with its dials at some levels.
type rung struct {
	contender
	panel   *panel
	levels  []int
	origin  *rung // the strong machine itself
	layouts func(index int) uint64

	// It begins on the layouts that a better known ancestor had played, from some way into them.
	// Where the two fare alike, a few layouts then tell that it is no different.
	anchor         *rung // or nil
	shared, offset int

	value, doubt float64 // its mean, and the standard error
	tries        bool
}

// follow has it play an anchor's layouts before its own. Each rung starts elsewhere
// in them, or a few easy ones would mislead about all rungs alike.
func (r *rung) follow(parent *rung, maps int, draw func(n int) int) {
	r.anchor = parent
	for r.anchor != nil && len(r.anchor.episodes) < leastAnchor {
		r.anchor = r.anchor.anchor
	}
	if r.anchor == nil || len(r.anchor.episodes) < maps {
		r.anchor = nil
		return
	}
	rounds, own := len(r.anchor.episodes)/maps, r.layouts
	r.shared, r.offset = rounds*maps, draw(rounds)*maps
	r.layouts = func(index int) uint64 {
		if index < r.shared {
			return r.anchor.layouts((index + r.offset) % r.shared)
		}
		return own(index)
	}
}

// estimate takes out the luck that the anchor had on the same layouts, as far as the two go together.
func (r *rung) estimate(read func(episode) float64, unit float64) {
	// A few layouts that agree do not show that all would.
	prior, n := square(unit)/2, float64(len(r.episodes))
	mean, squares := r.mean(read), r.squares(read)
	r.value, r.doubt = mean, math.Sqrt((squares+prior)/(n+1)/n)
	if len(r.episodes) >= r.shared {
		return
	}
	var theirs contender
	products := 0.0
	for i, e := range r.episodes {
		theirs.episodes = append(theirs.episodes, r.anchor.episodes[(i+r.offset)%r.shared])
		products += float64((read(e) - mean) * read(theirs.episodes[i]))
	}
	theirSquares := theirs.squares(read)
	slope := min(max((products+prior/2)/(theirSquares+prior), 0), 1)
	left := max(0, squares-float64(2*slope*products)+float64(square(slope)*theirSquares))
	r.value = mean - float64(slope*(theirs.mean(read)-r.anchor.value))
	r.doubt = math.Sqrt((left+prior)/(n+1)/n + square(slope*r.anchor.doubt))
}

func (r *rung) off(aim float64) float64 { return math.Abs(r.value - aim) }

func (r *rung) miss(aim, caution float64) float64 { return r.off(aim) + float64(caution*r.doubt) }
