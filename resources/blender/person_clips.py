"""The person's four looping clips."""

import math
from typing import Callable

import bpy
from mathutils import Matrix, Vector

from person_gait import FRAME_RATE, RUN, WALK
from person_pose import Pose, turn
from person_skeleton import ANKLE, SIDES


def add(armature: bpy.types.Object) -> None:
    """Each clip becomes a strip, which the exporter writes as a take of the same name."""
    bpy.context.scene.render.fps = FRAME_RATE
    _add_clip(armature, "Idle", 90, _idle)
    _add_clip(armature, "Walk", WALK.frames, WALK.pose)
    _add_clip(armature, "Run", RUN.frames, RUN.pose)
    _add_clip(armature, "Fall", 30, _fall)
    # The file's own pose is the current one, so stop before any strip begins.
    for bone in armature.pose.bones:
        bone.matrix_basis = Matrix.Identity(4)
    bpy.context.scene.frame_set(0)


def _add_clip(armature: bpy.types.Object, name: str, frames: int, pose_at: Callable[[float], Pose]) -> None:
    animation = armature.animation_data_create()
    action = animation.action = bpy.data.actions.new(name)
    for frame in range(frames + 1):
        pose_at(frame % frames / frames).key(armature, frame + 1)
    animation.action = None
    strip = animation.nla_tracks.new().strips.new(name, 1, action)
    strip.name = name
    strip.extrapolation = "NOTHING"


def _idle(phase: float) -> Pose:
    breath, shift = math.sin(math.tau * phase), math.cos(math.tau * phase)
    pose = Pose(Vector((0.01 * shift, -0.015, -0.005)))
    pose.rotations |= {"Spine": turn(1, -0.8 * shift), "Chest": turn(-1.3 * breath),
                       "Head": turn(breath - 1, 0.8 * shift, 5 * breath)}
    for side, sign in SIDES.items():
        pose.place_foot(side, Vector((sign * 0.115, 0, ANKLE[2])))
        pose.hang_arm(side, 80 - breath, -3 - breath, 15 + 2 * breath)
    return pose


def _fall(phase: float) -> Pose:
    """Upright, with the arms circling for balance and the legs treading air."""
    pose = Pose(Vector())
    pose.rotations |= {"Hips": turn(3), "Spine": turn(3, 2 * math.sin(math.tau * phase)), "Head": turn(8)}
    for side, sign in SIDES.items():
        sine, cosine = sign * math.sin(math.tau * phase), sign * math.cos(math.tau * phase)
        pose.place_foot(side, Vector((sign * 0.15, 0.04 + 0.16 * cosine, 0.255 + 0.07 * sine)), 28 + 14 * cosine,
                        28 + 14 * cosine)
        pose.hang_arm(side, -5 + 20 * sine, 0, 35 + 10 * cosine)
        pose.rotations[side + "UpperArm"].rotate(turn(yaw=-sign * (10 + 18 * cosine)))
        pose.rotations[side + "UpperArm"] @= turn(-30)
    return pose
