"""Road wheels, centred on the hub with the outer face toward +X."""

import math

from shapes import Shape
from vehicle_paint import Surface

HUB = (0, 0, 0)
AXLE = (1, 0, 0)
_SIDES = 20


def tyre_and_rim(radius: float, width: float, rim: float, well: Surface, depth: float) -> Shape:
    """The rim is closed by a disc made of `well`, `depth` behind the outer face."""
    shape = Shape()
    face = width / 2
    shape.lathe([Surface.TYRE] * 3 + [Surface.ALLOY, well], HUB, AXLE, [
        (-face, radius), (face - 0.03, radius), (face, radius - 0.035), (face - 0.003, rim),
        (face - depth, rim - 0.03), (face - depth, 0)], _SIDES)
    return shape


def pressed_steel(radius: float, width: float, holes: int) -> Shape:
    """A disc wheel with a ring of vent holes, and a nut between each two of them."""
    rim = radius * 0.64
    disc = width / 2 - 0.03
    shape = tyre_and_rim(radius, width, rim, Surface.ALLOY, 0.03)
    shape.lathe(Surface.STEEL, HUB, AXLE, [(disc, rim * 0.3), (disc + 0.04, rim * 0.22)], holes)
    for hole in range(holes):
        with shape.placed(degrees=360 * hole / holes, axis="X"):
            shape.face(Surface.GRILLE, [
                (disc + 0.006, rim * 0.17 * math.cos(angle), rim * (0.67 + 0.12 * math.sin(angle)))
                for angle in (math.tau * i / 6 for i in range(6))])
        with shape.placed(degrees=360 * (hole + 0.5) / holes, axis="X"):
            shape.lathe(Surface.STEEL, (disc, 0, rim * 0.45), AXLE, [(0, rim * 0.08), (0.025, 0)], 4)
    return shape
