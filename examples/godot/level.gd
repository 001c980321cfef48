extends Node2D
## A hall with a thief who strolls from exhibit to exhibit. When he is caught, another comes in.

const TILE := 40.0  # pixels
const THIEF_SPEED := 3 * TILE

var caught := 0
var _grid := AStarGrid2D.new()
var _floor: Array[Vector2i] = []
var _loot: Vector2

@onready var thief: Node2D = $Thief


func _enter_tree() -> void:
	var rows := FileAccess.get_file_as_string("res://hall.txt").split("\n", false)
	_grid.region = Rect2i(0, 0, rows[0].split(" ", false).size(), rows.size())
	_grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_grid.update()
	for y in rows.size():
		var cells := rows[y].split_floats(" ", false)
		for x in cells.size():
			if cells[x] > 0:
				_grid.set_point_solid(Vector2i(x, y))
			else:
				_floor.append(Vector2i(x, y))


func _ready() -> void:
	_let_thief_in()


func _physics_process(delta: float) -> void:
	thief.position = walk(thief.position, _loot, THIEF_SPEED * delta)
	if thief.position.distance_to(_loot) < TILE / 2:
		_loot = random_place()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, _grid.region.size * TILE), Color("22252b"))
	for cell in _floor:
		draw_rect(Rect2(cell * TILE, Vector2(TILE, TILE)).grow(-1), Color("59606e"))


func arrest() -> void:
	caught += 1
	_let_thief_in()


func random_place() -> Vector2:
	return _middle(_floor.pick_random())


## Returns the point so many pixels along the way from one to another.
func walk(from: Vector2, to: Vector2, pixels: float) -> Vector2:
	var route := _grid.get_id_path(Vector2i(from / TILE), Vector2i(to / TILE))
	var next := from.move_toward(_middle(route[1]) if route.size() > 1 else to, pixels)
	return next if _is_floor(next) else from.move_toward(_middle(Vector2i(from / TILE)), pixels)


func is_clear(from: Vector2, to: Vector2) -> bool:
	var steps := int(2 * from.distance_to(to) / TILE) + 1
	for i in range(1, steps):
		if not _is_floor(from.lerp(to, float(i) / steps)):
			return false
	return true


func _is_floor(at: Vector2) -> bool:
	return not _grid.is_point_solid(Vector2i(at / TILE))


func _middle(cell: Vector2i) -> Vector2:
	return (Vector2(cell) + Vector2(0.5, 0.5)) * TILE


func _let_thief_in() -> void:
	thief.position = random_place()
	thief.reset_physics_interpolation()
	_loot = random_place()
	$Score.text = "Caught: %d" % caught
