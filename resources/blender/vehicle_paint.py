"""What the van, bus, lorry and spare wheel are made of, and the colours that they share."""

from enum import IntEnum, auto

import numpy as np

from atlas import Texels
from pigment import Canvas, band, ramp, repeat


class Surface(IntEnum):
    PAINT = auto()
    TRIM = auto()
    UNDERSIDE = auto()
    GLASS = auto()
    TYRE = auto()
    ALLOY = auto()
    STEEL = auto()
    HEADLAMP = auto()
    TAIL_LAMP = auto()
    INDICATOR = auto()
    GRILLE = auto()
    PLATE = auto()
    LIVERY = auto()
    DISPLAY = auto()


_COLOURS = {
    Surface.GLASS: (0.13, 0.18, 0.23), Surface.TYRE: (0.15, 0.15, 0.15), Surface.ALLOY: (0.8, 0.81, 0.83),
    Surface.STEEL: (0.42, 0.43, 0.45), Surface.HEADLAMP: (0.86, 0.9, 0.95), Surface.TAIL_LAMP: (0.72, 0.06, 0.05),
    Surface.INDICATOR: (0.95, 0.55, 0.1), Surface.GRILLE: (0.05, 0.05, 0.05), Surface.PLATE: (0.93, 0.92, 0.85),
    Surface.LIVERY: (0.93, 0.93, 0.91), Surface.DISPLAY: (0.04, 0.04, 0.04),
}


def base_coat(texels: Texels) -> Canvas:
    x, y, z = texels.position.T
    canvas = Canvas(len(x), (0.16, 0.16, 0.17))
    for surface, colour in _COLOURS.items():
        canvas.coat(colour, texels.made_of(surface))
    glass = texels.surface == Surface.GLASS
    if glass.any():
        canvas.coat((0.3, 0.4, 0.5), 0.8 * glass * ramp(z, z[glass].min(), z[glass].max()))
    canvas.coat((0.35, 0.35, 0.36), texels.made_of(Surface.GRILLE) * band(repeat(z, 0.07), 0, 0.012, 0.01))
    for end in (y < 0, y > 0):
        plate = end & (texels.surface == Surface.PLATE)
        if plate.any():
            canvas.coat((0.2, 0.2, 0.22), plate * band(repeat(x, 0.06), 0, 0.016) * band(np.abs(x), 0.12, 0.09)
                        * band(z, z[plate].mean(), 0.028))
    canvas.shade(0.5 + 0.5 * texels.occlusion, texels.made_of(Surface.ALLOY, Surface.STEEL, Surface.TYRE))
    return canvas
