extends Node2D
## The guard's body: what it can see and do. Its Brain decides when.

const Level := preload("level.gd")
const SIGHT := 7 * Level.TILE
const REACH := 1.5 * Level.TILE

var stamina := 100.0
var last_seen: Vector2
var _post: Vector2

@onready var _level: Level = get_parent()


func _ready() -> void:
	position = _level.random_place()
	last_seen = position
	_post = _level.random_place()


func _physics_process(_delta: float) -> void:
	if sees_thief():
		last_seen = _level.thief.position
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 14, Color("56b4e9"))
	draw_rect(Rect2(-20, 19, 0.4 * stamina, 5), Color("f0e442"))


func _on_state_changed(_from: String, to: String) -> void:
	$Caption.text = to


func sees_thief() -> bool:
	return position.distance_to(_level.thief.position) < SIGHT and _level.is_clear(position, _level.thief.position)


func can_reach_thief() -> bool:
	return position.distance_to(_level.thief.position) < REACH


func stroll() -> void:
	position = _level.walk(position, _post, 0.2 * Level.TILE)
	recover(0.5)
	if position.distance_to(_post) < Level.TILE / 2:
		_post = _level.random_place()


func run() -> void:
	position = _level.walk(position, last_seen, (0.55 if stamina > 0 else 0.1) * Level.TILE)
	recover(-3)


func seize() -> void:
	if can_reach_thief():
		_level.arrest()
		last_seen = position


func recover(amount: float) -> void:
	stamina = clampf(stamina + amount, 0, 100)
