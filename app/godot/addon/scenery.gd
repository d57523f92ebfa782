class_name GrouserScenery
extends Node3D
## Finishes a level from Grouser with what glTF cannot say: the ground's grain, each body's
## friction, and that drivers see the loose bodies.

## The grain multiplies the ground's colour by this or more, in sRGB.
const DARKEST_GRAIN := 0.6

## Textures the ground with noise, so that speed and distance can be judged.
@export var grain := true


func _ready() -> void:
	if grain and has_node(^"Terrain"):
		_add_grain(get_node(^"Terrain") as MeshInstance3D)
	var materials: Dictionary[float, PhysicsMaterial] = {}
	for node in find_children("*", "PhysicsBody3D", true, false):
		var grip: Variant = GrouserGround.setting_of(node, &"grouser_grip")
		if grip != null:
			var friction: float = grip
			if not materials.has(friction):
				materials[friction] = PhysicsMaterial.new()
				materials[friction].friction = friction
			node.set(&"physics_material_override", materials[friction])
		if node is RigidBody3D:
			node.add_to_group(GrouserTraffic.OBSTACLES)


func _add_grain(terrain: MeshInstance3D) -> void:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.02
	noise.fractal_gain = 0.9
	noise.fractal_octaves = 6
	var texture := NoiseTexture2D.new()
	texture.noise = noise
	texture.seamless = true
	texture.color_ramp = Gradient.new()
	texture.color_ramp.set_color(0, Color(DARKEST_GRAIN, DARKEST_GRAIN, DARKEST_GRAIN))
	var mean := (1.0 + DARKEST_GRAIN) / 2.0
	for part: MeshInstance3D in [terrain] + terrain.find_children("*", "MeshInstance3D"):
		for surface in part.mesh.get_surface_count():
			var material := part.mesh.surface_get_material(surface) as BaseMaterial3D
			material.albedo_color = Color(1.0 / mean, 1.0 / mean, 1.0 / mean)
			material.texture_repeat = true
			material.detail_enabled = true
			material.detail_blend_mode = BaseMaterial3D.BLEND_MODE_MUL
			material.detail_uv_layer = BaseMaterial3D.DETAIL_UV_2
			material.detail_albedo = texture
