"""The tank's turret, modelled round its ring, and its gun, modelled round the trunnion."""

import bpy

from shapes import Shape, symmetric
from tank_layout import SIDES, TRUNNION, TURRET_RING, Surface

_ROOF_Z = 0.78
_UP = (0, 0, 1)
_FORWARD = (0, -1, 0)


def build_turret() -> bpy.types.Object:
    shape = Shape()
    shape.lathe(Surface.STEEL, (0, 0, 0), _UP, [(0, 0.98), (0.13, 0.98)], 20)
    _shell(shape)
    _roof(shape)
    _basket(shape)
    for side in SIDES.values():
        with shape.placed(side=side):
            _flank(shape)
    turret = shape.to_object("turret")
    turret.location = TURRET_RING
    return turret


def build_gun() -> bpy.types.Object:
    shape = Shape()
    shape.prism(Surface.ARMOUR, [
        (0.2, -0.2), (0.2, 0.2), (0, 0.29), (-0.36, 0.24), (-0.62, 0.14), (-0.62, -0.15), (-0.3, -0.27), (0, -0.27),
    ], -0.31, 0.31, 0.02)
    shape.lathe(Surface.CANVAS, (0, 0, 0), _FORWARD, [(0.6, 0.155), (0.72, 0.135), (0.8, 0.145), (0.92, 0.11)], 12)
    shape.lathe([Surface.ARMOUR] * 6 + [Surface.STEEL] * 3 + [Surface.SOOT], (0, 0, 0), _FORWARD, [
        (0.9, 0.104), (2.0, 0.098), (2.12, 0.142), (2.62, 0.142), (2.74, 0.092), (4.3, 0.083), (4.31, 0.074),
        (4.44, 0.084), (4.62, 0.084), (4.62, 0.06), (4.4, 0.06)], 12)
    for y, radius in ((-1.45, 0.111), (-3.3, 0.099), (-3.85, 0.096)):
        shape.rod(Surface.DRAB, (0, y, 0), (0, y - 0.05, 0), radius, 10)
    shape.box(Surface.DRAB, (0, -4.48, 0.105), (0.06, 0.11, 0.06))
    shape.rod(Surface.SOOT, (0.22, -0.6, 0.03), (0.22, -0.76, 0.03), 0.025, 6)
    gun = shape.to_object("gun")
    gun.location = TRUNNION
    return gun


def _shell(shape: Shape) -> None:
    shape.loft(Surface.ARMOUR, [symmetric(half) for half in (
        [(0.33, -0.95, 0.11), (0.33, -1.5, 0.11), (1.22, -0.9, 0.11), (1.22, 0.85, 0.11), (0.98, 1.95, 0.27)],
        [(0.33, -0.95, 0.36), (0.33, -1.88, 0.36), (1.42, -1.08, 0.36), (1.42, 0.85, 0.36), (1.14, 2.1, 0.42)],
        [(0.33, -0.95, _ROOF_Z), (0.33, -1.17, _ROOF_Z), (1.2, -0.56, _ROOF_Z), (1.2, 0.85, _ROOF_Z),
         (1.0, 2.04, _ROOF_Z)])], 0.022)


