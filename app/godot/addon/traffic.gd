class_name GrouserTraffic
extends Node3D
## Runs Grouser's traffic on the exported lanes, and gives each car a body in Godot's world.
##
## The drivers see the level as it was exported, and every node in the group
## [code]grouser_obstacles[/code]. Each [GrouserVehicle] joins that group by itself. Leave this
## node at the origin.

const OBSTACLES := &"grouser_obstacles"
## Grouser's own step, in seconds.
const STEP := 1.0 / 60.0

@export var baked: GrouserBaked
## Another seed gives other traffic.
@export var traffic_seed := 0
## How many cars fill the roads. With -1, it is as many as in Grouser.
@export_range(-1, 5000) var cars := -1:
	set(value):
		cars = value
		_apply_cars()
## The scene that draws a car, by the id of its entity or else of its model in Grouser.
@export var models: Dictionary[int, PackedScene] = {}
## The vehicle that gives a car its mass and its colliders, by the same ids.
@export var bodies: Dictionary[int, GrouserBaked] = {}
## The entities that Godot moves itself. No car starts on top of them.
@export var absent := PackedInt64Array()

var _world: GrouserNativeWorld
var _actor := GrouserNativeActor.new()
## The body of each entity. The game may free one, which a typed dictionary would not allow.
var _cars: Dictionary = {}
var _builds: Dictionary[int, GrouserNativeVehicle] = {}
## The id that each obstacle has in Grouser's world, by its instance id.
var _obstacles: Dictionary[int, int] = {}
## How far Godot's time is ahead of Grouser's, in seconds.
var _lead := 0.0


func _ready() -> void:
	var world := GrouserNativeWorld.new()
	var problem := world.open(baked.bytes(), traffic_seed) if baked else "it has no baked level"
	if not problem.is_empty():
		push_error("Grouser: %s: %s" % [name, problem])
		return
	_world = world
	for entity in absent:
		_world.remove(entity)
	_apply_cars()


func _physics_process(seconds: float) -> void:
	if _world == null or seconds <= 0.0:
		return
	_place_obstacles()
	for entity: int in _cars.keys():
		if is_instance_valid(_cars[entity]):
			_car(entity).report_blows(_world, entity, _lead)
		else:
			_world.remove(entity)
			_cars.erase(entity)
	_lead += seconds
	while _lead > STEP / 2.0:
		_world.step()
		_lead -= STEP
	var gone := _cars.duplicate()
	for entity in _world.bodies():
		gone.erase(entity)
		if _world.look(entity, _actor) and (_cars.has(entity) or _add_car(entity)):
			_car(entity).follow(_actor, _lead, seconds)
	for entity: int in gone:
		_car(entity).queue_free()
		_cars.erase(entity)


func _apply_cars() -> void:
	if _world == null or cars < 0:
		return
	_world.set_field("traffic.cars", str(cars))
	var filling := Array(_world.bodies()).filter(func(entity: int) -> bool: return not models.has(entity))
	for entity: int in filling.slice(cars):
		_world.remove(entity)


func _car(entity: int) -> GrouserTrafficCar:
	return _cars[entity]


func _add_car(entity: int) -> bool:
	var key := entity if models.has(entity) else _actor.model()
	if not models.has(key) or not bodies.has(key):
		return false
	if not _builds.has(key):
		_builds[key] = GrouserNativeVehicle.new()
		_builds[key].open(bodies[key].bytes())
	var model := models[key].instantiate() as GrouserModel
	model.tint = Color(_actor.tint().x, _actor.tint().y, _actor.tint().z)
	_cars[entity] = GrouserTrafficCar.new(_builds[key], model, _actor.pose())
	add_child(_car(entity))
	return true


func _place_obstacles() -> void:
	var gone := _obstacles.duplicate()
	for node in get_tree().get_nodes_in_group(OBSTACLES):
		var spatial := node as Node3D
		if spatial == null:
			continue
		var id := spatial.get_instance_id()
		var rigid := spatial as RigidBody3D
		gone.erase(id)
		if not _obstacles.has(id):
			_obstacles[id] = _world.add_obstacle(_bounds_of(spatial), spatial.global_transform)
		elif rigid and rigid.sleeping:
			continue
		_world.place(_obstacles[id], spatial.global_transform, _velocity_of(spatial), Vector3.ZERO)
	for id: int in gone:
		_world.remove(_obstacles[id])
		_obstacles.erase(id)


static func _velocity_of(node: Node3D) -> Vector3:
	if node is RigidBody3D:
		return (node as RigidBody3D).linear_velocity
	return (node as CharacterBody3D).velocity if node is CharacterBody3D else Vector3.ZERO


## The box round a node's colliders, in its own frame, or else a box the size of a person.
static func _bounds_of(node: Node3D) -> AABB:
	if node is GrouserBody:
		return (node as GrouserBody).get_bounds()
	var bounds := AABB()
	for collider: CollisionShape3D in node.find_children("*", "CollisionShape3D", true, false):
		if collider.shape:
			var into := node.global_transform.orthonormalized().inverse() * collider.global_transform
			var own := into * collider.shape.get_debug_mesh().get_aabb()
			bounds = bounds.merge(own) if bounds.has_volume() else own
	return bounds if bounds.has_volume() else AABB(Vector3(-0.3, 0.0, -0.3), Vector3(0.6, 1.8, 0.6))
