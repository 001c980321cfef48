# Two cars on the exported track, the slower in front. With no window, it ends when both have driven two laps.
extends Node2D

const Car = preload("res://car.gd")
const Driver = preload("res://driver.gd")

var cars: Array[Car] = []
var drivers: Array[Driver] = []

var _road := Driver.road()
var _radii := Driver.radii()
var _middle := Curve2D.new()
var _clock := 0.0
var _records: Array[Dictionary] = []


func _ready() -> void:
	for point in _road + _road.slice(0, 1):
		_middle.add_point(point)
	_middle.bake_interval = 2.0
	_enter("red", 1, 4.0)
	_enter("yellow", 8, 1.2)


func _enter(color: String, station: int, engine: float) -> void:
	var car := Car.new()
	car.name = color
	car.color = Color(color)
	car.engine = engine
	car.position = _road[station]
	car.rotation = _road[station].angle_to_point(_road[station + 1])
	add_child(car)
	cars.append(car)
	drivers.append(Driver.new(car.position, car.transform.x))
	_records.append({laps = 0, began = 0.0, off = 0.0, along = 0.0})


func _physics_process(delta: float) -> void:
	# This is all that joins the driver to the game.
	for i in cars.size():
		drivers[i].observe(cars[i].position, cars[i].transform.x, cars[i].linear_velocity, cars[i].angular_velocity, delta)
	for i in cars.size():
		drivers[i].drive(drivers)
		cars[i].steering = drivers[i].wheel
		cars[i].throttle = drivers[i].pedal / 100.0
		cars[i].braking = drivers[i].brake

	_clock += delta
	for i in cars.size():
		_keep_time(cars[i], _records[i], delta)
	if DisplayServer.get_name() == "headless" and _records.all(func(record: Dictionary) -> bool: return record.laps >= 2):
		get_tree().quit()


func _keep_time(car: Car, record: Dictionary, delta: float) -> void:
	var length := _middle.get_baked_length()
	var along := _middle.get_closest_offset(car.position)
	if car.position.distance_to(_middle.sample_baked(along)) > _radii[int(along / length * (_radii.size() - 1))]:
		record.off += delta
	if along < record.along - length / 2.0:
		record.laps += 1
		var line := "%s: lap %d in %.1f s, %.1f s off the road" % [car.name, record.laps, _clock - record.began, record.off]
		print(line)
		$Overlay/Times.text = "\n".join(($Overlay/Times.text.split("\n", false) + PackedStringArray([line])).slice(-2))
		record.began = _clock
		record.off = 0.0
	record.along = along


func _draw() -> void:
	for i in _road.size():
		draw_circle(_road[i], _radii[i], Color("41444c"))
	draw_polyline(Driver.line() + Driver.line().slice(0, 1), Color(1, 1, 1, 0.25), 0.3)
	var across := _road[0].direction_to(_road[1]).orthogonal() * _radii[0]
	draw_line(_road[0] - across, _road[0] + across, Color.WHITE, 1.0)
