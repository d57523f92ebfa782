class_name GrouserControls
extends Node
## Drives a vehicle by keys or a gamepad, and aims its turret at the mouse.
##
## It reads the actions below. It adds each one that the project's input map does not have.

## For each action: its keys, and its gamepad button or -1.
const BUTTONS: Dictionary[StringName, Array] = {
	&"grouser_forward": [[KEY_W, KEY_UP], -1],
	&"grouser_back": [[KEY_S, KEY_DOWN], -1],
	&"grouser_left": [[KEY_A, KEY_LEFT], -1],
	&"grouser_right": [[KEY_D, KEY_RIGHT], -1],
	&"grouser_brake": [[KEY_SPACE], JOY_BUTTON_A],
	&"grouser_handbrake": [[KEY_X], JOY_BUTTON_B],
	&"grouser_shift_up": [[KEY_SHIFT], JOY_BUTTON_DPAD_UP],
	&"grouser_shift_down": [[KEY_Z], JOY_BUTTON_DPAD_DOWN],
	&"grouser_recover": [[KEY_R], JOY_BUTTON_BACK],
}
## For each action that a gamepad's axis gives: that axis, and its direction.
const AXES: Dictionary[StringName, Array] = {
	&"grouser_forward": [JOY_AXIS_TRIGGER_RIGHT, 1.0],
	&"grouser_back": [JOY_AXIS_TRIGGER_LEFT, 1.0],
	&"grouser_left": [JOY_AXIS_LEFT_X, -1.0],
	&"grouser_right": [JOY_AXIS_LEFT_X, 1.0],
}
const CONTROLS: Array[StringName] = [&"throttle", &"steer", &"brake", &"handbrake"]
## How far the turret aims when the mouse is on the sky, in metres.
const AIM_RANGE := 1000.0

@export var vehicle: GrouserVehicle

var _mouse_has_moved := false
var _last := Vector4.ZERO


func _ready() -> void:
	for action in BUTTONS:
		if not InputMap.has_action(action):
			_add_action(action)


func _unhandled_input(event: InputEvent) -> void:
	if not is_instance_valid(vehicle):
		return
	_mouse_has_moved = _mouse_has_moved or event is InputEventMouseMotion
	if event.is_pressed() and (event is InputEventKey or event is InputEventJoypadMotion):
		vehicle.from_keys = event is InputEventKey
	if event.is_action_pressed(&"grouser_shift_up"):
		vehicle.shift(1)
	if event.is_action_pressed(&"grouser_shift_down"):
		vehicle.shift(-1)
	if event.is_action_pressed(&"grouser_recover"):
		vehicle.recover()


func _physics_process(_seconds: float) -> void:
	if not is_instance_valid(vehicle):
		return
	# A control is written only when its action changes, so that a script can also set it.
	var now := Vector4(
		Input.get_axis(&"grouser_back", &"grouser_forward"),
		Input.get_axis(&"grouser_left", &"grouser_right"),
		Input.get_action_strength(&"grouser_brake"),
		Input.get_action_strength(&"grouser_handbrake"),
	)
	for index in 4:
		if now[index] != _last[index]:
			vehicle.set(CONTROLS[index], now[index])
	_last = now
	if _mouse_has_moved and get_viewport().get_camera_3d():
		vehicle.aim = _point_under_mouse(get_viewport().get_camera_3d())


func _point_under_mouse(camera: Camera3D) -> Vector3:
	var mouse := get_viewport().get_mouse_position()
	var from := camera.project_ray_origin(mouse)
	var to := from + camera.project_ray_normal(mouse) * AIM_RANGE
	var ray := PhysicsRayQueryParameters3D.create(from, to, vehicle.collision_mask, [vehicle.get_rid()])
	return vehicle.get_world_3d().direct_space_state.intersect_ray(ray).get("position", to)


static func _add_action(action: StringName) -> void:
	InputMap.add_action(action)
	for key: Key in BUTTONS[action][0]:
		var press := InputEventKey.new()
		press.physical_keycode = key
		InputMap.action_add_event(action, press)
	if BUTTONS[action][1] >= 0:
		var button := InputEventJoypadButton.new()
		button.button_index = BUTTONS[action][1]
		InputMap.action_add_event(action, button)
	if AXES.has(action):
		var motion := InputEventJoypadMotion.new()
		motion.axis = AXES[action][0]
		motion.axis_value = AXES[action][1]
		InputMap.action_add_event(action, motion)
