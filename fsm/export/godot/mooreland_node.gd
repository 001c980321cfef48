extends Node
## Plays a Mooreland machine in Godot 4. Each export writes this file anew.
##
## A script that extends it supplies the hooks. For a condition SeesThief that is
## check_sees_thief(), for a sensor Distance read_distance(), and for an action Walk
## any of on_enter_walk(), on_update_walk() and on_exit_walk().
## The machine ticks every tick_seconds, or in each physics frame if there is no such variable.

## Emitted after each transition, also one that leads to the same state.
signal state_changed(from: String, to: String)
signal action_entered(action: String)
signal action_exited(action: String)
signal stopped

## Start in the first physics frame, when the whole scene is ready.
@export var autostart := true
## Where to write a trace for "mooreland check", such as user://trace.csv. Each start is an episode.
@export var trace_path := ""

## The current state's name.
var state: String:
	get:
		return _label(_states[_at]) if _states else ""
## The current actions' names.
var actions: Array = []
var running := false

enum { _IS, _NOT, _BELOW, _AT_LEAST, _AFTER }

var _moore := true
var _first := 0
var _states: Array[Dictionary] = []
var _action_hooks := {}
var _conditions := {}  # those that have a hook, by name
var _sensors := {}
var _missing: PackedStringArray = []

var _at := 0
var _updates := 0
var _ticks := 0
var _episode := 0
var _waited := 0.0
var _begun := false
var _ticking := false
var _trace: FileAccess
var _clock: Node
# A judge sets these two.
var _observer: Callable  # called before each tick
var _judged_period := 0.0


# A child keeps the time, so that your script is free to have its own _physics_process.
class _Clock extends Node:
	func _physics_process(delta: float) -> void:
		get_parent().advance(delta)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and _clock == null:
		_clock = _Clock.new()
		add_child(_clock, false, INTERNAL_MODE_BACK)


## Lets time pass, and ticks as often as is due.
func advance(seconds: float) -> void:
	if autostart and not _begun:
		start()
	if not running:
		return
	var period: float = _judged_period if _judged_period else get("tick_seconds") if "tick_seconds" in self else 0.0
	if period <= 0.0:
		tick()
		return
	_waited += seconds
	while running and _waited >= period * 0.999999:  # sums of fractions fall a hair short
		_waited -= period
		tick()


## Begins an episode in the start state, after stopping the one under way.
func start() -> void:
	if _ticking:
		start.call_deferred()
		return
	stop()
	var loaded := _loaded()
	_begun = true
	if not loaded:
		return
	running = true
	_episode += 1
	_ticks = 0
	_waited = 0.0
	if trace_path != "" and _trace == null:
		_open_trace()
	_ticking = true
	_change(_first, _states[_first].do)
	_end_tick()


## Exits the current actions, and later ticks do nothing. Called from a hook, it lets the tick finish first.
func stop() -> void:
	var now := running and not _ticking
	running = false
	if now:
		_end_tick()


## Fires the first transition that holds, or else updates the current actions.
func tick() -> void:
	if not running:
		return
	_ticks += 1
	_ticking = true
	var row := senses() if _trace else []
	if _observer:
		_observer.call()
	_step()
	if _trace:
		_write_row(row)
	_end_tick()


## All that the machine remembers, fit for JSON. It goes by names, so it outlives an export that keeps them.
func save() -> Dictionary:
	if not _begun:
		return {}
	return {"state": state, "doing": actions.duplicate(), "updates": _updates, "stopped": not running, "waited": _waited}


## Goes back to a save, or returns false. It calls no hook, since your game restores its own agent.
func restore(saved: Dictionary) -> bool:
	if saved.is_empty():
		_begun = false
		running = false
		return true
	if not _loaded():
		return false
	var index := _states.map(_label).find(saved.get("state"))
	var doing: Array = saved.get("doing", [])
	if index < 0 or not _action_hooks.has_all(doing):
		return false
	_begun = true
	_at = index
	actions = doing.duplicate()
	_updates = int(saved.get("updates", 0))
	_waited = saved.get("waited", 0.0)
	running = not saved.get("stopped", false)
	return true


## What the hooks say now: the conditions, then the sensors.
func senses() -> Array:
	var row := []
	for hook: Callable in _conditions.values():
		row.append(1 if hook.call() else 0)
	for hook: Callable in _sensors.values():
		row.append(float(hook.call()))
	return row


