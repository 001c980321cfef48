package evolve

// The auto search's tuning, which is the same for every problem. docs/results.md
// says on what it was chosen. A change here is a new edition of the search.

// How a round is shared.
const (
	climbers            = 2
	usualGeneration     = 300.0 // episodes
	usualRound          = 300
	candidatesAnEpisode = 16

	earlyExploring, lateExploring = 0.9, 0.05
	exploringHalved               = 2500 // the age by which it has fallen half way
	solvedAgeing                  = 3    // how much sooner, once there is a solution
	halfGivenUp                   = 550  // children with no gain, after which a climber leaves half of its share to exploring
	barren                        = 20   // the same, for one that has nothing to climb
	fewKinds                      = 32   // of niche; with fewer there is nothing to explore
)

// What is spared for the final.
const (
	noisy                = 0.25      // the spread, as a share of the best fitness, from which more is
	sparingFrom, sparing = 3000, 0.3 // after so many episodes, this share of the rest
	ampleReserve         = 1200      // episodes
)

// How much of the costs counts.
const (
	boldThrift, waryThrift = 0.25, 0.5 // for the two climbers at first
	thriftyAt              = 10_000    // the age from which they count it all
	archiveThrift          = 0.35
	sizeThrift             = 0.8 // of the charge for size, which always counts
)

// How many layouts a genome plays.
const (
	fewestLayouts, mostLayouts = 3, 64 // for a climber
	episodesALayout            = 900   // played before it takes one more
	childrenALayout            = 16    // the same, in a climb that began afresh
	steadyLayouts              = 16    // that leave no doubt, if they all agree
	eliteLayouts, mostForElite = 8, 16
	exploringLayouts           = 6   // in an explorer's race
	fullProof                  = 80  // solved in a row
	fluke                      = 0.3 // the share of its goal that one episode may owe to luck
)

// The archive.
const (
	mostCells             = 512
	sizeBand              = 4        // parts
	reachAPart, reachLuck = 0.1, 0.3 // in events: what a part must bring, and what one episode may owe to luck
	triedWords            = 1024
	remembered            = 16 // rounds

	firstStarts         = 8          // for each explorer
	freshStart          = 0.03       // the chance of another
	recheck             = 0.1        // the chance that a picked elite plays a fresh layout
	pickReach, pickWear = 0.2, 0.005 // the chance of a pick by reach, and the events that each earlier pick takes off that
	pickRare, pickGoal  = 0.33, 0.3
	greed, mateGreed    = 0.25, 0.2 // the most of the archive that a tournament takes in
	climberAsMate       = 0.25
	shunRepeats         = 0.9 // not always, since the first try may have been unlucky
)

// A race. Leads are in spreads of the parent's fitness.
const (
	usualLayouts = 10.0
	headStart    = 0.8
	keepAhead    = 0.12 // on each layout where the two differ
	alikeLayouts = 6    // played with no difference, after which a child is dropped
	breakOff     = 0.7  // the share of episodes that may be; the others find what pays only late
	alikeTicks   = 2000 // the same, where episodes are long
	farBehind    = 2.6
)

// A climb. Gains are in standard errors.
const (
	renewal     = 0.1   // the chance that a step replaces the oldest layout
	challenging = 0.15  // the most of its share that goes to elites that seem better
	leap        = 1.5   // a lead, in spreads, for which it goes over to one untested
	margin      = 0.45  // the least gain that is taken
	beyondDoubt = 3     // a gain that needs no confirming
	confirming  = 0.5   // the most fresh layouts for that, as a share of those played
	decisive    = 2     // a lead, in spreads, that ends it sooner
	realGain    = 0.3   // in spreads; less does not put off a climb's end
	slack       = 0.002 // the share of its peak that a step may usually lose

	// A climb ends after so many times its breadth in children with no gain.
	patience, impatience = 5, 2
	perseverance         = 1.4
	nearRestart          = 0.6
	mostSummits          = 4
	independence         = 4e6 // a climber's age times the search's, until which it keeps away from the other
)

// A rematch.
const (
	rematchCells   = 40
	rematchThrift  = 4 // episodes in an evaluation of the whole population, for each cell that is kept
	rematchLayouts = 2
)
