"""Walking and running on the spot, starting as the left foot lands.

A foot lands flat and later peels up from the heel. Its toes stay on the ground and move back at the gait's speed for
the whole of its stance.
"""

import math
from dataclasses import dataclass

import numpy as np
from mathutils import Vector

from person_pose import Pose, turn
from person_skeleton import ANKLE, BALL, SIDES

FRAME_RATE = 30

# The ankle's y and z, the foot's pitch and the toes' pitch.
Foot = tuple[float, float, float, float]


@dataclass(frozen=True)
class Gait:
    """Times are in frames from a foot's landing, lengths in metres and angles in degrees."""

    speed: float
    frames: int
    heel_off: int
    toe_off: int
    landing_y: float
    peel: float
    swing: dict[float, Foot]
    foot_x: float
    crouch: float
    bob: float
    lowest_at: float
    sway: float
    lean: float
    twist: float
    arm_swing: float
    arm_bias: float
    elbow: float

    def pose(self, phase: float) -> Pose:
        frame = phase * self.frames
        stride = math.cos(math.tau * phase)
        dip = math.cos(2 * math.tau * (frame - self.lowest_at) / self.frames)
        pose = Pose(Vector((self.sway * math.sin(math.tau * phase), 0, -self.crouch - self.bob * dip)))
        pose.rotations |= {
            "Hips": turn(self.lean / 2, yaw=-self.twist * stride),
            "Spine": turn(self.lean / 2, yaw=self.twist * stride), "Chest": turn(dip, yaw=self.twist * stride),
            "Neck": turn(-self.lean / 3, yaw=-self.twist * stride / 2),
            "Head": turn(-self.lean / 3 - dip, yaw=-self.twist * stride / 2)}
        for side, sign in SIDES.items():
            y, z, pitch, toe_pitch = self._foot(round(frame + (sign < 0) * self.frames / 2, 6) % self.frames)
            pose.place_foot(side, Vector((sign * self.foot_x, y, z)), pitch, toe_pitch)
            ahead = -sign * stride
            pose.hang_arm(side, 80, self.arm_bias + self.arm_swing * ahead, self.elbow + 10 * ahead)
        return pose

    def _planted(self, frame: float) -> Foot:
        pitch = self.peel * (max(0, frame - self.heel_off) / (self.toe_off - self.heel_off)) ** 1.7
        ankle = Vector(BALL) + turn(pitch) @ (Vector(ANKLE) - Vector(BALL))
        return ankle.y + self.landing_y + self.speed * frame / FRAME_RATE, ankle.z, pitch, 0

    def _foot(self, frame: float) -> Foot:
        """The swing is a Catmull-Rom spline from one stance to the next."""
        if frame <= self.toe_off:
            return self._planted(frame)
        keys: dict[float, Foot] = {
            self.toe_off - 1: self._planted(self.toe_off - 1), self.toe_off: self._planted(self.toe_off),
            **self.swing, self.frames: self._planted(0), self.frames + 1: self._planted(1)}
        times, values = np.array(list(keys)), np.array(list(keys.values()))
        slopes = np.gradient(values, times, axis=0)
        i = int(np.searchsorted(times, frame)) - 1
        span = times[i + 1] - times[i]
        t = (frame - times[i]) / span
        y, z, pitch, toe_pitch = (values[i] + (values[i + 1] - values[i]) * t * t * (3 - 2 * t)
                                  + span * t * (1 - t) * (slopes[i] * (1 - t) - slopes[i + 1] * t))
        return y, z, pitch, toe_pitch


WALK = Gait(
    speed=1.5, frames=30, heel_off=8, toe_off=16, landing_y=-0.305, peel=52,
    swing={19: (0.385, 0.235, 64, 42), 23: (0.08, 0.16, 18, 14), 26: (-0.2, 0.118, -6, -6),
           28: (-0.315, 0.116, -13, -13)},
    foot_x=0.08, crouch=0.036, bob=0.025, lowest_at=0.5, sway=0.015, lean=3, twist=6, arm_swing=22, arm_bias=-3,
    elbow=20)
RUN = Gait(
    speed=4.5, frames=20, heel_off=2, toe_off=5, landing_y=-0.26, peel=48,
    swing={7: (0.56, 0.33, 80, 62), 10: (0.41, 0.5, 100, 100), 13: (0.04, 0.39, 50, 50), 16: (-0.34, 0.26, 2, 2),
           18: (-0.37, 0.19, -10, -10)},
    foot_x=0.065, crouch=0.052, bob=0.034, lowest_at=2.2, sway=0.008, lean=11, twist=8, arm_swing=38, arm_bias=-8,
    elbow=85)
