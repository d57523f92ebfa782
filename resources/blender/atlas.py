"""Unwraps objects into one texture and has a painter colour it from where each texel lies on the model."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

import bpy
import numpy as np

import palette_png
import scene
from pigment import Array, Canvas
from shapes import BEVEL_LAYER, SURFACE_LAYER

_OCCLUSION_SAMPLES = 24
_PADDING_TEXELS = 8


@dataclass(frozen=True)
class Texels:
    """One row per texel in use. Positions leave out the object's location; occlusion is 1 under open sky."""

    position: Array
    normal: Array
    surface: Array
    is_bevel: Array
    occlusion: Array

    def made_of(self, *surfaces: int) -> Array:
        return np.isin(self.surface, surfaces).astype(float)


def paint(objects: Sequence[bpy.types.Object], painter: Callable[[Texels], Canvas], material_name: str,
          path: Path, size: int, occlusion_reach: float) -> None:
    """Everything in the scene within `occlusion_reach` metres casts ambient shade."""
    _unwrap(objects, size)
    samples, used = _rasterise(objects, size)
    occlusion = _neighbour_mean(_bake_occlusion(objects, size, occlusion_reach)[..., None], used)[0]
    rows = samples[used]
    canvas = painter(Texels(rows[:, :3], rows[:, 3:6], rows[:, 6], rows[:, 7], occlusion[used][:, 0]))

    image = np.tile(canvas.colours.mean(axis=0), (size, size, 1))
    image[used] = canvas.colours
    for _ in range(_PADDING_TEXELS):
        mean, reached = _neighbour_mean(image, used)
        image[reached & ~used] = mean[reached & ~used]
        used = reached
    palette_png.write(path, image)
    _assign(objects, scene.textured_material(material_name, path))


def _assign(objects: Sequence[bpy.types.Object], material: bpy.types.Material) -> None:
    for target in objects:
        target.data.materials.clear()
        target.data.materials.append(material)


def _unwrap(objects: Sequence[bpy.types.Object], size: int) -> None:
    scene.select(objects)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(angle_limit=math.radians(55))
    bpy.ops.uv.select_all(action="SELECT")
    bpy.ops.uv.pack_islands(rotate=True, margin_method="FRACTION", margin=2.5 / size)
    bpy.ops.object.mode_set(mode="OBJECT")


def _rasterise(objects: Sequence[bpy.types.Object], size: int) -> tuple[Array, Array]:
    samples = np.zeros((size, size, 8))
    # Texels just outside a triangle count too, so that slivers thinner than a texel still get painted.
    depth = np.full((size, size), -0.7)
    for target in objects:
        mesh = target.data
        mesh.calc_loop_triangles()
        for triangle in mesh.loop_triangles:
            uv = np.array([mesh.uv_layers[0].data[loop].uv for loop in triangle.loops]) * size - 0.5
            corners = np.column_stack([uv, np.ones(3)])
            if abs(np.linalg.det(corners)) < 1e-6:
                continue
            low, high = np.floor(uv.min(axis=0)).astype(int), np.ceil(uv.max(axis=0)).astype(int)
            v, u = np.mgrid[max(low[1], 0):min(high[1] + 1, size), max(low[0], 0):min(high[0] + 1, size)]
            to_weights = np.linalg.inv(corners)
            weights = np.dstack([u, v, np.ones_like(u)]) @ to_weights
            inset = (weights / np.hypot(to_weights[0], to_weights[1])).min(axis=2)
            wins = inset > depth[v, u]
            v, u = v[wins], u[wins]
            depth[v, u] = inset[wins]
            tags = [mesh.attributes[layer].data[triangle.polygon_index].value for layer in (SURFACE_LAYER, BEVEL_LAYER)]
            samples[v, u, :3] = weights[wins] @ np.array([mesh.vertices[i].co for i in triangle.vertices])
            samples[v, u, 3:] = [*triangle.normal, *tags]
    return samples, depth > -0.7


def _bake_occlusion(objects: Sequence[bpy.types.Object], size: int, reach: float) -> Array:
    image = bpy.data.images.new("Occlusion", size, size, float_buffer=True)
    material = scene.plain_material("Occlusion", 1.0)
    nodes = material.node_tree.nodes
    nodes.active = nodes.new("ShaderNodeTexImage")
    nodes.active.image = image
    _assign(objects, material)
    settings = bpy.context.scene
    settings.render.engine = "CYCLES"
    settings.cycles.samples = _OCCLUSION_SAMPLES
    settings.cycles.use_denoising = False
    settings.world.light_settings.distance = reach
    bpy.ops.object.bake(type="AO", margin=2, margin_type="EXTEND", use_clear=False)
    return np.array(image.pixels[:]).reshape(size, size, 4)[..., 0]


def _neighbour_mean(image: Array, used: Array) -> tuple[Array, Array]:
    """The mean of the used texels in each 3 x 3 block, and where there were any."""
    weighted = np.dstack([image, np.ones_like(used)]) * used[..., None]
    for axis in (0, 1):
        weighted = weighted + np.roll(weighted, 1, axis) + np.roll(weighted, -1, axis)
    return weighted[..., :-1] / np.maximum(weighted[..., -1:], 1), weighted[..., -1] > 0
