@tool
class_name GrouserBaked
extends Resource
## A level or a vehicle as Grouser bakes it.
##
## It is a resource, and not a plain file, so that Godot packs it into an exported game.

## The baked file, in Base64.
@export_storage var base64 := ""


func bytes() -> PackedByteArray:
	return Marshalls.base64_to_raw(base64)
