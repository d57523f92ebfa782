"""Blender scene housekeeping: objects, materials and FBX export."""

from pathlib import Path
from typing import Any, Sequence
from unittest import mock

import bpy
from io_scene_fbx import export_fbx_bin


def clear() -> None:
    data = bpy.data
    data.batch_remove([*data.objects, *data.meshes, *data.armatures, *data.materials, *data.images, *data.actions])


def add_object(name: str, data: bpy.types.ID) -> bpy.types.Object:
    result = bpy.data.objects.new(name, data)
    bpy.context.collection.objects.link(result)
    return result


def place_copy(source: bpy.types.Object, name: str, location: Sequence[float]) -> bpy.types.Object:
    """The copy gets its own mesh, because not every FBX reader handles instancing."""
    result = source.copy()
    result.data = source.data.copy()
    result.name = result.data.name = name
    result.location = location
    bpy.context.collection.objects.link(result)
    return result


def select(objects: Sequence[bpy.types.Object]) -> None:
    bpy.context.view_layer.update()
    for candidate in bpy.context.scene.objects:
        candidate.select_set(candidate in objects)
    bpy.context.view_layer.objects.active = objects[0]


def set_parent(child: bpy.types.Object, parent: bpy.types.Object) -> None:
    """Keeps the child where it is. Neither object may be rotated or scaled."""
    bpy.context.view_layer.update()
    child.location -= parent.matrix_world.translation
    child.parent = parent


def plain_material(name: str, grey: float) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (grey, grey, grey, 1.0)
    shader.inputs["Roughness"].default_value = 0.8
    shader.inputs["Specular"].default_value = 0.1
    return material


def textured_material(name: str, texture: Path) -> bpy.types.Material:
    material = plain_material(name, 1.0)
    tree = material.node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.load(str(texture))
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material


def _bare_texture_paths(image: bpy.types.Image, _scene_data: Any) -> tuple[str, str]:
    name = Path(image.filepath).name
    return name, name


def export_fbx(path: Path) -> None:
    # The exporter writes an absolute path beside each relative one, whatever its path mode.
    with mock.patch.object(export_fbx_bin, "_gen_vid_path", _bare_texture_paths):
        bpy.ops.export_scene.fbx(
            filepath=str(path), object_types={"MESH", "ARMATURE"}, axis_forward="-Z", axis_up="Y",
            apply_scale_options="FBX_SCALE_ALL", add_leaf_bones=False, bake_anim=bool(bpy.data.actions),
            bake_anim_use_all_actions=False, bake_anim_simplify_factor=0)
