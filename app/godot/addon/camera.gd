class_name GrouserCamera
extends Camera3D
## Follows a vehicle from behind. Drag with the right mouse button to look round, and turn the
## wheel to zoom.

const RADIANS_PER_PIXEL := 0.005
## What one notch of the mouse wheel multiplies the distance by.
const ZOOM_STEP := 0.85

@export var target: Node3D
## The point that it looks at is this far above the target's origin, in metres.
@export var aim_height := 1.0
## How far it stays behind that point, and how far above it, in metres.
@export var distance := 8.0
@export var height := 2.5
## How fast it swings in behind the target, in 1/s.
@export var rotation_damping := 3.0

var _heading := NAN
var _turned := Vector2.ZERO
var _zoom := 1.0


func _ready() -> void:
	# It moves in each frame, after the target has been interpolated.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		_turned -= motion.relative * RADIANS_PER_PIXEL
		_turned.y = clampf(_turned.y, -1.0, 0.3)
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		var factor := ZOOM_STEP if button.button_index == MOUSE_BUTTON_WHEEL_UP else 1.0 / ZOOM_STEP
		_zoom = clampf(_zoom * factor, 0.2, 10.0)


func _process(seconds: float) -> void:
	if not is_instance_valid(target):
		return
	var pose := target.get_global_transform_interpolated()
	var wanted := atan2(pose.basis.z.x, pose.basis.z.z)
	_heading = wanted if is_nan(_heading) else lerp_angle(_heading, wanted, 1.0 - exp(-rotation_damping * seconds))
	var aim := pose.origin + Vector3.UP * aim_height
	var swing := Basis(Vector3.UP, _heading + _turned.x) * Basis(Vector3.LEFT, _turned.y)
	look_at_from_position(_short_of_walls(aim, aim + swing * Vector3(0.0, height, -distance) * _zoom), aim)


func _short_of_walls(aim: Vector3, eye: Vector3) -> Vector3:
	var hit := get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(aim, eye))
	if not hit.get("collider") is StaticBody3D:
		return eye
	var wall: Vector3 = hit["position"]
	return aim.lerp(wall, 0.9) if wall != aim else eye
