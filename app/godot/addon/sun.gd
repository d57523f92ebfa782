class_name GrouserSun
extends DirectionalLight3D
## A sun that is as bright under the Compatibility renderer as under the others.

## That renderer adds a light with shadows to the ambient light after the gamma curve. This share
## of the energy then gives level ground the brightness that it should have.
const COMPATIBILITY_SHARE := 0.25


func _ready() -> void:
	if shadow_enabled and RenderingServer.get_current_rendering_method() == "gl_compatibility":
		light_energy *= COMPATIBILITY_SHARE
