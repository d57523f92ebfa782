"""A three-axle box lorry with a flat-fronted cab."""

from pathlib import Path

import numpy as np

import vehicle
import vehicle_paint
from atlas import Texels
from coachwork import Coachwork, Level, View, chamfered, panel
from pigment import Canvas, band, repeat
from vehicle import RunningGear
from vehicle_paint import Surface

_END_Y = 4.0
_GEAR = RunningGear({"front": -2.72, "middle": 1.35, "rear": 2.55}, half_track=1.0, radius=0.5, width=0.32, holes=6)
_SWEEP = 0.06
_CAB = [
    Level(0.45, -3.93, -1.95, 1.15), Level(0.85, -3.95, -1.95, 1.15), Level(1.7, -3.95, -1.95, 1.15),
    Level(2.56, -3.8, -1.95, 1.11), Level(2.67, -3.72, -1.98, 1.06), Level(2.71, -3.55, -2.08, 0.94)]
_BOX_FRONT, _BOX_BACK = -1.82, 3.97
_BOX_FLOOR, _BOX_ROOF = 1.16, 3.3
_BOX_X = 1.2
_SIGN_Y, _SIGN_Z = 1.08, 2.3


def build(folder: Path) -> None:
    shape = Coachwork()
    _cab(shape)
    _box(shape)
    _chassis(shape)
    vehicle.assemble(shape, _GEAR, _paint, folder / "lorry_details.png")


def _cab(shape: Coachwork) -> None:
    shape.shell([Surface.UNDERSIDE] + [Surface.PAINT] * (len(_CAB) - 2), _CAB, (0.2, 0.06), _SWEEP)
    vehicle.cut_arches(shape, _CAB, _GEAR, _GEAR.axles["front"])
    shape.flanks(Surface.GLASS, chamfered([(-3.61, 1.7), (-2.62, 1.8), (-2.62, 2.46), (-3.49, 2.46)], 0.05))
    shape.flanks(Surface.TRIM, panel(-2.51, -2.495, 1.05, 2.56))
    shape.inlay(Surface.GLASS, View.FRONT, chamfered([(-1.02, 1.75), (1.02, 1.75), (0.98, 2.5), (-0.98, 2.5)], 0.05))
    shape.inlay(Surface.GRILLE, View.FRONT, [(-0.56, 0.92), (0.56, 0.92), (0.74, 1.54), (-0.74, 1.54)])
    shape.pair(Surface.HEADLAMP, View.FRONT, [(0.64, 0.92), (0.95, 0.92), (0.95, 1.12), (0.7, 1.12)])
    shape.pair(Surface.INDICATOR, View.FRONT, panel(0.95, 1.1, 0.92, 1.12))
    shape.shell(Surface.TRIM, [Level(z, inset - _END_Y, -3.5, 1.17 - inset / 2)
                               for z, inset in ((0.38, 0.02), (0.8, 0), (0.85, 0.04))], (0.2, 0.02), _SWEEP)
    shape.inlay(Surface.PLATE, View.FRONT, panel(-0.26, 0.26, 0.55, 0.66), over=Surface.TRIM)
    shape.loft(Surface.PAINT, [[(-x, front, z), (x, front, z), (x + 0.1, -2.1, z), (-x - 0.1, -2.1, z)]
                               for x, front, z in ((0.82, -3.45, 2.69), (0.86, -2.95, 3.04), (0.9, -2.3, 3.26))])
    for side in (1, -1):
        with shape.placed(side=side):
            shape.box(Surface.TRIM, (1.165, -3.58, 2.1), (0.12, 0.09, 0.42), taper=0.9)
            shape.box(Surface.TRIM, (1.15, -2.68, 1.55), (0.04, 0.2, 0.05))


