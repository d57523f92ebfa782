class_name GrouserTrafficCar
extends RigidBody3D
## The body in Godot of one car that [GrouserTraffic] drives.
##
## It follows Grouser's car by its velocity, so it pushes what it meets with its true mass. When
## something pushes it, Grouser's car is moved to match.

## Only bodies on this physics layer push traffic. The ground must not, since Grouser's own does.
const PUSHING_LAYER := 20
## A change of velocity below this, in m/s, is not a blow.
const FAINT := 0.01
## Beyond this distance from the camera, in metres, the wheels are not moved.
const DETAIL_RANGE := 120.0

var _model: GrouserModel
## The velocities that it was last given, and those of Grouser's car then.
var _given := Vector3.ZERO
var _given_spin := Vector3.ZERO
var _velocity := Vector3.ZERO
var _spin := Vector3.ZERO


func _init(build: GrouserNativeVehicle, model: GrouserModel, pose: Transform3D) -> void:
	_model = model
	add_child(model)
	transform = pose
	mass = build.mass()
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = build.centre_of_mass()
	inertia = build.inertia()
	gravity_scale = 0.0
	linear_damp_mode = DAMP_MODE_REPLACE
	angular_damp_mode = DAMP_MODE_REPLACE
	can_sleep = false
	collision_mask = 1 << (PUSHING_LAYER - 1)
	max_contacts_reported = 1
	for index in build.solid_count():
		var hull := ConvexPolygonShape3D.new()
		hull.points = build.solid(index)
		shape_owner_add_shape(create_shape_owner(self), hull)


## Sets off for where the actor will be at the end of this tick, [param lead] seconds after its
## own time.
func follow(actor: GrouserNativeActor, lead: float, seconds: float) -> void:
	_velocity = actor.velocity()
	_spin = actor.spin()
	var pose := actor.pose()
	_given = (pose * center_of_mass + _velocity * lead - transform * center_of_mass) / seconds
	var turn := (pose.basis * basis.inverse()).get_rotation_quaternion()
	# For a small turn, the vector part of its quaternion is half the angle about the axis.
	_given_spin = (Vector3(turn.x, turn.y, turn.z) * (2.0 * signf(turn.w)) + _spin * lead) / seconds
	linear_velocity = _given
	angular_velocity = _given_spin
	var camera := get_viewport().get_camera_3d()
	if camera == null or camera.global_position.distance_to(position) < DETAIL_RANGE:
		_model.show_actor(actor)


## Passes what the last tick's collisions did on to Grouser's car.
func report_blows(world: GrouserNativeWorld, entity: int, lead: float) -> void:
	var blow := linear_velocity - _given
	if get_contact_count() > 0 and blow.length() > FAINT:
		world.place(entity, transform.translated(-_velocity * lead), _velocity + blow, _spin + angular_velocity - _given_spin)
