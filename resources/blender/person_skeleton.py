"""The person's bones in the T-pose, and the weights that tie the skin to them."""

from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Vector

import scene
from pigment import ramp
from shapes import Point

SIDES = {"Left": 1, "Right": -1}
ARM_Z = 1.405
SHOULDER_X, ELBOW_X, WRIST_X, FINGERTIP_X = 0.185, 0.455, 0.7, 0.88
LEG_X = 0.095
HIP, KNEE, ANKLE, BALL = (LEG_X, 0, 0.92), (LEG_X, -0.012, 0.5), (LEG_X, 0, 0.085), (LEG_X, -0.125, 0.02)


class Bone(NamedTuple):
    parent: str | None
    head: Vector
    tail: Vector


def _chain(parent: str | None, names: list[str], joints: list[Point], side: int = 1) -> dict[str, Bone]:
    points = [Vector((side * x, y, z)) for x, y, z in joints]
    return {name: Bone(above, head, tail)
            for name, above, head, tail in zip(names, [parent, *names], points, points[1:])}


def _bones() -> dict[str, Bone]:
    bones = _chain(None, ["Hips", "Spine", "Chest", "Neck", "Head"],
                   [(0, 0, z) for z in (0.95, 1.05, 1.21, 1.46, 1.53, 1.75)])
    for name, side in SIDES.items():
        bones |= _chain("Chest", [name + part for part in ("Shoulder", "UpperArm", "LowerArm", "Hand")],
                        [(x, 0, ARM_Z) for x in (0.04, SHOULDER_X, ELBOW_X, WRIST_X, FINGERTIP_X)], side)
        bones |= _chain("Hips", [name + part for part in ("UpperLeg", "LowerLeg", "Foot", "Toes")],
                        [HIP, KNEE, ANKLE, BALL, (LEG_X, -0.2, BALL[2])], side)
    return bones


BONES = _bones()


def build() -> bpy.types.Object:
    armature = scene.add_object("Armature", bpy.data.armatures.new("Armature"))
    scene.select([armature])
    bpy.ops.object.mode_set(mode="EDIT")
    edit_bones = armature.data.edit_bones
    for name, (parent, head, tail) in BONES.items():
        bone = edit_bones.new(name)
        bone.head, bone.tail = head, tail
        bone.parent = edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def trunk_weights(point: Point) -> dict[str, float]:
    x, _, z = point
    shoulder = _blend(abs(x), 0.08, 0.2) * _blend(z, 1.25, 1.38)
    return _hand_on("Hips", [("Spine", _blend(z, 0.98, 1.12)), ("Chest", _blend(z, 1.12, 1.3)),
                             (_side(x) + "Shoulder", shoulder)])


def head_weights(point: Point) -> dict[str, float]:
    _, y, z = point
    jaw = _blend(y, -0.045, -0.06) * _blend(z, 1.47, 1.49)
    return _hand_on("Chest", [("Neck", _blend(z, 1.43, 1.49)), ("Head", max(jaw, _blend(z, 1.49, 1.55)))])


def arm_weights(point: Point) -> dict[str, float]:
    side, reach = _side(point[0]), abs(point[0])
    return _hand_on(side + "Shoulder", [
        (side + part, _blend(reach, joint - spread, joint + spread)) for part, joint, spread in (
            ("UpperArm", SHOULDER_X, 0.065), ("LowerArm", ELBOW_X, 0.055), ("Hand", WRIST_X, 0.025))])


def leg_weights(point: Point) -> dict[str, float]:
    x, y, z = point
    side = _side(x)
    # The legs meet on the centre line, which must follow neither of them.
    thigh = _blend(z, 0.99, 0.8) * max(_blend(abs(x), 0, 0.07), _blend(z, 0.82, 0.74))
    return _hand_on("Hips", [
        (side + "UpperLeg", thigh), (side + "LowerLeg", _blend(z, KNEE[2] + 0.07, KNEE[2] - 0.07)),
        (side + "Foot", _blend(z, 0.16, 0.07)),
        (side + "Toes", _blend(y, BALL[1] + 0.03 + 0.3 * z, BALL[1] - 0.3 * z))])


def _side(x: float) -> str:
    return "Left" if x > 0 else "Right"


def _blend(value: float, zero_at: float, one_at: float) -> float:
    return float(ramp(np.array(value), zero_at, one_at))


def _hand_on(root: str, shares: list[tuple[str, float]]) -> dict[str, float]:
    """Each bone of a chain takes its share of the weight that reached the one before it."""
    weights = {root: 1.0}
    previous = root
    for name, share in shares:
        weights[name] = weights[previous] * share
        weights[previous] -= weights[name]
        previous = name
    return {name: weight for name, weight in weights.items() if weight > 1e-6}
