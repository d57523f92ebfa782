"""The tank's four kinds of wheel, each centred on its hub."""

import math

import bpy

from shapes import Shape
from tank_layout import IDLER, ROAD_WHEELS, ROLLERS, SPROCKET, Surface

_HUB = (0, 0, 0)
_SPROCKET_TEETH = 11


def build(side: int) -> list[bpy.types.Object]:
    """The road wheel, idler, return roller and sprocket for one side."""
    return [
        _twin_wheel(side, ROAD_WHEELS[0].radius, Surface.RUBBER, Surface.ROAD_DISC, 20).to_object("road"),
        _twin_wheel(side, IDLER.radius, Surface.STEEL, Surface.IDLER_DISC, 16).to_object("idler"),
        _roller(side).to_object("roller"),
        _sprocket(side).to_object("sprocket"),
    ]


def _twin_wheel(side: int, radius: float, tyre: Surface, disc: Surface, sides: int) -> Shape:
    shape = Shape()
    axis = (side, 0, 0)
    rim = radius - 0.055
    shape.lathe([tyre, tyre, tyre, disc, disc], _HUB, axis, [
        (0.05, radius), (0.235, radius), (0.25, rim + 0.02), (0.245, rim - 0.012), (0.15, rim - 0.03), (0.2, 0.07),
    ], sides)
    shape.lathe(Surface.DRAB, _HUB, axis, [(-0.05, 0.08), (0.26, 0.062)], 8)
    shape.lathe(tyre, _HUB, axis, [(-0.24, radius), (-0.05, radius)], sides)
    return shape


def _roller(side: int) -> Shape:
    shape = Shape()
    radius = ROLLERS[0].radius
    shape.lathe([Surface.RUBBER, Surface.RUBBER, Surface.ROLLER_DISC], _HUB, (side, 0, 0),
                [(-0.16, radius), (0.2, radius), (0.205, radius - 0.025), (0.225, 0)], 12)
    return shape


def _sprocket(side: int) -> Shape:
    shape = Shape()
    root, tip = SPROCKET.radius - 0.055, SPROCKET.radius + 0.06
    outline = [
        (radius * math.cos(angle), radius * math.sin(angle))
        for tooth in range(_SPROCKET_TEETH)
        for phase, radius in ((-0.3, root), (-0.1, tip), (0.1, tip), (0.3, root))
        for angle in [math.tau * (tooth + phase) / _SPROCKET_TEETH]]
    for x in (-0.275, 0.275):
        shape.prism(Surface.STEEL, outline, x - 0.022, x + 0.022)
    shape.lathe([Surface.DRAB, Surface.IDLER_DISC, Surface.DRAB], _HUB, (side, 0, 0),
                [(-0.26, 0.225), (0.303, 0.225), (0.308, 0.08), (0.33, 0.06)], 14)
    return shape
