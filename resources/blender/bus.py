"""A low-floor town bus with two doors on its right."""

from pathlib import Path

import numpy as np

import lettering
import vehicle
import vehicle_paint
from atlas import Texels
from coachwork import Coachwork, Level, View, panel
from pigment import Canvas
from vehicle import RunningGear
from vehicle_paint import Surface

_END_Y = 5.0
_GEAR = RunningGear({"front": -2.6, "rear": 2.4}, half_track=1.05, radius=0.47, width=0.3, holes=8)
_SWEEP = 0.07
_LEVELS = [
    Level(0.3, -4.93, 4.93, 1.19), Level(0.42, -4.95, 4.95, 1.21), Level(1.15, -4.95, 4.95, 1.21),
    Level(2.68, -4.8, 4.9, 1.19), Level(2.79, -4.73, 4.85, 1.13), Level(2.84, -4.55, 4.7, 0.98)]
_SILL, _LINTEL = 1.3, 2.42
_DOORS = [(-4.48, -3.3), (0.3, 1.6)]
_WINDOWS = {View.LEFT: [(-4.48, -3.3, 1), (-3.2, 4.5, 6)], View.RIGHT: [(-3.2, 0.2, 3), (1.7, 4.5, 2)]}
_BOARD_Z = 2.49


def build(folder: Path) -> None:
    shape = Coachwork()
    shape.shell([Surface.UNDERSIDE] + [Surface.PAINT] * (len(_LEVELS) - 2), _LEVELS, (0.24, 0.18), _SWEEP)
    for y in _GEAR.axles.values():
        vehicle.cut_arches(shape, _LEVELS, _GEAR, y)
    _flanks(shape)
    _nose(shape)
    _tail(shape)
    _fittings(shape)
    vehicle.assemble(shape, _GEAR, _paint, folder / "bus_details.png")


def _glaze(shape: Coachwork, view: View, start: float, end: float, bottom: float, panes: int) -> None:
    shape.inlay(Surface.TRIM, view, panel(start, end, bottom, _LINTEL))
    edges = np.linspace(start + 0.015, end - 0.015, panes + 1)
    for near, far in zip(edges, edges[1:]):
        shape.inlay(Surface.GLASS, view, panel(near + 0.035, far - 0.035, bottom + 0.05, _LINTEL - 0.05),
                    over=Surface.TRIM)


def _flanks(shape: Coachwork) -> None:
    for view, runs in _WINDOWS.items():
        for start, end, panes in runs:
            _glaze(shape, view, start, end, _SILL, panes)
    for start, end in _DOORS:
        _glaze(shape, View.RIGHT, start, end, 0.42, 2)
        shape.inlay(Surface.INDICATOR, View.RIGHT, panel(start, end, 0.37, 0.42), over=Surface.UNDERSIDE)
        shape.inlay(Surface.STEEL, View.RIGHT, panel(start, end, 1.15, 1.2), over=Surface.GLASS)
    shape.flanks(Surface.LIVERY, panel(-4.48, 4.5, 1.15, 1.23))
    shape.flanks(Surface.GRILLE, panel(3.55, 4.5, 0.64, 1.04))
    for y in (-1.6, -0.1, 3.3):
        shape.flanks(Surface.INDICATOR, panel(y - 0.06, y + 0.06, 0.54, 0.59))


def _nose(shape: Coachwork) -> None:
    shape.inlay(Surface.TRIM, View.FRONT, panel(-1.15, 1.15, 1.05, 2.68))
    shape.inlay(Surface.GLASS, View.FRONT, panel(-1.11, 1.11, 1.15, 2.28, 0.06), over=Surface.TRIM)
    shape.inlay(Surface.DISPLAY, View.FRONT, panel(-0.95, 0.95, _BOARD_Z - 0.16, _BOARD_Z + 0.16), over=Surface.TRIM)
    shape.inlay(Surface.GRILLE, View.FRONT, [(-0.42, 0.72), (0.42, 0.72), (0.5, 0.92), (-0.5, 0.92)])
    shape.pair(Surface.HEADLAMP, View.FRONT, [(0.6, 0.72), (0.98, 0.72), (0.98, 0.92), (0.68, 0.92)])
    shape.pair(Surface.INDICATOR, View.FRONT, panel(0.98, 1.13, 0.72, 0.92))


def _tail(shape: Coachwork) -> None:
    shape.inlay(Surface.GLASS, View.REAR, panel(-0.92, 0.92, 1.6, 2.26, 0.06))
    shape.inlay(Surface.DISPLAY, View.REAR, panel(-0.28, 0.28, _BOARD_Z - 0.16, _BOARD_Z + 0.16))
    shape.inlay(Surface.GRILLE, View.REAR, panel(-0.7, 0.7, 0.85, 1.4))
    for surface, bottom, top in ((Surface.HEADLAMP, 0.76, 0.85), (Surface.TAIL_LAMP, 0.85, 1.24),
                                 (Surface.INDICATOR, 1.24, 1.4), (Surface.TAIL_LAMP, 2.48, 2.58)):
        shape.pair(surface, View.REAR, panel(0.86, 1.03, bottom, top))


def _fittings(shape: Coachwork) -> None:
    steps = ((0.29, 0.04), (0.34, 0), (0.57, 0), (0.62, 0.04))
    shape.shell(Surface.TRIM, [Level(z, inset - _END_Y, -4.52, 1.225 - inset / 2) for z, inset in steps],
                (0.24, 0.02), _SWEEP)
    shape.shell(Surface.TRIM, [Level(z, 4.5, _END_Y - inset, 1.225 - inset / 2) for z, inset in steps], (0.02, 0.2))
    for view in (View.FRONT, View.REAR):
        shape.inlay(Surface.PLATE, view, panel(-0.26, 0.26, 0.4, 0.51), over=Surface.TRIM)
    shape.box(Surface.PAINT, (0, -1.4, 2.91), (1.6, 2.3, 0.18), bevel=0.04, taper=0.9)
    for y in (-3.6, 1.2, 3.4):
        shape.box(Surface.STEEL, (0, y, 2.86), (0.7, 0.7, 0.06), taper=0.9)
    for side in (1, -1):
        with shape.placed(side=side):
            shape.box(Surface.TRIM, (1.235, -4.6, 2.05), (0.12, 0.09, 0.4), bevel=0.02)


def _paint(texels: Texels) -> Canvas:
    x, y, z = texels.position.T
    canvas = vehicle_paint.base_coat(texels)
    rise = z - _BOARD_Z
    signs = np.where(y < 0, lettering.text(x, rise, "7 CENTRE", 0.21), lettering.text(-x, rise, "7", 0.21))
    canvas.coat((1.0, 0.72, 0.12), texels.made_of(Surface.DISPLAY) * signs)
    return canvas
