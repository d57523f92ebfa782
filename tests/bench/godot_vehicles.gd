## Drives a hundred vehicles in circles on a flat floor. It prints the microseconds that each adds to a tick, and their
## mean speed. The arguments after "--" are the function that makes a vehicle, and "car" or "tank".
extends SceneTree

const COUNT := 100
const SPEED := 5.0
const TIMED_TICKS := 600

var is_tank: bool
var vehicles := []


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	is_tank = arguments[1] == "tank"
	await physics_frame
	root.add_child(boxed(StaticBody3D.new(), Vector3(900, 2, 900), Vector3.DOWN))
	var idle = await time_ticks(TIMED_TICKS)
	for index in COUNT:
		var vehicle = call(arguments[0])
		vehicle.position = Vector3(index % 10 - 5, 0, floor(index / 10.0) - 5) * 70
		root.add_child(vehicle)
		vehicles.append(vehicle)
	await time_ticks(300)
	var busy = await time_ticks(TIMED_TICKS)
	var speeds = vehicles.reduce(func(sum, vehicle): return sum + vehicle.linear_velocity.length(), 0.0)
	print("RESULT ", (busy - idle) / COUNT, " ", speeds / COUNT)
	quit()


func time_ticks(ticks):
	var start := Time.get_ticks_usec()
	for tick in ticks:
		if tick % 6 == 0:
			vehicles.map(hold_speed)
		await physics_frame
	return float(Time.get_ticks_usec() - start) / ticks


func hold_speed(vehicle):
	var throttle = clampf(0.2 + SPEED - vehicle.linear_velocity.length(), 0.01, 1)
	if vehicle is VehicleBody3D:
		vehicle.engine_force = throttle * vehicle.mass * 2 / (14 if is_tank else 4)
	else:
		vehicle.throttle = throttle


func boxed(body, size, centre):
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	collider.position = centre
	body.add_child(collider)
	return body


func grouser():
	var vehicle = load("res://player.tscn").instantiate()
	vehicle.steer = 0.4
	return vehicle


func grouser_without_model():
	var vehicle = grouser()
	vehicle.get_node("Model").free()
	return vehicle


## VehicleBody3D has no tracks, so its tank is fourteen wheels that steer as a lorry's do.
func godot():
	var size := Vector3(3.4, 1.2, 6.4) if is_tank else Vector3(1.8, 0.7, 4.2)
	var vehicle = boxed(VehicleBody3D.new(), size, Vector3.UP * (0.5 + size.y / 2))
	vehicle.mass = 40000 if is_tank else 1400
	vehicle.steering = 0.3
	var axles := 7 if is_tank else 2
	for axle in axles:
		for side in [-1, 1]:
			var wheel := VehicleWheel3D.new()
			wheel.position = Vector3(side * size.x * 0.45, 0.5, size.z * 0.7 * (0.5 - axle / (axles - 1.0)))
			wheel.wheel_radius = 0.35
			wheel.suspension_stiffness = 80.0 / axles
			wheel.suspension_max_force = vehicle.mass * 20
			wheel.use_as_traction = true
			wheel.use_as_steering = axle < axles / 2.0
			var drawn := MeshInstance3D.new()
			drawn.mesh = CylinderMesh.new()
			wheel.add_child(drawn)
			vehicle.add_child(wheel)
	return vehicle
