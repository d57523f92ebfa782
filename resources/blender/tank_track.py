"""The skinned track belts, their armature and their tiling texture."""

import math
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Vector

import palette_png
import scene
from pigment import Array, Canvas, band, box_distance, cell_values, noise, ramp, repeat
from tank_layout import IDLER, ROAD_WHEELS, SIDES, SPROCKET, TRACK_THICKNESS, TRACK_WIDTH, TRACK_X, Wheel

_LINK_PITCH = 0.19
_LINKS_PER_REPEAT = 4
_TEXTURE_SIZE = 512
_STEPS_PER_SPAN = 4
_ARC_STEP = math.radians(15)
# U at the corners of the cross-section, which bound the tread, one edge, the inner face and the other edge.
_U = (0.0, 0.44, 0.5, 0.94, 1.0)


class Station(NamedTuple):
    """A cross-section of the belt. Bones are indexed like the road wheels, with the static bone last."""

    inner: Vector
    outward: Vector
    weights: Array


def build(folder: Path) -> None:
    texture = folder / "tank_track.png"
    palette_png.write(texture, _paint())
    material = scene.textured_material("TankTrack", texture)
    armature = _armature()
    for side in SIDES:
        belt = _belt(side, _stations())
        belt.data.materials.append(material)
        belt.parent = armature
        belt.modifiers.new("Skin", "ARMATURE").object = armature


def _bone_names(side: str) -> list[str]:
    return [*(f"Suspension_bone{i + 1:02}_{side}" for i in range(len(ROAD_WHEELS))), f"Chain_bone01_{side}"]


def _armature() -> bpy.types.Object:
    armature = scene.add_object("Armature", bpy.data.armatures.new("Armature"))
    scene.select([armature])
    bpy.ops.object.mode_set(mode="EDIT")
    heads = [*((wheel.y, wheel.z) for wheel in ROAD_WHEELS), (0, IDLER.z + IDLER.radius)]
    for side, sign in SIDES.items():
        for name, (y, z) in zip(_bone_names(side), heads):
            bone = armature.data.edit_bones.new(name)
            bone.head = (sign * TRACK_X, y, z)
            bone.tail = (sign * TRACK_X, y, z + 0.25)
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def _tangent_angle(start: Wheel, end: Wheel) -> float:
    """Direction from the hubs to the belt between two wheels, anticlockwise from +Y in the YZ plane."""
    dy, dz = end.y - start.y, end.z - start.z
    return math.atan2(dz, dy) - math.acos((start.radius - end.radius) / math.hypot(dy, dz))


def _stations() -> list[Station]:
    """Rearwards along the ground, up over the sprocket and forwards along the top."""
    wheels = [*ROAD_WHEELS, SPROCKET, IDLER]
    bones = np.eye(len(ROAD_WHEELS) + 1)

    def contact(index: int, angle: float) -> Station:
        wheel = wheels[index]
        outward = Vector((0, math.cos(angle), math.sin(angle)))
        inner = Vector((0, wheel.y, wheel.z)) + outward * wheel.radius
        return Station(inner, outward, bones[min(index, len(ROAD_WHEELS))])

    stations = []
    for index, wheel in enumerate(wheels):
        following = (index + 1) % len(wheels)
        arrival, departure = _tangent_angle(wheels[index - 1], wheel), _tangent_angle(wheel, wheels[following])
        wrap = (departure - arrival) % math.tau
        steps = round(wrap / _ARC_STEP)
        stations += [contact(index, arrival + wrap * step / steps) for step in range(steps)]
        start, end = contact(index, departure), contact(following, departure)
        stations += [Station(start.inner.lerp(end.inner, t), start.outward, start.weights * (1 - t) + end.weights * t)
                     for t in np.arange(_STEPS_PER_SPAN) / _STEPS_PER_SPAN]
    return stations


