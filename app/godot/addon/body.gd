@tool
class_name GrouserBody
extends RigidBody3D
## A rigid body that takes its mass and its colliders from a vehicle that was tuned in Grouser.

## The vehicle, as Grouser exported it.
@export var baked: GrouserBaked:
	set(value):
		baked = value
		_reopen()
## The fields that were changed in Godot, by their paths in Grouser. They outlast a new export.
@export_storage var overrides: Dictionary[String, String] = {}:
	set(value):
		overrides = value
		_reopen()

## Null if [member baked] cannot be opened.
var native: GrouserNativeVehicle

var _tuning: GrouserTuning
## The tuning without the overrides, to which the inspector can go back.
var _exported: GrouserTuning
var _solids: Array[CollisionShape3D] = []
var _keeps_native := false


func _get_property_list() -> Array[Dictionary]:
	return _tuning.properties() if _tuning else ([] as Array[Dictionary])


func _get(property: StringName) -> Variant:
	return _tuning.value_of(property) if _is_tuning(property) else null


func _set(property: StringName, value: Variant) -> bool:
	if not _is_tuning(property):
		return false
	var path := _tuning.path_of(property)
	var text := GrouserTuning.text_of(value)
	if text == GrouserTuning.text_of(_exported.value_of(property)):
		reset_field(path)
	else:
		set_field(path, text)
	return true


func _property_can_revert(property: StringName) -> bool:
	return _is_tuning(property) and overrides.has(_tuning.path_of(property))


func _property_get_revert(property: StringName) -> Variant:
	return _exported.value_of(property) if _is_tuning(property) else null


## The inspector would otherwise save a copy of what the tuning decides.
func _validate_property(property: Dictionary) -> void:
	if property["name"] in ["mass", "inertia", "center_of_mass", "center_of_mass_mode"]:
		property["usage"] = PROPERTY_USAGE_NONE


## Changes a field by its path in Grouser, such as [code]car.power[/code]. Returns false, and
## reports why, if the value is refused.
func set_field(path: String, value: Variant) -> bool:
	var text := GrouserTuning.text_of(value)
	if native == null or not _succeeded(native.set_field(path, text)):
		return false
	_remember(overrides.merged({path: text}, true))
	_refit()
	return true


## Gives a field the value that it was exported with.
func reset_field(path: String) -> void:
	var kept := overrides.duplicate()
	if native and kept.erase(path):
		_succeeded(native.set_field(path, _exported.setting_of(path)))
		_remember(kept)
		_refit()


## The box round its hull and its wheels, in its own frame.
func get_bounds() -> AABB:
	return native.bounds() if native else AABB()


func _is_tuning(property: StringName) -> bool:
	return _tuning != null and _tuning.has(property)


## Stores the overrides without opening the vehicle again, which would stop its engine.
func _remember(changed: Dictionary[String, String]) -> void:
	_keeps_native = true
	overrides = changed
	_keeps_native = false


func _reopen() -> void:
	if _keeps_native:
		return
	native = null
	_tuning = null
	var opened := GrouserNativeVehicle.new()
	if baked == null or not _succeeded(opened.open(baked.bytes())):
		return
	native = opened
	_exported = GrouserTuning.new(native)
	for path in overrides:
		_succeeded(native.set_field(path, overrides[path]))
	native.set_speed(linear_velocity.dot(basis.z))
	_refit()
	notify_property_list_changed()


func _refit() -> void:
	_tuning = GrouserTuning.new(native)
	mass = native.mass()
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = native.centre_of_mass()
	inertia = native.inertia()
	# They are found by their mark, since a new script starts with an empty list.
	for child in get_children(true):
		if child.has_meta(&"_grouser_solid"):
			child.free()
	_solids.clear()
	for index in native.solid_count():
		var hull := ConvexPolygonShape3D.new()
		hull.points = native.solid(index)
		var solid := CollisionShape3D.new()
		solid.shape = hull
		solid.set_meta(&"_grouser_solid", true)
		add_child(solid, false, INTERNAL_MODE_BACK)
		_solids.append(solid)


func _succeeded(problem: String) -> bool:
	if not problem.is_empty():
		push_error("Grouser: %s: %s" % [name, problem])
	return problem.is_empty()
