"""The tank's hull and everything fixed to it."""

import math

import bpy

from shapes import Shape
from tank_layout import DECK_Z, IDLER, ROAD_WHEELS, ROLLERS, SIDES, SPROCKET, TURRET_RING, Surface

_GLACIS_FOOT = (-3.5, 1.17)
_GLACIS_TOP_Y = -1.9
_GLACIS_DEGREES = math.degrees(math.atan2(DECK_Z - _GLACIS_FOOT[1], _GLACIS_TOP_Y - _GLACIS_FOOT[0]))


def build() -> bpy.types.Object:
    shape = Shape()
    shape.prism(Surface.ARMOUR, [
        _GLACIS_FOOT, (_GLACIS_TOP_Y, DECK_Z), (3.36, DECK_Z), (3.42, 1.05), (2.95, 0.46), (-2.7, 0.46), (-3.5, 1.05),
    ], -1.06, 1.06, 0.025)
    shape.lathe(Surface.STEEL, TURRET_RING, (0, 0, 1), [(-0.02, 1.06), (0.035, 1.04)], 24)
    _glacis(shape)
    _engine_deck(shape)
    for side in SIDES.values():
        with shape.placed(side=side):
            _sponson(shape)
            _suspension(shape)
            _fittings(shape)
    _tools(shape)
    return shape.to_object("hull")


def _glacis(shape: Shape) -> None:
    with shape.placed((0, *_GLACIS_FOOT), _GLACIS_DEGREES, "X"):
        for x in (-0.75, -0.25, 0.25, 0.75):
            shape.box(Surface.ARMOUR, (x, 0.42, 0.02), (0.46, 0.56, 0.07), taper=0.93)
        shape.lathe(Surface.ARMOUR, (0, 1.15, 0), (0, 0, 1), [(0, 0.33), (0.045, 0.32), (0.065, 0.27)], 14)
        shape.box(Surface.DRAB, (0.36, 1.25, 0.03), (0.14, 0.14, 0.08))
        for degrees in (-32, 0, 32):
            with shape.placed((0, 1.4, 0), degrees):
                shape.box(Surface.DRAB, (0, -0.36, 0.08), (0.17, 0.08, 0.08))
                shape.box(Surface.OPTIC, (0, -0.4, 0.09), (0.13, 0.012, 0.04))
        for y in (0.9, 1.08, 1.26):
            shape.box(Surface.STEEL, (-0.72, y, 0.02), (0.5, 0.14, 0.06), taper=0.85)


def _engine_deck(shape: Shape) -> None:
    shape.box(Surface.ARMOUR, (0, 2.4, DECK_Z + 0.015), (2.04, 1.8, 0.09), 0.015, 0.97)
    for x in (-0.5, 0.5):
        shape.box(Surface.GRILLE, (x, 1.9, DECK_Z + 0.06), (0.82, 0.52, 0.03))
        shape.lathe([Surface.DRAB, Surface.DRAB, Surface.GRILLE], (x, 2.76, DECK_Z + 0.05), (0, 0, 1),
                    [(0, 0.44), (0.04, 0.43), (0.04, 0.385), (0.02, 0.38)], 16)
    shape.box(Surface.GRILLE, (0, 3.39, 1.4), (1.8, 0.1, 0.34))
    shape.box(Surface.ARMOUR, (0, 3.41, 1.6), (1.9, 0.16, 0.04))
    shape.rod(Surface.WOOD, (-1.0, 3.49, 1.1), (1.0, 3.49, 1.1), 0.085)
    for x in (-0.6, 0.6):
        shape.rod(Surface.STEEL, (x - 0.03, 3.49, 1.1), (x + 0.03, 3.49, 1.1), 0.097)


def _sponson(shape: Shape) -> None:
    shape.loft(Surface.ARMOUR, [
        [(1.0, y, 1.32), (1.68, y, 1.32), (1.68, y, 1.32 + (top - 1.32) * 0.45), (1.56, y, top), (1.0, y, top)]
        for y, top in ((-2.75, 1.39), (_GLACIS_TOP_Y, DECK_Z - 0.01), (3.3, DECK_Z - 0.01))], 0.018)
    shape.prism(Surface.ARMOUR, [
        (-3.47, 1.14), (-3.2, 1.35), (3.32, 1.35), (3.46, 1.24), (3.44, 1.21), (3.3, 1.31), (-3.19, 1.31),
        (-3.44, 1.11)], 1.06, 1.71)
    shape.box(Surface.RUBBER, (1.39, -3.46, 1.02), (0.62, 0.02, 0.24))
    shape.box(Surface.RUBBER, (1.39, 3.45, 1.06), (0.62, 0.02, 0.34))
    shape.prism(Surface.ARMOUR, [(-3.44, 1.12), (-3.19, 1.32), (-2.0, 1.32), (-2.15, 1.1), (-3.3, 1.04)], 1.695, 1.72)


def _suspension(shape: Shape) -> None:
    for wheel in ROAD_WHEELS:
        pivot = (wheel.y - 0.36, 0.62)
        shape.rod(Surface.DRAB, (1.05, *pivot), (1.14, *pivot), 0.09, 6)
        shape.rod(Surface.DRAB, (1.1, *pivot), (1.1, wheel.y, wheel.z + 0.02), 0.05, 4)
    for wheel in (IDLER, *ROLLERS, SPROCKET):
        shape.rod(Surface.DRAB, (1.05, wheel.y, wheel.z), (1.24, wheel.y, wheel.z), wheel.radius * 0.5, 6)


def _fittings(shape: Shape) -> None:
    shape.box(Surface.DRAB, (1.34, -3.0, 1.43), (0.36, 0.2, 0.17), 0.02)
    for x in (1.26, 1.42):
        shape.rod(Surface.HEADLAMP, (x, -3.115, 1.435), (x, -3.05, 1.435), 0.056)
    shape.box(Surface.DRAB, (1.38, 3.32, 1.5), (0.28, 0.08, 0.13))
    shape.box(Surface.TAIL_LAMP, (1.38, 3.36, 1.5), (0.2, 0.02, 0.07))
    for y, z in ((-3.42, 0.93), (3.27, 0.78)):
        shape.rod(Surface.STEEL, (0.66, y, z), (0.73, y, z), 0.095, 6)
    shape.box(Surface.ARMOUR, (1.33, 2.78, DECK_Z + 0.03), (0.4, 0.85, 0.11), 0.015)
    shape.rod(Surface.DRAB, (1.33, -1.6, DECK_Z - 0.02), (1.33, -1.6, DECK_Z + 0.02), 0.11)
    cable = [(1.66, -1.5, 1.58), (1.7, -0.6, 1.47), (1.705, 0.6, 1.44), (1.66, 1.7, 1.58)]
    for start, end in zip(cable, cable[1:]):
        shape.rod(Surface.STEEL, start, end, 0.02, 4)
    for x, y, z in (cable[0], cable[-1]):
        shape.box(Surface.STEEL, (x - 0.01, y, z), (0.07, 0.16, 0.08))


def _tools(shape: Shape) -> None:
    z = DECK_Z + 0.015
    for x in (1.36, -1.3):
        shape.rod(Surface.WOOD, (x, 1.0, z), (x, 1.95, z), 0.022, 4)
    shape.box(Surface.STEEL, (1.36, 2.05, z), (0.2, 0.28, 0.025))
    shape.box(Surface.STEEL, (-1.3, 1.95, z + 0.01), (0.22, 0.08, 0.07))
    shape.rod(Surface.STEEL, (-1.48, 0.8, z), (-1.48, 2.2, z), 0.018, 4)
