"""Camouflage, markings and weathering for the tank's hull, turret and wheels."""

import numpy as np

from atlas import Texels
from pigment import Array, Canvas, band, box_distance, noise, ramp, repeat, ring_distance
from tank_layout import Surface

_GREEN = (0.36, 0.42, 0.26)
_BROWN = (0.44, 0.36, 0.25)
_BLACK = (0.19, 0.2, 0.18)
_DUST = (0.56, 0.5, 0.39)
_MUD = (0.44, 0.38, 0.28)
_SEAM = (0.08, 0.09, 0.07)
_BOLT = (0.6, 0.6, 0.5)
_MARKING = (0.86, 0.84, 0.74)
_PLAIN = {
    Surface.DRAB: (0.32, 0.37, 0.24), Surface.STEEL: (0.27, 0.26, 0.25), Surface.RUBBER: (0.14, 0.14, 0.14),
    Surface.CANVAS: (0.55, 0.5, 0.36), Surface.WOOD: (0.47, 0.34, 0.21), Surface.GRILLE: (0.3, 0.33, 0.25),
    Surface.SOOT: (0.05, 0.05, 0.05), Surface.OPTIC: (0.12, 0.27, 0.35), Surface.HEADLAMP: (0.95, 0.94, 0.84),
    Surface.TAIL_LAMP: (0.75, 0.1, 0.07),
}


def hull(texels: Texels) -> Canvas:
    x, y, z = texels.position.T
    canvas = _camouflage(texels, 11)
    armour = texels.made_of(Surface.ARMOUR)
    top, flank = armour * (texels.normal[:, 2] > 0.9), armour * (np.abs(texels.normal[:, 0]) > 0.7) * (z > 1.36)
    for centre, size in (((1.32, -0.95), (0.36, 0.8)), ((1.32, 0.2), (0.36, 1.2)), ((0.5, 1.2), (0.9, 0.42)),
                         ((1.32, -2.3), (0.36, 0.55)), ((0.5, 1.9), (0.94, 0.66))):
        _panel(canvas, np.abs(x), y, centre, size, top)
    _panel(canvas, x, z, (0, 0.78), (1.1, 0.4), armour * (np.abs(texels.normal[:, 1]) > 0.5))
    canvas.coat(_SEAM, 0.7 * flank * band(repeat(y, 0.95), 0, 0.008))
    canvas.coat(_BOLT, 0.7 * flank * ramp(np.hypot(repeat(y + 0.1, 0.19), z - 1.4), 0.022, 0.01))

    slats = np.where(np.abs(texels.normal[:, 2]) > 0.7, y, z)
    canvas.coat((0.03, 0.03, 0.03), texels.made_of(Surface.GRILLE) * band(repeat(slats, 0.075), 0, 0.021, 0.01)
                * (1 - band(repeat(x, 0.25), 0, 0.012)))
    splash = z + 0.9 * (noise(texels.position, (0.3, 0.3, 0.5), 12, 4) - 0.5)
    canvas.coat(_DUST, 0.3 * ramp(splash, 1.6, 1.0))
    canvas.coat(_MUD, 0.8 * ramp(splash, 1.1, 0.6))
    canvas.coat(_SEAM, 0.5 * ramp(y, 3.1, 3.45) * band(z, 1.5, 0.2, 0.15) * band(x, 0, 0.85, 0.2))
    _weather(canvas, texels)
    return canvas


def turret(texels: Texels) -> Canvas:
    x, y, z = texels.position.T
    canvas = _camouflage(texels, 23)
    armour = texels.made_of(Surface.ARMOUR)
    roof, flank = armour * band(z, 0.78, 0.01), armour * (np.abs(x) > 1.15) * band(z, 0.57, 0.19)
    _panel(canvas, x, y, (0, -0.68), (0.6, 0.42), roof)
    canvas.coat(_SEAM, 0.6 * armour * (np.abs(x) > 0.34) * (band(y, 0.85, 0.006) + band(y, -0.5, 0.006)))
    canvas.coat(_BOLT, 0.7 * armour * band(z, 0.81, 0.01) * (y > 0.9)
                * ramp(np.hypot(repeat(x, 0.14), np.abs(y - 1.38) - 0.33), 0.02, 0.01))
    cheek = armour * (np.abs(x) > 0.38) * (y < -0.55) * (texels.normal[:, 1] < -0.3)
    canvas.coat(_BOLT, 0.7 * cheek * ramp(np.hypot(repeat(x, 0.16), np.abs(z - 0.57) - 0.15), 0.018, 0.008))
    canvas.coat(_SEAM, 0.6 * cheek * band(np.abs(x), 0.86, 0.006))
    canvas.coat(_MARKING, 0.85 * flank * _number(y * np.sign(x) - 0.15 * np.sign(x), z - 0.57))
    _weather(canvas, texels)
    return canvas


