"""Fits wheels to a body and gives both their materials: `Paint` for the program to tint, and one atlas."""

import math
from pathlib import Path
from typing import Callable, Mapping, NamedTuple, Sequence

import bpy
import numpy as np
from mathutils import Matrix, Vector

import atlas
import scene
import vehicle_wheels
from atlas import Texels
from coachwork import Coachwork, Level, View, panel
from pigment import Canvas
from shapes import SURFACE_LAYER
from vehicle_paint import Surface

_ARCH_GAP = 0.07
_ARCH_ANGLES = [math.radians(degrees) for degrees in range(0, 181, 30)]


class RunningGear(NamedTuple):
    axles: Mapping[str, float]
    half_track: float
    radius: float
    width: float
    holes: int


def cut_arches(shape: Coachwork, levels: Sequence[Level], gear: RunningGear, axle_y: float) -> None:
    """Opens a lined wheel well with a lip in each flank of the shell made from `levels`."""
    def arch(extra: float) -> list[tuple[float, float]]:
        reach = gear.radius + _ARCH_GAP + extra
        crown = [(axle_y - reach * math.cos(angle), gear.radius + reach * math.sin(angle)) for angle in _ARCH_ANGLES]
        return [(axle_y - reach, levels[0].z), *crown, (axle_y + reach, levels[0].z)]

    def flank_x(z: float) -> float:
        return float(np.interp(z, [level.z for level in levels], [level.half_width for level in levels]))

    opening = arch(0)
    wall_x = gear.half_track - gear.width / 2 - 0.18
    edges = [[(wall_x, y, z) for y, z in opening], *(
        [(flank_x(z) + proud, y, z) for y, z in arch(extra)] for extra, proud in ((0, 0.015), (0.055, 0)))]
    for side, view in ((1, View.LEFT), (-1, View.RIGHT)):
        shape.pierce(view, opening, Surface.PAINT, Surface.UNDERSIDE)
        shape.pierce(View.BELOW, panel(side * wall_x, side * 2, opening[0][0], opening[-1][0]), Surface.UNDERSIDE)
    for side in (1, -1):
        with shape.placed(side=side):
            shape.face(Surface.UNDERSIDE, edges[0][::-1])
            for surface, inner, outer in zip((Surface.UNDERSIDE, Surface.TRIM), edges, edges[1:]):
                for i in range(len(inner) - 1):
                    shape.face(surface, [inner[i], inner[i + 1], outer[i + 1], outer[i]])


def assemble(shape: Coachwork, gear: RunningGear, painter: Callable[[Texels], Canvas], texture: Path) -> None:
    body = shape.to_body()
    pattern = vehicle_wheels.pressed_steel(gear.radius, gear.width, gear.holes).to_object("pattern")
    pattern.location.z = -2  # Out of the body's shade.
    _paint(body, pattern, painter, texture)
    for axle, y in gear.axles.items():
        for side, sign in (("left", 1), ("right", -1)):
            wheel = scene.place_copy(pattern, f"wheel_{axle}_{side}", (sign * gear.half_track, y, gear.radius))
            wheel.data.transform(Matrix.Diagonal((sign, sign, 1, 1)))
    bpy.data.batch_remove([pattern])


def _paint(body: bpy.types.Object, wheel: bpy.types.Object, painter: Callable[[Texels], Canvas], texture: Path) -> None:
    mesh = body.data
    surfaces = [item.value for item in mesh.attributes[SURFACE_LAYER].data]
    # Hidden faces are not unwrapped, which leaves the whole atlas to those that have detail.
    mesh.uv_layers.new(do_init=False)
    for face, surface in zip(mesh.polygons, surfaces):
        face.hide = surface in (Surface.PAINT, Surface.UNDERSIDE)
    atlas.paint([body, wheel], painter, "Details", texture, 768, 0.04)

    # The hidden faces borrow one texel from the middle of the largest piece of trim.
    uvs = mesh.uv_layers[0].data
    trim = mesh.polygons[max((face.area, face.index) for face in mesh.polygons
                             if surfaces[face.index] == Surface.TRIM)[1]]
    dark = sum((uvs[loop].uv for loop in trim.loop_indices), Vector((0, 0))) / trim.loop_total
    mesh.materials.append(scene.plain_material("Paint", 0.9))
    for face, surface in zip(mesh.polygons, surfaces):
        face.material_index = int(surface == Surface.PAINT)
        if face.hide:
            face.hide = False
            for loop in face.loop_indices:
                uvs[loop].uv = dark