## Takes a parsed machine file that has no superstates, in place of the exported machine.
## Returns what is wrong, or "".
func load_machine(file: Dictionary) -> String:
	stop()
	_begun = false
	_at = 0
	_states = []
	_missing = []
	if file.get("superstates"):
		return "the machine has superstates; flatten them with mooreland export --simplify --to json"
	_moore = file.kind == "moore"
	_first = int(file.start) - 1
	_conditions = _find_hooks("check_", file.get("conditions"))
	_sensors = _find_hooks("read_", file.get("sensors"))
	_action_hooks = {}
	for action: String in file.actions:
		_action_hooks[action] = ["on_enter_", "on_update_", "on_exit_"].map(_hook.bind(action))
	var states: Array[Dictionary] = []
	for one: Dictionary in file.states:
		var own_name: String = one.get("name", str(states.size() + 1))
		var transitions: Array = one.get("transitions", []).map(_read_transition)
		states.append({"name": own_name, "label": one.get("label", own_name), "do": one.get("do", []), "transitions": transitions})
	if _missing:
		return "%s needs the hooks %s" % [get_script().resource_path, ", ".join(_missing)]
	_states = states
	return ""


# The exported script overrides these two.
func _machine() -> Dictionary:
	return {}


func _spellings() -> Dictionary:
	return {}


func _loaded() -> bool:
	if _states.is_empty():
		var problem := load_machine(_machine()) if _machine() else "there is no machine; call load_machine"
		if problem != "":
			push_error("Mooreland: " + problem)
	return not _states.is_empty()


func _label(one: Dictionary) -> String:
	return one.label


func _method(prefix: String, text: String) -> String:
	return prefix + _spellings().get(prefix.get_slice("_", 0), {}).get(text, text.to_snake_case())


func _hook(prefix: String, text: String) -> Callable:
	var method := _method(prefix, text)
	return Callable(self, method) if has_method(method) else Callable()


func _find_hooks(prefix: String, names: Variant) -> Dictionary:
	var found := {}
	for text: String in names if names else []:
		if _hook(prefix, text):
			found[text] = _hook(prefix, text)
	return found


func _needed(hooks: Dictionary, prefix: String, text: String) -> Callable:
	if text not in hooks and _method(prefix, text) + "()" not in _missing:
		_missing.append(_method(prefix, text) + "()")
	return hooks.get(text, Callable())


func _read_transition(saved: Dictionary) -> Dictionary:
	var tests := []
	for test: Dictionary in saved.get("when", []):
		if "after" in test:
			tests.append([_AFTER, null, test["after"]])
		elif "is" in test:
			tests.append([_IS, _needed(_conditions, "check_", test["is"]), 0])
		elif "not" in test:
			tests.append([_NOT, _needed(_conditions, "check_", test["not"]), 0])
		elif "below" in test:
			tests.append([_BELOW, _needed(_sensors, "read_", test["sensor"]), test["below"]])
		else:
			tests.append([_AT_LEAST, _needed(_sensors, "read_", test["sensor"]), test["at_least"]])
	return {"tests": tests, "to": int(saved.to) - 1, "do": saved.get("do", [])}


func _holds(tests: Array) -> bool:
	for test: Array in tests:
		# A name is that of a variable in the inspector.
		var threshold: float = get(test[2]) if test[2] is StringName else test[2]
		var holds: bool
		match test[0]:
			_IS: holds = true if test[1].call() else false
			_NOT: holds = not test[1].call()
			_BELOW: holds = test[1].call() < threshold
			_AT_LEAST: holds = not test[1].call() < threshold
			_AFTER: holds = _updates >= threshold
		if not holds:
			return false
	return true


func _step() -> void:
	for transition: Dictionary in _states[_at].transitions:
		if _holds(transition.tests):
			var from := state
			_change(transition.to, _states[transition.to].do if _moore else transition.do)
			state_changed.emit(from, state)
			return
	_updates += 1
	for action: String in actions:
		_run(action, 1)


func _change(to: int, next: Array) -> void:
	for action: String in actions:
		_run(action, 2)
		action_exited.emit(action)
	_at = to
	_updates = 0
	actions = next
	for action: String in actions:
		_run(action, 0)
		action_entered.emit(action)


func _run(action: String, phase: int) -> void:
	var hook: Callable = _action_hooks[action][phase]
	if hook:
		hook.call()


func _end_tick() -> void:
	_ticking = false
	if not running:
		_change(_at, [])
		stopped.emit()


func _open_trace() -> void:
	_trace = FileAccess.open(trace_path, FileAccess.WRITE)
	if _trace == null:
		push_error("Mooreland: cannot write %s: %s" % [trace_path, error_string(FileAccess.get_open_error())])
		return
	_episode = 1
	_trace.store_csv_line((["episode", "tick"] + _conditions.keys() + _sensors.keys() + ["state", "action"]).map(_cell))


func _write_row(row: Array) -> void:
	var cells := ([_episode, _ticks] + row).map(_digits)
	_trace.store_csv_line(cells + [_cell(_states[_at].name), _cell("+".join(actions))])
	_trace.flush()  # the editor's Stop button gives no time for it


# A spreadsheet would run such a name as a formula.
func _cell(text: String) -> String:
	return "'" + text if text != "" and text[0] in "=+-@" else text


# str keeps too few digits of some numbers.
func _digits(value: Variant) -> String:
	var text := str(value)
	if not is_finite(value) or float(text) == value:
		return text
	return "%.*f" % [maxi(0, int(17 - log(absf(value)) / log(10))), value]
