class_name GrouserGround
extends RefCounted
## Finds the colliders under one vehicle, and passes the wheels' impulses on to the bodies that move.

const MOST_COLLIDERS := 256

var _shapes: GrouserShapes
var _reported: Dictionary[String, bool] = {}
var _box := BoxShape3D.new()
var _query := PhysicsShapeQueryParameters3D.new()
## For each ground of the step, its body if that can be pushed.
var _pushed: Array[RID] = []


## Reads a setting from a node's metadata, or from the extras that it had in a glTF file.
static func setting_of(node: Object, key: StringName) -> Variant:
	if node == null:
		return null
	if node.has_meta(key):
		return node.get_meta(key)
	var extras: Dictionary = node.get_meta(&"extras", {})
	return extras.get(String(key))


## Starts a vehicle's step. [param ignored] holds the bodies of its train.
func begin(body: RigidBody3D, native: GrouserNativeVehicle, ignored: Array[RID], seconds: float) -> void:
	var state := PhysicsServer3D.body_get_direct_state(body.get_rid())
	var reach := native.begin(state.transform, state.linear_velocity, state.angular_velocity, seconds)
	_shapes = _shapes_of(body.get_tree())
	_box.size = reach.size
	_query.shape = _box
	_query.transform = Transform3D(Basis(), reach.get_center())
	_query.collision_mask = body.collision_mask
	_query.exclude = ignored
	_pushed.clear()
	var seen: Dictionary[Array, bool] = {}
	for hit in state.get_space_state().intersect_shape(_query, MOST_COLLIDERS):
		var other: RID = hit["rid"]
		var index: int = hit["shape"]
		var collider: Object = hit["collider"]
		# Jolt may report a mesh once for each triangle that the box touches.
		if not seen.has([other, index]):
			seen[[other, index]] = true
			_add(native, other, index, collider)


## Ends the step, and applies all its impulses.
func finish(body: RigidBody3D, native: GrouserNativeVehicle) -> void:
	var impulses := native.impulses()
	# Godot's physics learns a body's mass only in its next step, so an impulse would be wrong
	# just after the vehicle is added or tuned.
	var state := PhysicsServer3D.body_get_direct_state(body.get_rid())
	var axes := state.transform.basis
	state.linear_velocity += impulses[0] / body.mass
	state.angular_velocity += axes * (impulses[1] * axes / body.inertia)
	for ground in _pushed.size():
		if _pushed[ground].is_valid() and impulses[2 * ground + 2] != Vector3.ZERO:
			PhysicsServer3D.body_apply_central_impulse(_pushed[ground], impulses[2 * ground + 2])
			PhysicsServer3D.body_apply_torque_impulse(_pushed[ground], impulses[2 * ground + 3])


func _add(native: GrouserNativeVehicle, body: RID, index: int, collider: Object) -> void:
	var shape_id := PhysicsServer3D.body_get_shape(body, index)
	var node := _shape_node(collider, index)
	if node and not _shapes.is_known(shape_id):
		_shapes.watch(node.shape)
	var built := collider as CSGShape3D
	if built and not built.get_meshes().is_empty():
		# A CSG node refills its shape without a signal, but makes a new mesh each time.
		var mesh: Mesh = built.get_meshes()[1]
		if not mesh.has_meta(&"_grouser_seen"):
			mesh.set_meta(&"_grouser_seen", true)
			_shapes.forget(shape_id)
	var shape := _shapes.find(shape_id)
	if shape == null:
		return
	var placing: Transform3D = PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM)
	var material: String = _either(node, collider, &"grouser_material", "")
	var is_field := PhysicsServer3D.shape_get_type(shape_id) == PhysicsServer3D.SHAPE_HEIGHTMAP
	var is_terrain: bool = _either(node, collider, &"grouser_terrain", is_field)
	placing *= PhysicsServer3D.body_get_shape_transform(body, index)
	var problem := native.add_ground(shape, placing, material, is_terrain)
	if not problem.is_empty() and not _reported.has(problem):
		_reported[problem] = true
		push_warning("Grouser: %s, so its first is used." % problem)
	_pushed.append(_add_motion(native, body))


## All vehicles share these. They are freed with the tree, before the extension is unloaded.
static func _shapes_of(tree: SceneTree) -> GrouserShapes:
	if not tree.has_meta(&"grouser_shapes"):
		tree.set_meta(&"grouser_shapes", GrouserShapes.new())
	return tree.get_meta(&"grouser_shapes")


## Returns the body if the wheels can push it.
static func _add_motion(native: GrouserNativeVehicle, body: RID) -> RID:
	var mode := PhysicsServer3D.body_get_mode(body)
	var velocity: Vector3 = PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY)
	var spin: Vector3 = PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_ANGULAR_VELOCITY)
	if mode == PhysicsServer3D.BODY_MODE_STATIC and velocity == Vector3.ZERO and spin == Vector3.ZERO:
		return RID()
	var state := PhysicsServer3D.body_get_direct_state(body)
	var centre := state.transform.origin + state.center_of_mass
	if mode < PhysicsServer3D.BODY_MODE_RIGID:
		native.move_ground(body.get_id(), centre, velocity, spin, 0.0, Basis.from_scale(Vector3.ZERO))
		return RID()
	native.move_ground(body.get_id(), centre, velocity, spin, state.inverse_mass, state.inverse_inertia_tensor)
	return body


static func _shape_node(collider: Object, index: int) -> CollisionShape3D:
	var body := collider as CollisionObject3D
	if body == null or body.get_shape_owners().is_empty():
		return null
	return body.shape_owner_get_owner(body.shape_find_owner(index)) as CollisionShape3D


static func _either(shape: Object, body: Object, key: StringName, otherwise: Variant) -> Variant:
	for holder: Object in [shape, body]:
		var value: Variant = setting_of(holder, key)
		if value != null:
			return value
	return otherwise
