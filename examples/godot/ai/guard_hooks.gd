extends "guard_machine.gd"
## What the machine senses and does in this game. No export changes this file.

const Guard := preload("../guard.gd")

@onready var guard: Guard = get_parent()


func check_sees_thief() -> bool:
	return guard.sees_thief()


func check_in_reach() -> bool:
	return guard.can_reach_thief()


func read_distance() -> float:
	return guard.position.distance_to(guard.last_seen) / Guard.Level.TILE


func read_stamina() -> float:
	return guard.stamina


func on_update_patrol() -> void:
	guard.stroll()


func on_update_chase() -> void:
	guard.run()


func on_enter_seize() -> void:
	guard.seize()


func on_update_rest() -> void:
	guard.recover(6)
