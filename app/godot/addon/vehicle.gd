@tool
class_name GrouserVehicle
extends GrouserBody
## A tank, a car or a trailer that Grouser's simulator drives in Godot's own physics.
##
## It faces +Z, and its origin is on the ground. It reads no keys: set its controls from a script,
## or add a [GrouserControls].

## A turret sweeps aside a body that is lighter than this share of the vehicle.
const LIGHT_SHARE := 0.01
const HULL_FRICTION := 0.35
## A shorter tick, in seconds, is a game that stands still.
const SHORTEST_TICK := 1.0e-6

## Positive is forward.
@export_range(-1.0, 1.0) var throttle := 0.0
## Positive is to the right.
@export_range(-1.0, 1.0) var steer := 0.0
@export_range(0.0, 1.0) var brake := 0.0
@export_range(0.0, 1.0) var handbrake := 0.0
## Turn this on if the controls jump between their ends, as keys do. The vehicle then eases them.
@export var from_keys := false
## The vehicle that tows this one. Each vehicle tows at most one.
@export var towed_by: GrouserVehicle:
	set = _set_towed_by

## The point in the world that the turret turns to. It stays as it is until this is set.
var aim := Vector3.INF
## The vehicle that this one tows.
var trailer: GrouserVehicle
## What the last step left: [code]rpm()[/code], [code]gear()[/code], [code]slip()[/code],
## [code]wheel_loads()[/code] and [code]track_travel()[/code].
var readout := GrouserNativeActor.new()
## Its forward speed, in m/s.
var speed: float:
	get:
		return linear_velocity.dot(global_basis.z)

var _ground := GrouserGround.new()
var _shift := 0
var _last_problem := ""

@onready var _model := get_node_or_null(^"Model") as GrouserModel


func _init() -> void:
	# Grouser has its own drag, and a sleeping body would not answer the throttle.
	linear_damp_mode = DAMP_MODE_REPLACE
	angular_damp_mode = DAMP_MODE_REPLACE
	can_sleep = false
	max_contacts_reported = 8
	set_collision_layer_value(GrouserTrafficCar.PUSHING_LAYER, true)
	physics_material_override = PhysicsMaterial.new()
	physics_material_override.friction = HULL_FRICTION


func _ready() -> void:
	set_physics_process(not Engine.is_editor_hint())
	if native == null or Engine.is_editor_hint():
		return
	# The scripts that set the controls run first.
	process_physics_priority = maxi(process_physics_priority, 1)
	native.set_speed(speed)
	# Giving the tower a script of its own has made it forget its trailer.
	_set_towed_by(towed_by)
	add_to_group(GrouserTraffic.OBSTACLES)


func _physics_process(seconds: float) -> void:
	if not can_step() or seconds < SHORTEST_TICK or (is_instance_valid(towed_by) and towed_by.can_step()):
		return
	var train := get_train()
	var bodies := _bodies_of(train)
	for member in train:
		member._begin_step(bodies, seconds)
		if member != self:
			native.tow(member.native)
	var problem := native.step(seconds, -get_gravity().y)
	if problem != _last_problem:
		_succeeded(problem)
	_last_problem = problem
	for member in train:
		member._finish_step()


## Moves a manual gearbox's lever once: 1 is up, and -1 is down.
func shift(direction: int) -> void:
	_shift = direction


## Sets the vehicle back on its wheels, with its trailers straight behind it.
func recover() -> void:
	var centre := global_transform * center_of_mass
	var down := PhysicsRayQueryParameters3D.create(centre, centre + Vector3.DOWN * get_bounds().size.length())
	down.collision_mask = collision_mask
	down.exclude = _bodies_of(get_train())
	var ground: Vector3 = get_world_3d().direct_space_state.intersect_ray(down).get("position", centre)
	var heading := Basis(Vector3.UP, atan2(global_basis.z.x, global_basis.z.z))
	var upright := Transform3D(heading, ground + Vector3.UP * 0.1 * get_bounds().size.y)
	for member in get_train():
		if member != self:
			upright = upright.translated_local(member.towed_by.native.place_of_trailer(member.native))
		member.global_transform = upright
		member.linear_velocity = Vector3.ZERO
		member.angular_velocity = Vector3.ZERO
		member.reset_physics_interpolation()


## This vehicle, and then all that it tows.
func get_train() -> Array[GrouserVehicle]:
	var train: Array[GrouserVehicle] = [self]
	while is_instance_valid(train[-1].trailer) and train[-1].trailer.can_step():
		train.append(train[-1].trailer)
	return train


func can_step() -> bool:
	return native != null and is_inside_tree() and can_process() and not freeze


static func _bodies_of(train: Array[GrouserVehicle]) -> Array[RID]:
	var bodies: Array[RID] = []
	for member in train:
		bodies.append(member.get_rid())
	return bodies


func _set_towed_by(tower: GrouserVehicle) -> void:
	var ahead := tower
	while is_instance_valid(ahead) and ahead != self:
		ahead = ahead.towed_by
	if ahead == self:
		push_error("Grouser: %s cannot tow itself, or what tows it." % name)
		return
	if is_instance_valid(towed_by):
		remove_collision_exception_with(towed_by)
		towed_by.trailer = null
	towed_by = tower
	if tower == null:
		return
	if is_instance_valid(tower.trailer):
		tower.trailer.towed_by = null
	tower.trailer = self
	add_collision_exception_with(tower)


func _begin_step(ignored: Array[RID], seconds: float) -> void:
	native.set_control("throttle", clampf(throttle, -1.0, 1.0))
	native.set_control("steer", clampf(steer, -1.0, 1.0))
	native.set_control("brake", clampf(brake, 0.0, 1.0))
	native.set_control("handbrake", clampf(handbrake, 0.0, 1.0))
	native.set_control("keys", float(from_keys))
	native.set_control("shift_up", float(_shift > 0))
	native.set_control("shift_down", float(_shift < 0))
	_shift = 0
	if aim.is_finite():
		native.set_control("aim_x", aim.x)
		native.set_control("aim_y", aim.y)
		native.set_control("aim_z", aim.z)
		_stop_turret_at_contacts()
	_ground.begin(self, native, ignored, seconds)


func _finish_step() -> void:
	_ground.finish(self, native)
	for index in _solids.size():
		var pose := native.solid_pose(index)
		# Moving a collider is costly, and only a turning turret needs it.
		if pose != _solids[index].transform:
			_solids[index].transform = pose
	native.look(readout)
	if _model:
		_model.show_actor(readout)


func _stop_turret_at_contacts() -> void:
	var state := PhysicsServer3D.body_get_direct_state(get_rid())
	for contact in state.get_contact_count():
		var other := state.get_contact_collider_object(contact) as RigidBody3D
		var solid := shape_owner_get_owner(shape_find_owner(state.get_contact_local_shape(contact)))
		if other == null or other.mass >= LIGHT_SHARE * mass:
			var point := state.get_contact_local_position(contact) * state.transform
			native.touch(_solids.find(solid), point, state.get_contact_local_normal(contact) * state.transform.basis)
