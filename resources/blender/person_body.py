"""The person's mesh in the T-pose."""

import math
from enum import IntEnum, auto

import bpy

import person_skeleton
from person_skeleton import ARM_Z, BALL, ELBOW_X, FINGERTIP_X, KNEE, LEG_X, WRIST_X
from shapes import SURFACE_LAYER, Ring, Shape


class Surface(IntEnum):
    TORSO = auto()
    HEAD = auto()
    NOSE_AND_EARS = auto()
    HELMET = auto()
    SLEEVE = auto()
    HAND = auto()
    TROUSERS = auto()
    BOOT = auto()


_WEIGHTS = {
    Surface.TORSO: person_skeleton.trunk_weights,
    **dict.fromkeys((Surface.HEAD, Surface.NOSE_AND_EARS, Surface.HELMET), person_skeleton.head_weights),
    **dict.fromkeys((Surface.SLEEVE, Surface.HAND), person_skeleton.arm_weights),
    **dict.fromkeys((Surface.TROUSERS, Surface.BOOT), person_skeleton.leg_weights),
}


def build(armature: bpy.types.Object) -> bpy.types.Object:
    shape = Shape()
    _torso(shape)
    _head(shape)
    for side in (1, -1):
        with shape.placed(side=side):
            _arm(shape)
            _leg(shape)
    body = shape.to_object("person", smooth_degrees=62)
    body.modifiers.clear()
    _skin(body, armature)
    return body


def _oval(sides: int, squareness: float = 1) -> list[tuple[float, float]]:
    """A unit circle, whose corners fill out as `squareness` grows."""
    def swell(value: float) -> float:
        return math.copysign(abs(round(value, 9)) ** (1 / squareness), value)

    return [(swell(math.cos(math.tau * i / sides)), swell(math.sin(math.tau * i / sides))) for i in range(sides)]


def _stack(levels: Ring, sides: int, squareness: float = 1) -> list[Ring]:
    """Horizontal rings on the centre line, each given as (z, half width, front, back)."""
    return [[(u * half, (front + back + v * (back - front)) / 2, z) for u, v in _oval(sides, squareness)]
            for z, half, front, back in levels]


def _torso(shape: Shape) -> None:
    shape.loft(Surface.TORSO, _stack([
        (0.965, 0.178, -0.12, 0.122), (1.05, 0.168, -0.12, 0.11), (1.13, 0.165, -0.122, 0.105),
        (1.21, 0.17, -0.128, 0.11), (1.3, 0.18, -0.13, 0.116), (1.38, 0.188, -0.112, 0.11),
        (1.435, 0.18, -0.08, 0.088), (1.465, 0.125, -0.062, 0.074), (1.478, 0.072, -0.056, 0.068),
        (1.5, 0.064, -0.052, 0.068)], 16, 1.25))


def _head(shape: Shape) -> None:
    shape.loft(Surface.HEAD, _stack([
        (1.45, 0.05, -0.044, 0.056), (1.497, 0.048, -0.046, 0.054), (1.508, 0.054, -0.082, 0.054),
        (1.53, 0.068, -0.098, 0.062), (1.565, 0.079, -0.103, 0.08), (1.61, 0.084, -0.102, 0.094),
        (1.65, 0.084, -0.102, 0.097), (1.69, 0.076, -0.092, 0.088)], 16, 1.1))
    shape.loft(Surface.NOSE_AND_EARS, [
        [(u * half, -0.098 + v * proud, z) for u, v in _oval(6)]
        for z, half, proud in ((1.574, 0.01, 0.01), (1.583, 0.017, 0.026), (1.616, 0.007, 0.006))])
    for side in (1, -1):
        shape.loft(Surface.NOSE_AND_EARS, [
            [(side * (x + 0.004 * u), 0.004 + 0.014 * size * u, 1.602 + 0.024 * size * v) for u, v in _oval(8)]
            for x, size in ((0.076, 0.8), (0.09, 1), (0.094, 0.6))])
    shape.loft(Surface.HELMET, _stack([
        (1.655, 0.104, -0.158, 0.118), (1.663, 0.104, -0.158, 0.118), (1.671, 0.094, -0.113, 0.108),
        (1.7, 0.088, -0.104, 0.1), (1.725, 0.068, -0.082, 0.078), (1.742, 0.034, -0.042, 0.038)], 16))
    shape.loft(Surface.HELMET, [
        [(-0.016, y * 0.85, z - 0.016), (-0.012, y, z), (0.012, y, z), (0.016, y * 0.85, z - 0.016)]
        for y, z in ((-0.11, 1.698), (-0.087, 1.731), (-0.04, 1.75), (0.036, 1.75), (0.083, 1.731), (0.106, 1.698))])