def _roof(shape: Shape) -> None:
    with shape.placed((-0.55, 0.3, _ROOF_Z)):
        shape.lathe(Surface.ARMOUR, (0, 0, 0), _UP, [(0, 0.41), (0.12, 0.37), (0.13, 0.3), (0.18, 0.26), (0.2, 0)], 14)
        shape.box(Surface.DRAB, (0, 0.33, 0.15), (0.24, 0.1, 0.08))
        for degrees in range(-120, 121, 48):
            with shape.placed(degrees=degrees):
                shape.box(Surface.OPTIC, (0, -0.375, 0.07), (0.14, 0.05, 0.055))
    with shape.placed((0.56, 0.3, _ROOF_Z)):
        shape.lathe(Surface.ARMOUR, (0, 0, 0), _UP, [(0, 0.34), (0.05, 0.33), (0.08, 0.26)], 14)
        shape.box(Surface.DRAB, (0, 0.33, 0.05), (0.24, 0.1, 0.09))
        shape.box(Surface.STEEL, (0, -0.12, 0.09), (0.16, 0.025, 0.04))
    with shape.placed((0.6, -0.2, _ROOF_Z), 8):
        _machine_gun(shape)
    shape.box(Surface.ARMOUR, (-0.66, -0.6, _ROOF_Z + 0.07), (0.42, 0.42, 0.24), 0.02, 0.92)
    shape.box(Surface.OPTIC, (-0.66, -0.8, _ROOF_Z + 0.09), (0.29, 0.025, 0.11))
    shape.rod(Surface.DRAB, (-0.05, -0.25, _ROOF_Z), (-0.05, -0.25, _ROOF_Z + 0.16), 0.09)
    shape.box(Surface.DRAB, (-0.05, -0.25, _ROOF_Z + 0.25), (0.26, 0.24, 0.22), 0.03)
    shape.box(Surface.OPTIC, (-0.05, -0.37, _ROOF_Z + 0.25), (0.16, 0.015, 0.11))
    for x in (-0.42, 0.42):
        shape.box(Surface.ARMOUR, (x, 1.38, _ROOF_Z + 0.01), (0.72, 0.8, 0.04), taper=0.96)
    shape.lathe(Surface.DRAB, (0, 1.9, _ROOF_Z), _UP, [(0, 0.02), (0.3, 0.02), (0.31, 0.045), (0.4, 0.04)], 6)


def _machine_gun(shape: Shape) -> None:
    shape.rod(Surface.DRAB, (0, 0, 0), (0, 0, 0.26), 0.035, 6)
    shape.box(Surface.STEEL, (0, 0.03, 0.3), (0.085, 0.46, 0.11))
    shape.lathe(Surface.STEEL, (0, -0.2, 0.31), _FORWARD, [(0, 0.03), (0.2, 0.03), (0.21, 0.016), (0.7, 0.016)], 6)
    shape.box(Surface.DRAB, (0.14, -0.04, 0.27), (0.19, 0.11, 0.16))
    shape.box(Surface.WOOD, (0, 0.3, 0.29), (0.11, 0.04, 0.1))


def _flank(shape: Shape) -> None:
    with shape.placed((1.27, 1.0, 0.56), 10):
        shape.box(Surface.DRAB, (0, 0.24, -0.02), (0.14, 0.62, 0.12))
        for i in range(4):
            shape.lathe([Surface.DRAB, Surface.RUBBER], (0.04, 0.15 * i + 0.03, 0), (0.45 + 0.12 * i, -0.6, 0.7),
                        [(0, 0.046), (0.22, 0.046), (0.27, 0.046)], 8)
    shape.lathe(Surface.STEEL, (0.88, 1.9, _ROOF_Z), (0, 0.08, 1), [(0, 0.045), (0.16, 0.013), (1.05, 0.006)], 4)
    shape.box(Surface.STEEL, (1.02, -0.45, _ROOF_Z + 0.025), (0.03, 0.11, 0.07))


def _basket(shape: Shape) -> None:
    rail = [(1.03, 2.05), (0.94, 2.56), (-0.94, 2.56), (-1.03, 2.05)]
    for z in (0.57, 0.74):
        for start, end in zip(rail, rail[1:]):
            shape.rod(Surface.DRAB, (*start, z), (*end, z), 0.018, 4)
    for x in (-0.94, -0.32, 0.32, 0.94):
        shape.rod(Surface.DRAB, (x, 2.56, 0.4), (x, 2.56, 0.75), 0.018, 4)
    shape.box(Surface.DRAB, (0, 2.32, 0.41), (1.9, 0.52, 0.03))
    shape.box(Surface.CANVAS, (0.55, 2.31, 0.56), (0.68, 0.42, 0.28), 0.06)
    shape.lathe([Surface.CANVAS, Surface.CANVAS, Surface.RUBBER] * 2 + [Surface.CANVAS] * 2, (0.1, 2.3, 0.8), (1, 0, 0),
                [(0, 0.115), (0.1, 0.13), (0.18, 0.11), (0.22, 0.11), (0.4, 0.135), (0.58, 0.11), (0.62, 0.11),
                 (0.7, 0.13), (0.8, 0.115)], 8)
    shape.box(Surface.WOOD, (-0.15, 2.31, 0.58), (0.44, 0.36, 0.32))
    for x in (-0.54, -0.76):
        shape.box(Surface.DRAB, (x, 2.32, 0.65), (0.18, 0.36, 0.46), 0.025)
