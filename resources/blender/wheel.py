"""A spare alloy wheel with six forked spokes."""

from pathlib import Path

import numpy as np

import atlas
import vehicle_paint
import vehicle_wheels
from atlas import Texels
from pigment import Canvas, ramp, ring_distance
from vehicle_paint import Surface
from vehicle_wheels import AXLE, HUB

_RADIUS = 0.33
_RIM = 0.255
_SPOKES = 6


def build(folder: Path) -> None:
    shape = vehicle_wheels.tyre_and_rim(_RADIUS, 0.22, _RIM, Surface.TRIM, 0.06)
    shape.lathe(Surface.ALLOY, HUB, AXLE, [(0.05, 0.085), (0.108, 0.07)], _SPOKES * 2)
    for spoke in range(_SPOKES):
        for fork in (-1, 1):
            with shape.placed(degrees=360 * spoke / _SPOKES, axis="X"):
                shape.loft(Surface.ALLOY, [
                    [(x, fork * y + half, z) for x, half in ((0.06, -0.014), (0.1, -0.01), (0.1, 0.01), (0.06, 0.014))]
                    for y, z in ((0.008, 0.055), (0.048, _RIM - 0.008))], capped=False)
    atlas.paint([shape.to_object("wheel")], _paint, "Alloy", folder / "wheel.png", 256, 0.04)


def _paint(texels: Texels) -> Canvas:
    _, y, z = texels.position.T
    canvas = vehicle_paint.base_coat(texels)
    alloy = texels.made_of(Surface.ALLOY)
    canvas.colours[alloy > 0] *= (1.04, 0.84, 0.46)
    canvas.coat((0.12, 0.12, 0.13), alloy * ramp(np.hypot(y, z), 0.03, 0.025))
    canvas.coat((0.2, 0.18, 0.15), alloy * ramp(ring_distance(y, z, 0.049, _SPOKES), 0.012, 0.007))
    return canvas
