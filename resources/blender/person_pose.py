"""Poses of the person, with analytic inverse kinematics for the legs."""

import math

import bpy
from mathutils import Euler, Matrix, Quaternion, Vector

from person_skeleton import BONES, SIDES


def turn(pitch: float = 0, roll: float = 0, yaw: float = 0) -> Quaternion:
    """Degrees about X, Y and Z. Pitch tips a bone's top forward, roll tips it left and yaw turns its front left."""
    return Euler([math.radians(angle) for angle in (pitch, roll, yaw)], "YXZ").to_quaternion()


class Pose:
    """Each rotation is relative to the bone's parent, about the model's axes as they lie in the T-pose."""

    def __init__(self, hips_offset: Vector) -> None:
        self.hips_offset = hips_offset
        self.rotations = {name: Quaternion() for name in BONES}

    def hang_arm(self, side: str, lowered: float, forward: float, elbow: float) -> None:
        """All in degrees. The shoulder takes a little of the lowering."""
        sign = SIDES[side]
        self.rotations[side + "Shoulder"] = turn(roll=sign * lowered * 0.1)
        self.rotations[side + "UpperArm"] = turn(-forward, sign * lowered * 0.9)
        self.rotations[side + "LowerArm"] = turn(yaw=-sign * elbow)
        self.rotations[side + "Hand"] = turn(roll=sign * 6)

    def place_foot(self, side: str, ankle: Vector, pitch: float = 0, toe_pitch: float = 0) -> None:
        """Set the hips first. The ankle's position and both pitches are relative to the ground."""
        thigh, shin = BONES[side + "UpperLeg"], BONES[side + "LowerLeg"]
        hips, root = self.rotations["Hips"], BONES["Hips"].head
        hip = root + self.hips_offset + hips @ (thigh.head - root)
        upper, lower = (thigh.tail - thigh.head).length, (shin.tail - shin.head).length
        reach = ankle - hip
        if reach.length > upper + lower:
            raise ValueError(f"{side} ankle at {ankle} is {reach.length - upper - lower:.3f} m out of reach")
        along = (upper ** 2 - lower ** 2 + reach.length_squared) / (2 * reach.length)
        forward = reach.cross(Vector((1, 0, 0))).normalized()
        knee = hip + reach.normalized() * along + forward * math.sqrt(upper ** 2 - along ** 2)

        hinge = forward.cross(reach).normalized()
        parent = hips
        for part, rotation in (("UpperLeg", _aim(thigh.tail - thigh.head, knee - hip, hinge)),
                               ("LowerLeg", _aim(shin.tail - shin.head, ankle - knee, hinge)),
                               ("Foot", turn(pitch)), ("Toes", turn(toe_pitch))):
            self.rotations[side + part] = parent.inverted() @ rotation
            parent = rotation

    def key(self, armature: bpy.types.Object, frame: int) -> None:
        for name, rotation in self.rotations.items():
            bone = armature.pose.bones[name]
            rest = bone.bone.matrix_local.to_quaternion()
            local = rest.inverted() @ rotation @ rest
            bone.rotation_quaternion = local if local.w >= 0 else -local
            bone.keyframe_insert("rotation_quaternion", frame=frame)
            if not bone.parent:
                bone.location = rest.inverted() @ self.hips_offset
                bone.keyframe_insert("location", frame=frame)


def _aim(rest: Vector, posed: Vector, hinge: Vector) -> Quaternion:
    """Takes a bone from one direction to another, and the X axis to the knee's hinge."""
    def frame(across: Vector, along: Vector) -> Matrix:
        return Matrix((across, along, across.cross(along))).transposed()

    start = frame(Vector((1, 0, 0)), rest.normalized())
    return (frame(hinge, posed.normalized()) @ start.transposed()).to_quaternion()
