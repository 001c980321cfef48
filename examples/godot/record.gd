extends SceneTree
## Plays 10 rounds without waiting for the clock, and writes trace.csv for "mooreland check".


func _initialize() -> void:
	await process_frame
	seed(1)
	var level := preload("level.tscn").instantiate()
	root.add_child(level)
	var brain := level.get_node("Guard/Brain")
	brain.trace_path = "trace.csv"
	for episode in 10:
		brain.start()
		for frame in 400:
			level.propagate_call("_physics_process", [0.1], true)
	print("Caught: ", level.caught)
	quit()
