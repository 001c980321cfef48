package genome

// The chances with which the auto search takes each kind of step. One set serves
// every world. They were found by a search over the firefighter and the ant on
// seeds from 1000 up; the manual's figures use seed 1.
const (
	anotherChange = 0.27 // a step goes on to one more change
	whereItEnded  = 0.55 // a change is made in the state where the episode ended
	preferUntried = 0.6  // a detour uses an action or a condition that the machine does not
	longerDetour  = 0.72 // a detour goes through one more new state

	startDensity = 0.35 // a gene of a first matrix is a transition
	matrixDetour = 0.58
	matrixPrune  = 0.13 // an unsolved machine loses what did not fire

	rulesDetour = 0.32
	rulesPrune  = 0.28
	dropFired   = 0.2
	plainGuard  = 0.8 // a detour's guard is one condition

	// In redirecting a transition that fired.
	laterTransition = 0.3  // it is the later to fire of two drawn, which spoils less of what works
	moveStart       = 0.05 // the start state moves instead
	changeAction    = 0.4  // this or the above; otherwise the target changes
	peerAction      = 0.8  // the action is that of another transition with the same guard
	targetToo       = 0.35 // the target changes with the action
	splitState      = 0.5  // the target is a changed twin of the old one
	twinLeadsBack   = 0.45 // the twin's change is a way back to its original
	twinAction      = 0.45 // or else an action, or else a target
	peerTarget      = 0.25 // the target is that of another transition with the same guard
)