def _belt(side: str, stations: list[Station]) -> bpy.types.Object:
    section = [(-0.5, 1), (0.5, 1), (0.5, 0), (-0.5, 0)]
    vertices = [station.inner + station.outward * TRACK_THICKNESS * lift
                + Vector((SIDES[side] * TRACK_X + TRACK_WIDTH * across, 0, 0))
                for station in stations for across, lift in section]
    middles = [station.inner + station.outward * TRACK_THICKNESS / 2 for station in [*stations, stations[0]]]
    distances = np.cumsum([0, *((end - start).length for start, end in zip(middles, middles[1:]))])
    v = distances / distances[-1] * round(distances[-1] / (_LINK_PITCH * _LINKS_PER_REPEAT))
    quads = [((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)) for i in range(len(stations)) for j in range(4)]

    mesh = bpy.data.meshes.new(f"Track_line_{side}")
    mesh.from_pydata(vertices, [], [[i % len(stations) * 4 + j % 4 for i, j in quad] for quad in quads])
    mesh.uv_layers.new().data.foreach_set("uv", [value for quad in quads for i, j in quad for value in (_U[j], v[i])])
    mesh.polygons.foreach_set("use_smooth", [True] * len(quads))
    mesh.use_auto_smooth = True
    belt = scene.add_object(mesh.name, mesh)
    for bone, name in enumerate(_bone_names(side)):
        group = belt.vertex_groups.new(name=name)
        for i, station in enumerate(stations):
            if station.weights[bone] > 0:
                group.add(list(range(4 * i, 4 * i + 4)), station.weights[bone], "REPLACE")
    return belt


def _paint() -> Array:
    v, u = (np.indices((_TEXTURE_SIZE, _TEXTURE_SIZE)).reshape(2, -1) + 0.5) / _TEXTURE_SIZE
    length = _LINK_PITCH * _LINKS_PER_REPEAT
    along = repeat(v * length + _LINK_PITCH / 2, _LINK_PITCH)  # Metres from the middle of a link.
    joint = _LINK_PITCH / 2 - np.abs(along)
    across = np.abs(u % 0.5 / _U[1] - 0.5) * TRACK_WIDTH
    edge = (u % 0.5 > _U[1]) * 1.0
    tread, inner = (u < 0.5) * (1 - edge), (u > 0.5) * (1 - edge)
    # Noise is sampled on a cylinder so that it tiles along V.
    cylinder = np.column_stack([u * 1.3, np.cos(v * math.tau) * length / math.tau,
                                np.sin(v * math.tau) * length / math.tau])
    bright, gap = (0.6, 0.58, 0.54), (0.05, 0.045, 0.04)

    canvas = Canvas(len(u), (0.39, 0.35, 0.3))
    canvas.coat(bright, tread * band(joint, 0.024, 0.005, 0.003))
    canvas.coat((0.47, 0.46, 0.44), inner * band(across, 0.145, 0.085))
    canvas.coat(gap, band(joint, 0, 0.013, 0.004))
    pad = box_distance(across, along, (0.128, 0), (0.185, 0.105))
    canvas.coat((0.11, 0.11, 0.11), tread * ramp(pad, 0.003, -0.003))
    canvas.coat((0.2, 0.2, 0.195), tread * ramp(pad, -0.006, -0.018))
    for coverage, centre, size in ((1 - edge, (0.272, 0), (0.05, 0.1)), (tread, (0, 0), (0.04, 0.08)),
                                   (inner, (0, _LINK_PITCH / 2), (0.045, 0.1))):
        fitting = box_distance(across, joint, centre, size)
        canvas.coat(gap, coverage * ramp(fitting, 0.012, 0.002))
        canvas.coat(bright, coverage * ramp(fitting, 0.002, -0.004))

    depth = (u % 0.5 - (_U[1] + 0.5) / 2) / (0.5 - _U[1]) * TRACK_THICKNESS
    canvas.coat((0.13, 0.12, 0.11), edge)
    canvas.coat((0.5, 0.47, 0.42), edge * ramp(np.hypot(np.maximum(joint - 0.036, 0), depth), 0.032, 0.027))
    canvas.coat(gap, edge * ramp(np.hypot(joint - 0.036, depth), 0.015, 0.01))

    canvas.coat((0.4, 0.33, 0.23), 0.55 * ramp(noise(cylinder, 0.09, 1), 0.48, 0.75))
    canvas.shade(0.85 + 0.3 * noise(cylinder, 0.015, 2, 2))
    canvas.shade(0.8 + 0.3 * cell_values(v * _LINKS_PER_REPEAT, np.zeros_like(v), 3), ramp(joint, 0.02, 0.06))
    return canvas.colours.reshape(_TEXTURE_SIZE, _TEXTURE_SIZE, 3)
