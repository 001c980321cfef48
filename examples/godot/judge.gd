extends "ai/mooreland_judge.gd"


func describe() -> Dictionary:
	return {
		"actions": ["Patrol", "Chase", {"name": "Seize", "requires": ["InReach"], "min_ticks": 3}, "Rest"],
		"conditions": ["SeesThief", "InReach"],
		"sensors": [{"name": "Distance", "min": 0, "max": 24, "step": 0.5}, {"name": "Stamina", "min": 0, "max": 100, "step": 5}],
	}


func play(_seed: int) -> Dictionary:
	var level := preload("level.tscn").instantiate()
	root.add_child(level)
	drive(level.get_node("Guard/Brain"))
	for frame in 400:
		step(level)
	var caught: int = level.caught
	level.free()
	return {"fitness": caught, "solved": caught >= 3}
