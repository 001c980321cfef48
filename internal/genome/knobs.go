package genome

import "github.com/mooreland/mooreland/internal/base/knob"

var (
	averting       = knob.F("averting", 0.25)
	doubtOfEffects = knob.F("doubtOfEffects", 12)
	sureEffect     = knob.F("sureEffect", 0.5)
	sideEffect     = knob.F("sideEffect", 0.6)
	toTheFull      = knob.F("toTheFull", 1.4)
	remedying      = knob.F("remedying", 0.5)
	leaveFinished  = knob.F("leaveFinished", 0.25)
	exitUndone     = knob.F("exitUndone", 0.5)
	exitFinished   = knob.F("exitFinished", 0.45)
	extendFinished = knob.F("extendFinished", 0.5)
	employing      = knob.F("employing", 0.2)
	thoroughness   = knob.I("thoroughness", 6)
	byMoment       = knob.F("byMoment", 0.7)
	timing         = knob.F("timing", 1)
	shorterTimer   = knob.F("shorterTimer", 0.7)
	leaveTimed     = knob.F("leaveTimed", 0.1)
	exitTimed      = knob.F("exitTimed", 0.2)
	extendTimed    = knob.F("extendTimed", 0.15)
	narrowTimed    = knob.F("narrowTimed", 0.12)
	blindTimer     = 32
	anticipating = knob.F("anticipating", 0.35)
studiedTicks   = 400
)
