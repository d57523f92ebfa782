class_name GrouserShapes
extends RefCounted
## Turns Godot's collision shapes into triangles that wheels can roll on, and remembers them.

## How many corners a circle gets.
const ROUNDNESS := 24
## How far a world boundary reaches, in metres.
const BOUNDARY_REACH := 1.0e5
## The cache is emptied when it holds more than this, since a shape does not say when it is freed.
const MOST_KEPT := 4096

var _known: Dictionary[RID, GrouserNativeShape] = {}


## Returns null for a kind of shape that has no surface.
func find(shape: RID) -> GrouserNativeShape:
	if not _known.has(shape):
		if _known.size() > MOST_KEPT:
			_known.clear()
		_known[shape] = _convert(shape)
	return _known[shape]


## Has a shape resource converted again whenever it changes.
func watch(shape: Shape3D) -> void:
	var forgetting := forget.bind(shape.get_rid())
	if not shape.changed.is_connected(forgetting):
		shape.changed.connect(forgetting)


## Call this after you change a shape through PhysicsServer3D.
func forget(shape: RID) -> void:
	_known.erase(shape)


func is_known(shape: RID) -> bool:
	return _known.has(shape)


static func _convert(shape: RID) -> GrouserNativeShape:
	var data: Variant = PhysicsServer3D.shape_get_data(shape)
	var made := GrouserNativeShape.new()
	var problem: String
	match PhysicsServer3D.shape_get_type(shape):
		PhysicsServer3D.SHAPE_CONCAVE_POLYGON:
			var corners: PackedVector3Array = data["faces"]
			problem = made.make_mesh(corners)
		PhysicsServer3D.SHAPE_HEIGHTMAP:
			var heights: PackedFloat32Array = data["heights"]
			var columns: int = data["width"]
			problem = made.make_heights(heights, columns)
		PhysicsServer3D.SHAPE_WORLD_BOUNDARY:
			var plane: Plane = data
			problem = made.make_mesh(_square_on(plane))
		var kind:
			problem = made.make_convex(_points_of(kind, data))
	return made if problem.is_empty() else null


static func _points_of(kind: Variant, data: Variant) -> PackedVector3Array:
	match kind:
		PhysicsServer3D.SHAPE_CONVEX_POLYGON:
			return data
		PhysicsServer3D.SHAPE_BOX:
			var half: Vector3 = data
			var corners := PackedVector3Array()
			for corner in 8:
				corners.append(AABB(-half, 2.0 * half).get_endpoint(corner))
			return corners
		PhysicsServer3D.SHAPE_SPHERE:
			var radius: float = data
			return _capsule(radius, 0.0)
		PhysicsServer3D.SHAPE_CAPSULE:
			var radius: float = data["radius"]
			var height: float = data["height"]
			return _capsule(radius, height / 2.0 - radius)
		PhysicsServer3D.SHAPE_CYLINDER:
			var radius: float = data["radius"]
			var height: float = data["height"]
			return _ring(radius, -height / 2.0) + _ring(radius, height / 2.0)
	return PackedVector3Array()


## The middles of its two caps are [param half_length] above and below the origin.
static func _capsule(radius: float, half_length: float) -> PackedVector3Array:
	var points := PackedVector3Array()
	for step in int(ROUNDNESS / 4.0) + 1:
		var latitude := TAU * step / ROUNDNESS
		var height := half_length + radius * sin(latitude)
		points += _ring(radius * cos(latitude), height) + _ring(radius * cos(latitude), -height)
	return points


static func _ring(radius: float, height: float) -> PackedVector3Array:
	var points := PackedVector3Array()
	for step in ROUNDNESS:
		points.append(Vector3(radius, height, 0.0).rotated(Vector3.UP, TAU * step / ROUNDNESS))
	return points


static func _square_on(plane: Plane) -> PackedVector3Array:
	var onto := Transform3D(Basis(Quaternion(Vector3.UP, plane.normal)), plane.get_center())
	var corners := PackedVector3Array()
	for corner: Vector2 in [Vector2(-1, -1), Vector2(-1, 1), Vector2(1, 1), Vector2(-1, -1), Vector2(1, 1), Vector2(1, -1)]:
		corners.append(onto * (Vector3(corner.x, 0.0, corner.y) * BOUNDARY_REACH))
	return corners