def _box(shape: Coachwork) -> None:
    shape.box(Surface.PAINT, (0, (_BOX_FRONT + _BOX_BACK) / 2, (_BOX_FLOOR + _BOX_ROOF) / 2),
              (2 * _BOX_X, _BOX_BACK - _BOX_FRONT, _BOX_ROOF - _BOX_FLOOR))
    shape.inlay(Surface.UNDERSIDE, View.BELOW, panel(-2, 2, _BOX_FRONT, _END_Y))
    for bottom, top in ((_BOX_FLOOR, _BOX_FLOOR + 0.12), (_BOX_ROOF - 0.08, _BOX_ROOF)):
        shape.flanks(Surface.ALLOY, panel(_BOX_FRONT, _BOX_BACK, bottom, top))
        shape.inlay(Surface.ALLOY, View.REAR, panel(-_BOX_X, _BOX_X, bottom, top))
    for y in (_BOX_FRONT, _BOX_BACK - 0.08):
        shape.flanks(Surface.ALLOY, panel(y, y + 0.08, _BOX_FLOOR, _BOX_ROOF))
    shape.pair(Surface.ALLOY, View.REAR, panel(_BOX_X - 0.08, _BOX_X, _BOX_FLOOR, _BOX_ROOF))
    shape.flanks(Surface.LIVERY, panel(_BOX_FRONT, _BOX_BACK, _SIGN_Z - 0.35, _SIGN_Z + 0.35))
    shape.inlay(Surface.TRIM, View.REAR, panel(-0.01, 0.01, _BOX_FLOOR, _BOX_ROOF))
    for side in (1, -1):
        with shape.placed(side=side):
            shape.rod(Surface.STEEL, (0.22, 3.98, _BOX_FLOOR + 0.05), (0.22, 3.98, _BOX_ROOF - 0.04), 0.02, 4)
    for z in (1.6, 2.25, 2.9):
        shape.pair(Surface.STEEL, View.REAR, panel(0.92, _BOX_X, z - 0.03, z + 0.03))
    shape.pair(Surface.STEEL, View.REAR, panel(0.22, 0.52, 1.58, 1.62))


def _chassis(shape: Coachwork) -> None:
    shape.box(Surface.UNDERSIDE, (0, 0.95, 0.91), (0.9, 5.9, 0.5))
    first, last = _GEAR.axles["middle"], _GEAR.axles["rear"]
    for y in (first, last):
        shape.rod(Surface.UNDERSIDE, (-0.85, y, _GEAR.radius), (0.85, y, _GEAR.radius), 0.17, 4)
    shape.box(Surface.TRIM, (0, 3.9, 0.9), (2.3, 0.08, 0.22))
    shape.box(Surface.STEEL, (0, 3.95, 0.52), (2.3, 0.1, 0.11))
    shape.inlay(Surface.PLATE, View.REAR, panel(-0.26, 0.26, 0.87, 0.98), over=Surface.TRIM)
    for surface, inner, outer in ((Surface.TAIL_LAMP, 0.68, 0.96), (Surface.INDICATOR, 0.96, 1.1)):
        shape.pair(surface, View.REAR, panel(inner, outer, 0.86, 0.98), over=Surface.TRIM)
    guard = [(first - 0.62, 0.45), (first - 0.58, 0.85), (first - 0.32, 1.11), (last + 0.32, 1.11),
             (last + 0.58, 0.85), (last + 0.62, 0.35)]
    for side in (1, -1):
        with shape.placed(side=side):
            shape.loft(Surface.UNDERSIDE, [
                [(x, y + (0.04 if y > last else -0.04) * out, z + 0.04 * out)
                 for x, out in ((0.45, 0), (1.18, 0), (1.18, 1), (0.45, 1))] for y, z in guard])
            shape.box(Surface.UNDERSIDE, (0.38, 3.87, 0.66), (0.1, 0.08, 0.34))
            shape.box(Surface.TRIM, (0.8, 0.15, 0.78), (0.7, 0.8, 0.55))
            shape.rod(Surface.ALLOY, (0.8, -1.7, 0.76), (0.8, -0.4, 0.76), 0.34, 10)


def _paint(texels: Texels) -> Canvas:
    _, y, z = texels.position.T
    canvas = vehicle_paint.base_coat(texels)
    chevrons = y - _SIGN_Y - 0.8 * np.abs(z - _SIGN_Z)
    canvas.coat((0.2, 0.22, 0.26), texels.made_of(Surface.LIVERY) * band(repeat(chevrons, 0.5), 0, 0.13, 0.012)
                * band(chevrons, 1.5, 0.75))
    canvas.coat((0.2, 0.2, 0.21), texels.made_of(Surface.ALLOY) * (z < _BOX_FLOOR - 0.03)
                * band(np.abs(y + 1.05), 0.4, 0.03, 0.01))
    return canvas
