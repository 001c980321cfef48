extends "mooreland_node.gd"
## A Moore machine, exported by Mooreland. Each export writes this file anew,
## so put your own code in guard_hooks.gd, and give that script to a Node.

## The time between ticks. The machine was made for this one.
@export var tick_seconds := 0.1

@export_group("From Chase")
@export var chase_to_look_around_stamina_below := 5.0
@export var chase_to_look_around_distance_below := 1.0

@export_group("From Seize")
@export_range(1, 100, 1, "or_greater", "suffix:ticks") var seize_to_look_around_after := 3

@export_group("From Look around")
@export_range(1, 100, 1, "or_greater", "suffix:ticks") var look_around_to_patrol_after := 10


func _machine() -> Dictionary:
	return {
		"kind": "moore",
		"actions": ["Patrol", "Chase", "Seize", "Rest"],
		"conditions": ["SeesThief", "InReach"],
		"sensors": ["Distance", "Stamina"],
		"start": 1,
		"states": [
			{"name": "Patrol", "do": ["Patrol"], "transitions": [
				{"when": [{"is": "InReach"}], "to": 3},  # from On duty, locked
				{"when": [{"is": "SeesThief"}], "to": 2},
			]},
			{"name": "Chase", "do": ["Chase"], "transitions": [
				{"when": [{"is": "InReach"}], "to": 3},  # from On duty, locked
				{"when": [{"sensor": "Stamina", "below": &"chase_to_look_around_stamina_below"}], "to": 4},
				{"when": [{"not": "SeesThief"}, {"sensor": "Distance", "below": &"chase_to_look_around_distance_below"}], "to": 4},
			]},
			{"name": "Seize", "do": ["Seize"], "transitions": [  # locked
				{"when": [{"after": &"seize_to_look_around_after"}], "to": 4},
			]},
			{"name": "Look around", "do": ["Rest"], "transitions": [
				{"when": [{"is": "InReach"}], "to": 3},  # from On duty, locked
				{"when": [{"after": &"look_around_to_patrol_after"}], "to": 1},
			]},
		],
	}


func _spellings() -> Dictionary:
	return {
		"check": {"SeesThief": "sees_thief", "InReach": "in_reach"},
		"read": {"Distance": "distance", "Stamina": "stamina"},
		"on": {"Patrol": "patrol", "Chase": "chase", "Seize": "seize", "Rest": "rest"},
	}