def _arm(shape: Shape) -> None:
    shape.loft(Surface.SLEEVE, [[(x, u * radius, ARM_Z + v * radius) for u, v in _oval(10)] for x, radius in (
        (0.11, 0.05), (0.155, 0.058), (0.185, 0.06), (0.215, 0.06), (0.26, 0.058), (ELBOW_X - 0.06, 0.049),
        (ELBOW_X - 0.02, 0.047), (ELBOW_X + 0.02, 0.047), (ELBOW_X + 0.06, 0.047), (WRIST_X - 0.03, 0.036))])
    shape.loft(Surface.HAND, [
        [(WRIST_X + along, u * half, ARM_Z + v * thick) for u, v in _oval(12, 1.5)] for along, half, thick in (
            (-0.04, 0.027, 0.022), (0, 0.027, 0.019), (0.03, 0.04, 0.019), (0.09, 0.043, 0.015), (0.1, 0.042, 0.012))])
    for y, short in ((-0.03, 0.009), (-0.01, 0), (0.01, 0.007), (0.03, 0.026)):
        tip = FINGERTIP_X - short
        shape.loft(Surface.HAND, [[(x, y + u * radius, ARM_Z + v * radius) for u, v in _oval(6)]
                                  for x, radius in ((WRIST_X + 0.085, 0.0125), (tip - 0.008, 0.0105), (tip, 0.006))])
    shape.lathe(Surface.HAND, (WRIST_X + 0.018, -0.016, ARM_Z - 0.003), (1, -0.75, -0.08),
                [(0, 0.016), (0.04, 0.015), (0.083, 0.011), (0.092, 0.006)], 6)


def _leg(shape: Shape) -> None:
    # Above the crotch each leg is cut off at the centre line, where it meets the other.
    seat = [[(max(1e-4, x + u * half), y + v * depth, z) for u, v in _oval(12, 1.15)] for z, x, y, half, depth in (
        (0.99, 0.03, 0, 0.135, 0.106), (0.93, 0.045, 0.004, 0.13, 0.112), (0.87, 0.065, 0.005, 0.114, 0.11),
        (0.81, 0.088, 0, 0.093, 0.1))]
    leg = [[(LEG_X + u * radius, y + v * radius * 1.08, z) for u, v in _oval(12)] for z, y, radius in (
        (0.73, -0.003, 0.083), (KNEE[2] + 0.08, -0.01, 0.069), (KNEE[2] + 0.028, -0.012, 0.066),
        (KNEE[2] - 0.028, -0.01, 0.064), (KNEE[2] - 0.08, -0.003, 0.063), (0.32, 0.003, 0.062), (0.15, 0, 0.055))]
    shape.loft(Surface.TROUSERS, seat + leg)
    shape.loft(Surface.BOOT, [[(LEG_X + u * half, v * depth, z) for u, v in _oval(10)]
                              for z, half, depth in ((0.06, 0.046, 0.062), (0.115, 0.044, 0.052), (0.18, 0.045, 0.05))])
    section = ((1, 0), (1, 0.45), (0.75, 0.85), (0.3, 1), (-0.3, 1), (-0.75, 0.85), (-1, 0.45), (-1, 0))
    shape.loft(Surface.BOOT, [[(LEG_X + u * half, y, v * top) for u, v in section] for y, half, top in (
        (0.072, 0.028, 0.065), (0.05, 0.045, 0.09), (-0.035, 0.049, 0.115), (-0.085, 0.053, 0.08),
        (BALL[1], 0.054, 0.066), (-0.175, 0.046, 0.058), (-0.203, 0.025, 0.04))])


def _skin(body: bpy.types.Object, armature: bpy.types.Object) -> None:
    mesh = body.data
    groups = {name: body.vertex_groups.new(name=name) for name in person_skeleton.BONES}
    surfaces = {index: surface.value for face, surface in zip(mesh.polygons, mesh.attributes[SURFACE_LAYER].data)
                for index in face.vertices}
    for index, surface in surfaces.items():
        for name, weight in _WEIGHTS[surface](mesh.vertices[index].co).items():
            groups[name].add([index], weight, "REPLACE")
    body.parent = armature
    body.modifiers.new("Skin", "ARMATURE").object = armature
