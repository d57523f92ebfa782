## Puts an exported vehicle through one scenario, and prints what it measured as JSON.
## The arguments after "--" are the scenario's name and the ticks in a second.
extends SceneTree

var player: GrouserVehicle


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	Engine.physics_ticks_per_second = int(arguments[1])
	await physics_frame
	print("RESULT ", JSON.stringify(await call(arguments[0])))
	quit()


func wait(seconds):
	for tick in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame


func add_body(body, shape, place):
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = place
	root.add_child(body)
	return body


func add_box(body, size, place):
	var box := BoxShape3D.new()
	box.size = size
	return add_body(body, box, place)


func add_floor():
	return add_box(StaticBody3D.new(), Vector3(900, 2, 900), Vector3.DOWN)


func add_player(pose := Transform3D()):
	player = load("res://player.tscn").instantiate()
	player.transform = pose
	root.add_child(player)


func add_level():
	root.add_child(load("res://main.tscn").instantiate())
	player = root.get_node("Main/Player")


func list(vector):
	return [vector.x, vector.y, vector.z]


## The drive of the C library's examples, in the exported level.
func drive():
	add_level()
	player.throttle = 1
	await wait(5)
	player.steer = 0.5
	await wait(5)
	return list(player.get_train()[-1].position)


func slope():
	var tilt := Transform3D(Basis(Vector3.RIGHT, -atan(0.3)))
	add_floor().transform = tilt.translated_local(Vector3.DOWN)
	add_player(tilt)
	player.brake = 1
	await wait(3)
	var start := player.position
	await wait(20)
	return start.distance_to(player.position)


## The height at which it rests on each kind of shape, whose top is at zero.
func shapes():
	var field := HeightMapShape3D.new()
	field.map_width = 33
	field.map_depth = 33
	var drum := CylinderShape3D.new()
	drum.radius = 20
	var mesh := PlaneMesh.new()
	mesh.size = Vector2(40, 40)
	var heights := []
	for shape in [field, drum, mesh.create_trimesh_shape(), WorldBoundaryShape3D.new()]:
		var ground = add_body(StaticBody3D.new(), shape, Vector3.DOWN * int(shape == drum))
		add_player()
		await wait(3)
		heights.append(player.position.y)
		player.free()
		ground.free()
	return heights


## How far it gets in three seconds on ground of each material.
func materials():
	var ground = add_floor()
	var distances := []
	for material in ["Asphalt", "ice"]:
		ground.set_meta("grouser_material", material)
		add_player()
		player.throttle = 1
		await wait(3)
		distances.append(player.position.z)
		player.free()
	return distances


## Drives on a raft of its own mass that lies on a frictionless floor. Returns the two speeds.
func raft():
	var slippery := PhysicsMaterial.new()
	slippery.friction = 0
	add_floor().physics_material_override = slippery
	var deck = add_box(RigidBody3D.new(), Vector3(10, 1, 60), Vector3(0, 0.5, 0))
	deck.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	deck.physics_material_override = slippery
	add_player(Transform3D(Basis(), Vector3.UP))
	deck.mass = player.mass
	await wait(1)
	player.throttle = 1
	await wait(2)
	return [player.linear_velocity.z, deck.linear_velocity.z]


## A block of its own mass strikes its side. Returns its greatest sideways speed.
func struck():
	add_floor()
	add_player()
	var block = add_box(RigidBody3D.new(), Vector3(1, 0.5, 4), Vector3(-4, player.center_of_mass.y + 0.1, 0))
	block.mass = player.mass
	block.gravity_scale = 0
	block.linear_velocity = Vector3(10, 0, 0)
	var fastest := 0.0
	for tick in Engine.physics_ticks_per_second:
		await physics_frame
		fastest = maxf(fastest, player.linear_velocity.x)
	return fastest


