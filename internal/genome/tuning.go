package genome

// The chances with which the auto search takes each kind of step. One set serves
// every world. docs/results.md says on what they were chosen.
const (
	preferUntried = 0.6 // a new action or condition is one that the machine does not use

	// Under rules.
	longerRing   = 0.7  // a first machine has one more state
	extending    = 0.5  // a step that explores goes on from where the machine got furthest
	employing    = 0.2  // a step starts an action when it has something to change
	averting     = 0.25 // a step heeds a warning of a setback
	anticipating = 0.35 // and does so after a delay
	secondChange = 0.12
	fromEnd      = 0.25 // a new transition leaves the state in which the episode ended
	firstPlace   = 0.5  // it is tried before the others
	longerChain  = 0.2  // a new state leads on to another
	inheritExits = 0.3  // it also has the ways out of the state before it

	// In going on from where a machine got furthest.
	extendLatest = 0.6  // it is from the last state to be reached
	extendAtOnce = 0.15 // a state with no way out is left after one tick
	closeChain   = 0.25 // it leads back to a state that the machine has
	leaveOpen    = 0.6  // or else to a new one that has no way out yet

	// In going by what actions were seen to do.
	studiedTicks                                = 400             // of each episode
	doubtOfEffects                              = 12              // in squared standard errors: the evidence at which an effect counts half
	sureEffect                                  = 0.5             // the weight from which one is always drawn
	sideEffect                                  = 0.6             // the weight of a change that only comes with an action
	toTheFull                                   = 1.4             // a sensor's way is drawn this much too long, so that its end is the likeliest
	byMoment                                    = 0.7             // the action that is employed had something to change at a moment of the episode
	remedying                                   = 0.5             // a new state's action undoes what its guard found
	exitUndone                                  = 0.5             // an employed action ends when that is undone
	exitFinished, leaveFinished, extendFinished = 0.45, 0.25, 0.5 // a way out waits for the action's effect: of a new state, an old one, and the furthest

	// In drawing a timer.
	exitTimed, leaveTimed, extendTimed = 0.2, 0.1, 0.15 // a way out is one, as above
	narrowTimed, completeTimed         = 0.12, 0.5      // a guard gains one; an action with no effect to wait for ends on one
	shorterTimer                       = 0.7            // its range is halved, again and again
	blindTimer                         = 32             // the longest, where no episode tells more

	// In changing thresholds and timers alone.
	turnAlike    = 0.6  // all that are equal move together
	turnAnywhere = 0.4  // they are drawn afresh, and not nudged
	regrouping   = 0.12 // a step changes a superstate, if there is one

	// In drawing a guard.
	noGuard        = 0.06
	borrowGuard    = 0.12
	twoTests       = 0.15
	shunSensors    = 0.2 // a sensor is drawn again, since conditions are the questions that the world thought worth asking
	negated        = 0.1
	negatedIfUsual = 0.6  // more, for a condition that nearly always holds
	awaited        = 0.75 // a sensor's test does not hold at first
	exitAtOnce     = 0.15 // a new state is left after one tick,
	exitOpposite   = 0.3  // or when its reason has passed,
	exitAsSeen     = 0.4  // or on what was seen to change during its action
	warningTicks   = 6    // how long before a setback a warning may come
	warningDraws   = 6    // tests drawn, of which the sharpest is taken

	// For a matrix, and for a program of moves.
	anotherChange = 0.25 // a step goes on to one more change
	whereItEnded  = 0.55 // a change is made in the state where the episode ended

	startDensity = 0.35 // a gene of a first matrix is a transition
	matrixDetour = 0.58
	longerDetour = 0.72 // a detour goes through one more new state

	savingGuards = 1.0 / 6 // a change to a solved program is to its guards

	// In redirecting a move.
	laterTransition = 0.2   // it is the later to fire of two drawn, which spoils less of what works
	moveStart       = 0.045 // the start state moves instead
	actionChange    = 0.42  // this or the above; otherwise the target changes
	peerAction      = 0.9   // the action is that of another transition with the same guard
	targetToo       = 0.4   // the target changes with the action
	splitState      = 0.5   // the target is a changed twin of the old one
	twinLeadsBack   = 0.45  // the twin's change is a way back to its original
	twinAction      = 0.4   // or else an action, or else a target
	peerTarget      = 0.28  // the target is that of another transition with the same guard
)
