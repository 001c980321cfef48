# The game's own car, which knows nothing of its driver: a rigid body on two tyres
# whose force grows with their slip. A unit is a metre.
extends RigidBody2D

const SIZE = Vector2(4.0, 1.8)
const WHEELBASE = 2.5
const GRIP = 10.0 # m/s²
const DRAG = 0.5 # newtons, over speed squared
const STEERING_SPEED = 3.0 # radians a second
const FRONT_STIFFNESS = 22.0 # shares of the grip, for a radian of slip
const REAR_STIFFNESS = 34.0

var engine := 4.0 # m/s²
var color := Color.WHITE

var steering := 0.0 # radians
var throttle := 0.0 # from 0 to 1
var braking := 0.0 # newtons

var _wheel := 0.0


func _init() -> void:
	mass = 900.0
	inertia = 1300.0
	can_sleep = false
	var body := CollisionShape2D.new()
	body.shape = RectangleShape2D.new()
	body.shape.size = SIZE
	add_child(body)


func _physics_process(delta: float) -> void:
	_wheel = move_toward(_wheel, steering, STEERING_SPEED * delta)
	var push := mass * engine * throttle - braking * clampf(linear_velocity.dot(transform.x), -1.0, 1.0)
	_tyre(WHEELBASE / 2.0, _wheel, FRONT_STIFFNESS, 0.6 * push)
	_tyre(-WHEELBASE / 2.0, 0.0, REAR_STIFFNESS, 0.4 * push)
	apply_central_force(-DRAG * linear_velocity.length() * linear_velocity)


func _tyre(ahead: float, angle: float, stiffness: float, push: float) -> void:
	var arm := transform.x * ahead
	var rolling := (linear_velocity - arm.orthogonal() * angular_velocity).rotated(-rotation - angle)
	var slip := atan2(rolling.y, maxf(absf(rolling.x), 6.0))
	var most := mass * GRIP / 2.0
	apply_force(Vector2(push, -most * tanh(stiffness * slip)).limit_length(most).rotated(rotation + angle), arm)


func _draw() -> void:
	draw_rect(Rect2(-SIZE / 2.0, SIZE), color)
	draw_rect(Rect2(0.2, -0.7, 0.8, 1.4), Color.BLACK)
