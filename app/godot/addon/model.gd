@tool
class_name GrouserModel
extends Node3D
## Moves the wheels, bones, belts or links, turret, gun and hitch of a model from Grouser.

const SIDES: Array[String] = ["left", "right"]
## A texture's shift is wrapped to this, to keep it precise. A tiling with two decimals shows no jump.
const SCROLL_PERIOD := 100.0

## Multiplies the colour of the materials named Paint, or of all if there is none.
@export var tint := Color.WHITE
## For each track, how far its belt's texture moves for each metre that it runs.
@export var belt_scroll := PackedVector2Array()
## For each track that is drawn as links, how many they are, and how thick in metres.
@export var link_counts := PackedInt32Array()
@export var link_thicknesses := PackedFloat32Array()

var _is_bound := false
## These three have one entry for each part of the actor.
var _nodes: Array[Node3D] = []
var _skeletons: Array[Skeleton3D] = []
var _bones := PackedInt32Array()
## For each track, its belt's materials.
var _belts: Array[Array] = []
var _links: Array[MultiMesh] = []
var _link_sizes: Array[Transform3D] = []
var _rods: MultiMesh


func _ready() -> void:
	if not Engine.is_editor_hint() and tint != Color.WHITE:
		_paint()


func show_actor(actor: GrouserNativeActor) -> void:
	if not _is_bound:
		_bind(actor)
	for index in _nodes.size():
		var pose := actor.part(index)
		if _skeletons[index]:
			_skeletons[index].set_bone_pose(_bones[index], pose)
		elif _nodes[index]:
			_nodes[index].transform = pose
	var travelled := actor.track_travel()
	for track in mini(_belts.size(), travelled.size()):
		var shifted := (belt_scroll[track] * travelled[track]).posmod(SCROLL_PERIOD)
		for material: BaseMaterial3D in _belts[track]:
			material.uv1_offset = Vector3(shifted.x, shifted.y, 0.0)
	for track in _links.size():
		_links[track].buffer = actor.links(track, link_counts[track], link_thicknesses[track], _link_sizes[track])
	_show_rods(actor.rods(Transform3D(Basis(), Vector3(0.0, 0.5, 0.0))))


func _bind(actor: GrouserNativeActor) -> void:
	_is_bound = true
	var skeletons := find_children("*", "Skeleton3D", true, false)
	for part in actor.part_names().split(",", false):
		_nodes.append(find_child(part, true, false) as Node3D)
		_skeletons.append(null)
		_bones.append(-1)
		for skeleton: Skeleton3D in skeletons:
			if skeleton.find_bone(part) >= 0:
				_skeletons[-1] = skeleton
				_bones[-1] = skeleton.find_bone(part)
	for track in belt_scroll.size():
		_belts.append(_own_materials(find_children("track_%s*" % SIDES[track], "MeshInstance3D", true, false)))
	for track in link_counts.size():
		var link := find_child("link_" + SIDES[track], true, false) as MeshInstance3D
		link.hide()
		_link_sizes.append(Transform3D(link.basis))
		_links.append(_add_copies(link.mesh, link_counts[track]))
	var resting := find_child("resting_parts", true, false) as Node3D
	if resting:
		resting.hide()


func _show_rods(buffer: PackedFloat32Array) -> void:
	if _rods == null and buffer.is_empty():
		return
	if _rods == null:
		var steel := StandardMaterial3D.new()
		steel.albedo_color = Color("34373c")
		var cube := BoxMesh.new()
		cube.material = steel
		_rods = _add_copies(cube, 0)
	var count := int(buffer.size() / 12.0)
	if _rods.instance_count != count:
		_rods.instance_count = count
	if count > 0:
		_rods.buffer = buffer


func _add_copies(mesh: Mesh, count: int) -> MultiMesh:
	var copies := MultiMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.mesh = mesh
	copies.instance_count = count
	var drawn := MultiMeshInstance3D.new()
	drawn.multimesh = copies
	add_child(drawn)
	return copies


func _paint() -> void:
	var meshes := find_children("*", "MeshInstance3D", true, false)
	var painted := _own_materials(meshes, "paint")
	for material in painted if not painted.is_empty() else _own_materials(meshes):
		material.albedo_color *= tint


## Gives the meshes their own copies of the materials whose names begin in a certain way, and
## returns those copies.
static func _own_materials(meshes: Array[Node], prefix := "") -> Array[BaseMaterial3D]:
	var copies: Array[BaseMaterial3D] = []
	for drawn: MeshInstance3D in meshes:
		for surface in drawn.get_surface_override_material_count():
			var material := drawn.get_active_material(surface) as BaseMaterial3D
			if material and material.resource_name.to_lower().begins_with(prefix):
				copies.append(material.duplicate())
				drawn.set_surface_override_material(surface, copies[-1])
	return copies