def wheels(texels: Texels) -> Canvas:
    _, y, z = texels.position.T
    canvas = _base_coat(texels)
    for surface, hole_circle, hole, holes in ((Surface.ROAD_DISC, 0.19, 0.036, 6), (Surface.IDLER_DISC, 0.16, 0.034, 5),
                                              (Surface.ROLLER_DISC, 0.05, 0.014, 3)):
        distance = ring_distance(y, z, hole_circle, holes) - hole
        canvas.coat(_BOLT, 0.5 * texels.made_of(surface) * ramp(distance, 0.012, 0.004))
        canvas.coat((0.04, 0.04, 0.035), texels.made_of(surface) * ramp(distance, 0.003, -0.003))
    discs, bolts = texels.made_of(Surface.ROAD_DISC, Surface.IDLER_DISC), ring_distance(y, z, 0.102, 10)
    canvas.coat(_SEAM, 0.7 * discs * ramp(bolts, 0.021, 0.013))
    canvas.coat(_BOLT, discs * ramp(bolts, 0.014, 0.008))
    canvas.coat((0.52, 0.5, 0.47), 0.7 * texels.made_of(Surface.STEEL) * ramp(np.hypot(y, z), 0.22, 0.31))
    canvas.coat(_MUD, 0.55 * ramp(noise(texels.position, 0.16, 31, 4), 0.45, 0.75))
    _weather(canvas, texels)
    return canvas


def _base_coat(texels: Texels) -> Canvas:
    canvas = Canvas(len(texels.position), _GREEN)
    for surface, colour in _PLAIN.items():
        canvas.coat(colour, texels.made_of(surface))
    return canvas


def _camouflage(texels: Texels, seed: int) -> Canvas:
    canvas = _base_coat(texels)
    armour = texels.made_of(Surface.ARMOUR)
    # Shearing turns the noise lattice's square blotches into slanting bands.
    sheared = texels.position @ np.array([[0.7, 0.6, 0.2], [-0.5, 0.9, 0.3], [0.3, 0.6, 0.8]])
    canvas.coat(_BROWN, armour * ramp(noise(sheared, (1.1, 0.65, 0.9), seed), 0.545, 0.557))
    canvas.coat(_BLACK, armour * ramp(noise(sheared, (1.0, 0.5, 0.9), seed + 1), 0.585, 0.597))
    return canvas


def _panel(canvas: Canvas, u: Array, v: Array, centre: tuple[float, float], size: tuple[float, float],
           coverage: Array) -> None:
    canvas.coat(_SEAM, 0.65 * coverage * band(box_distance(u, v, centre, size), 0, 0.008))
    corner = np.hypot(np.abs(u - centre[0]) - size[0] / 2 + 0.05, np.abs(v - centre[1]) - size[1] / 2 + 0.05)
    canvas.coat(_BOLT, 0.7 * coverage * ramp(corner, 0.022, 0.01))


def _number(u: Array, v: Array) -> Array:
    """The stencilled turret number 214, centred on the origin."""
    strokes = [((-0.22, 0.11), (0.14, 0.03)), ((-0.22, 0), (0.14, 0.03)), ((-0.22, -0.11), (0.14, 0.03)),
               ((-0.165, 0.055), (0.03, 0.12)), ((-0.275, -0.055), (0.03, 0.12)),
               ((-0.03, 0), (0.03, 0.25)), ((-0.06, 0.11), (0.05, 0.03)),
               ((0.2, 0), (0.03, 0.25)), ((0.16, -0.03), (0.16, 0.03)), ((0.095, 0.045), (0.03, 0.16))]
    return ramp(np.min([box_distance(u, v, *stroke) for stroke in strokes], axis=0), 0.005, -0.005)


def _weather(canvas: Canvas, texels: Texels) -> None:
    position, upward = texels.position, texels.normal[:, 2]
    canvas.coat(_DUST, texels.is_bevel * (0.15 + 0.45 * ramp(noise(position, 0.12, 41), 0.4, 0.7)))
    canvas.coat(_DUST, 0.25 * ramp(upward, 0.3, 1) * ramp(noise(position, 0.5, 42, 4), 0.4, 0.8))
    canvas.shade(0.82 + 0.34 * noise(position, (0.06, 0.06, 0.7), 43, 2), ramp(np.abs(upward), 0.9, 0.5))
    canvas.coat((0.22, 0.16, 0.11), 0.5 * ramp(noise(position, 0.04, 44, 2), 0.8, 0.86))
    canvas.shade(0.52 + 0.5 * texels.occlusion)