func tuning():
	add_floor()
	add_player()
	var exported := player.mass
	var names = player.get_property_list().map(func(property): return property.name)
	player.set("tuning/top_speed", 5.0)
	player.set("tuning/body/mass", 2000.0)
	var saved := PackedScene.new()
	saved.pack(player)
	ResourceSaver.save(saved, "res://tuned.tscn")
	player.free()
	player = load("res://tuned.tscn").instantiate()
	root.add_child(player)
	player.throttle = 1
	await wait(8)
	var result := {"listed": "tuning/tyres/peak_grip" in names, "speed": player.speed, "mass": player.mass}
	player.set("tuning/body/mass", player.property_get_revert("tuning/body/mass"))
	result["reverts"] = player.mass == exported and player.overrides.size() == 1
	return result


func parts():
	add_floor()
	add_box(StaticBody3D.new(), Vector3(9, 0.2, 0.4), Vector3(0, 0, 4))
	add_player()
	player.aim = Vector3(400, 42, 12)
	player.throttle = 0.3
	var skeleton: Skeleton3D = player.find_children("*", "Skeleton3D", true, false)[0]
	var bone := skeleton.find_bone("bone_left_1")
	var lift := 0.0
	var turned := 0.0
	var wheel: Node3D = player.find_child("wheel_left_1", true, false)
	for tick in 6 * Engine.physics_ticks_per_second:
		var before := wheel.quaternion
		await physics_frame
		turned += before.angle_to(wheel.quaternion)
		lift = maxf(lift, skeleton.get_bone_pose_position(bone).y - skeleton.get_bone_rest(bone).origin.y)
	var belt: MeshInstance3D = player.find_children("track_left*", "MeshInstance3D", true, false)[0]
	return {
		"barrel": list(player.find_child("gun", true, false).global_basis.z),
		"lift": lift,
		"rolled": turned * skeleton.get_bone_rest(bone).origin.y / player.position.z,
		"scrolled": belt.get_active_material(0).uv1_offset.length(),
	}


## Parks the player across the road ahead of the only car, and then rams that car.
func traffic():
	add_level()
	await wait(20)
	var car: RigidBody3D = root.get_node("Main/Traffic").get_child(0)
	var result := {"stops_at": car.position.z, "player_moved": Vector2(player.position.x, player.position.z).length()}
	player.global_transform = Transform3D(Basis(Vector3.UP, PI / 2), car.position + Vector3(-6, 0.1, 0.5))
	player.linear_velocity = Vector3(12, 0, 0)
	player.throttle = 1
	var before := car.position.x
	await wait(1.5)
	result["pushed"] = car.position.x - before
	return result


## Does to a lorry, its trailer and the ground what a game may do. Returns how far the trailer is from its hitch after each.
func handled():
	var level = load("res://main.tscn").instantiate()
	player = level.get_node("Player")
	var baked := player.baked
	var own := GDScript.new()
	own.source_code = "@tool\nextends GrouserVehicle"
	own.reload()
	player.set_script(own)
	player.baked = baked
	root.add_child(level)
	var trailer: GrouserVehicle = level.get_node("Trailer")
	var place := player.native.place_of_trailer(trailer.native)
	var gaps := [absi(player.get_shape_owners().size() - player.native.solid_count())]
	player.throttle = 0.5
	for pace in [0.0, 0.005, 1.0]:
		Engine.time_scale = pace
		await wait(2)
		gaps.append(player.to_local(trailer.position).distance_to(place))
	for again in 5:
		player.recover()
		await wait(0.05)
	gaps.append(player.to_local(trailer.position).distance_to(place))
	return {"gaps": gaps, "height": player.position.y}


## How many cars there are after the game has frozen time, freed one, and asked for three.
func thinned():
	add_level()
	var node := root.get_node("Main/Traffic")
	await wait(0.5)
	Engine.time_scale = 0
	await wait(0.1)
	Engine.time_scale = 1
	node.get_child(0).free()
	await wait(0.5)
	node.cars = 3
	await wait(0.5)
	return node.get_child_count()
