extends SceneTree
## Lets a game judge machines for Mooreland, in Godot 4.4 or later. Each export writes this file anew.
##
## Extend it, write describe() and play(), and run
##     mooreland evolve --evaluator "godot --headless --no-header --path PROJECT -s YOUR_JUDGE.gd"

const _Player := preload("mooreland_node.gd")
const _MOST_SENSES := 40000  # numbers in one answer, which may have 1 MB

var _request: Dictionary
var _problem: String
var _senses: Array
var _recording: bool


## Returns {"actions": [...], "conditions": [...], "sensors": [{"name", "min", "max", "step"}]},
## with "tick_seconds" if the machine is not to tick in each physics frame.
func describe() -> Dictionary:
	return {}


## Plays one episode, and returns {"fitness": ...}, with "solved" and "goal" if it has them.
## The global random numbers are seeded already. It may await.
func play(_seed: int) -> Dictionary:
	return {}


## Gives the machine that is being judged to a node.
func drive(node: _Player) -> void:
	_problem = node.load_machine(_request.machine)
	node.autostart = _problem == ""
	node.trace_path = ""
	node._judged_period = _description().tick_seconds
	var columns: Array = [_request.machine.get("conditions"), _request.machine.get("sensors")].filter(func(names): return names != null)
	var width: int = columns.reduce(func(sum, names): return sum + names.size(), 0)
	if node._conditions.size() + node._sensors.size() == width:
		node._observer = _observe.bind(node, width)


## Runs each _physics_process in a scene once, without waiting for the clock.
func step(scene: Node) -> void:
	scene.propagate_call("_physics_process", [1.0 / Engine.physics_ticks_per_second], true)


func _observe(node: _Player, width: int) -> void:
	if _recording:
		_senses.append(node.senses())
		_recording = _senses.size() * width <= _MOST_SENSES and _senses[-1].all(is_finite)


func _initialize() -> void:
	await process_frame  # only now do the nodes that play() adds get ready
	while true:
		var line := OS.read_string_from_stdin(1 << 22)
		if line == "":
			break
		_request = JSON.parse_string(line)
		print(JSON.stringify(_description() if _request.get("describe") else await _verdict(), "", false, true))
	quit()


func _description() -> Dictionary:
	return describe().merged({"timers": true, "tick_seconds": 1.0 / Engine.physics_ticks_per_second})


func _verdict() -> Dictionary:
	_problem = "play() must call drive() with the node that has the hooks"
	_senses = []
	_recording = _request.get("senses", false)
	seed(int(_request.seed))
	@warning_ignore("redundant_await")
	var answer: Variant = await play(int(_request.seed))
	if not (answer is Dictionary and "fitness" in answer):
		return {"error": "play() returned no fitness; if it failed, Godot has said why above"}
	if _problem != "":
		return {"error": _problem}
	return answer.merged({"id": int(_request.id)}).merged({"senses": _senses} if _recording and _senses else {})
