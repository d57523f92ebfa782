"""Colours the person's face and work clothes."""

import numpy as np

from atlas import Texels
from person_body import Surface
from person_skeleton import LEG_X, WRIST_X
from pigment import Canvas, band, box_distance, ramp

_SHIRT = (0.3, 0.48, 0.68)
_HAIR = (0.27, 0.17, 0.1)
_COLOURS = {
    Surface.TORSO: _SHIRT, Surface.SLEEVE: _SHIRT, Surface.HELMET: (0.98, 0.8, 0.15),
    Surface.TROUSERS: (0.17, 0.22, 0.33), Surface.BOOT: (0.45, 0.29, 0.15),
}
_FINE = 0.0015


def paint(texels: Texels) -> Canvas:
    canvas = Canvas(len(texels.surface), (0.87, 0.66, 0.52))
    for surface, colour in _COLOURS.items():
        canvas.coat(colour, texels.made_of(surface))
    _face(canvas, texels)
    _clothes(canvas, texels)
    canvas.shade(0.7 + 0.3 * texels.occlusion, texels.made_of(Surface.HAND, Surface.HEAD, Surface.HELMET))
    return canvas


def _face(canvas: Canvas, texels: Texels) -> None:
    x, y, z = texels.position.T
    across = np.abs(x)
    head = texels.made_of(Surface.HEAD)
    front = head * (y < -0.04)
    hairline = np.interp(y, (-0.05, -0.035, -0.015, 0.015, 0.045), (1.67, 1.6, 1.6, 1.6, 1.545))
    canvas.coat(_HAIR, head * ramp(z - hairline, -_FINE, _FINE))
    canvas.coat((0.9, 0.52, 0.45), 0.5 * front * ramp(np.hypot(across - 0.05, z - 1.58), 0.022, 0.004))
    canvas.coat((0.97, 0.96, 0.94), front * band(np.hypot((across - 0.035) * 0.75, z - 1.614), 0, 0.0105, _FINE))
    canvas.coat((0.14, 0.1, 0.08), front * band(np.hypot(across - 0.034, z - 1.614), 0, 0.008, _FINE))
    canvas.coat(_HAIR, front * band(z + 14 * (across - 0.036) ** 2, 1.638, 0.0028, _FINE)
                * band(across, 0.036, 0.017, _FINE))
    canvas.coat((0.5, 0.2, 0.17), front * band(z - 13 * x * x, 1.548, 0.003, _FINE) * band(x, 0, 0.03, _FINE))


def _clothes(canvas: Canvas, texels: Texels) -> None:
    x, y, z = texels.position.T
    across = np.abs(x)
    neckline = np.where(y < 0, 1.32 + 1.7 * across, 1.44 + 5 * across ** 2)
    armhole = across - np.interp(z, (1.27, 1.33, 1.42), (0.2, 0.165, 0.15))
    vest = texels.made_of(Surface.TORSO) * ramp(np.maximum(z - np.minimum(neckline, 1.472), armhole), 0.002, -0.002)
    canvas.coat((0.98, 0.45, 0.08), vest)
    tape = band(z, 1.07, 0.02, 0.003) + band(z, 1.18, 0.02, 0.003) + band(across, 0.108, 0.02, 0.003) * (z > 1.18)
    canvas.coat((0.86, 0.88, 0.88), vest * tape)
    canvas.coat((0.4, 0.2, 0.08), vest * (y < 0) * band(x, 0, 0.003, 0.002))
    canvas.coat((0.22, 0.37, 0.55), texels.made_of(Surface.SLEEVE) * band(across, WRIST_X, 0.065, 0.003))

    trousers = texels.made_of(Surface.TROUSERS)
    knee_pad = (y < 0) * ramp(box_distance(across, z, (LEG_X, 0.5), (0.085, 0.15)), 0.003, 0)
    canvas.coat((0.11, 0.13, 0.18), trousers * knee_pad)
    canvas.coat((0.23, 0.29, 0.41), trousers * (across > LEG_X)
                * ramp(box_distance(y, z, (0, 0.71), (0.1, 0.13)), 0.003, 0))
    canvas.coat((0.12, 0.11, 0.1), texels.made_of(Surface.BOOT) * ramp(z, 0.022, 0.018))
