"""A panel van, exactly five metres from bumper to bumper."""

from pathlib import Path

import numpy as np

import vehicle
import vehicle_paint
from atlas import Texels
from coachwork import Coachwork, Level, View, chamfered, panel
from pigment import Canvas, band
from vehicle import RunningGear
from vehicle_paint import Surface

_END_Y = 2.5
_GEAR = RunningGear({"front": -1.58, "rear": 1.52}, half_track=0.84, radius=0.35, width=0.23, holes=6)
_SWEEP = 0.11
_LEVELS = [
    Level(0.26, -2.4, 2.4, 0.935), Level(0.42, -2.44, 2.43, 0.96), Level(0.88, -2.44, 2.43, 0.96),
    Level(1.02, -2.38, 2.43, 0.96), Level(1.1, -2.22, 2.43, 0.96), Level(1.25, -1.66, 2.43, 0.95),
    Level(1.92, -0.98, 2.39, 0.875), Level(2.03, -0.78, 2.37, 0.84), Level(2.085, -0.5, 2.3, 0.75),
    Level(2.1, -0.2, 2.2, 0.6)]


def build(folder: Path) -> None:
    shape = Coachwork()
    shape.shell([Surface.UNDERSIDE] + [Surface.PAINT] * (len(_LEVELS) - 2), _LEVELS, (0.22, 0.1), _SWEEP)
    for y in _GEAR.axles.values():
        vehicle.cut_arches(shape, _LEVELS, _GEAR, y)
    _flanks(shape)
    _nose(shape)
    _tail(shape)
    _fittings(shape)
    vehicle.assemble(shape, _GEAR, _paint, folder / "van_details.png")


def _flanks(shape: Coachwork) -> None:
    shape.flanks(Surface.GLASS, chamfered([(-1.31, 1.24), (-0.22, 1.29), (-0.22, 1.85), (-0.71, 1.85)], 0.04))
    for y, top in ((-1.07, 1.2), (-0.12, 1.92), (1.02, 1.92)):
        shape.flanks(Surface.TRIM, panel(y - 0.006, y + 0.006, 0.42, top))
    shape.flanks(Surface.TRIM, panel(-0.12, 1.02, 1.908, 1.92))
    shape.flanks(Surface.TRIM, panel(1.02, 2.15, 1.25, 1.28))
    shape.flanks(Surface.TRIM, panel(-1.07, 1.02, 0.6, 0.68))


def _nose(shape: Coachwork) -> None:
    shape.inlay(Surface.GLASS, View.FRONT, chamfered([(-0.79, 1.29), (0.79, 1.29), (0.71, 1.88), (-0.71, 1.88)], 0.04))
    shape.inlay(Surface.GRILLE, View.FRONT, [(-0.4, 0.68), (0.4, 0.68), (0.49, 0.97), (-0.49, 0.97)])
    shape.pair(Surface.HEADLAMP, View.FRONT, [(0.5, 0.78), (0.94, 0.82), (0.94, 1.02), (0.56, 0.98)])
    shape.pair(Surface.INDICATOR, View.FRONT, panel(0.87, 1, 0.7, 1.1), over=Surface.HEADLAMP)


def _tail(shape: Coachwork) -> None:
    shape.pair(Surface.GLASS, View.REAR, chamfered([(0.08, 1.33), (0.72, 1.33), (0.67, 1.82), (0.08, 1.82)], 0.04))
    shape.inlay(Surface.TRIM, View.REAR, panel(-0.007, 0.007, 0.5, 1.92))
    for surface, bottom, top in ((Surface.TAIL_LAMP, 0.72, 1.02), (Surface.INDICATOR, 1.02, 1.1),
                                 (Surface.TAIL_LAMP, 1.1, 1.25)):
        shape.pair(surface, View.REAR, panel(0.8, 1, bottom, top))
    shape.inlay(Surface.TAIL_LAMP, View.REAR, panel(-0.16, 0.16, 1.95, 1.99))


def _fittings(shape: Coachwork) -> None:
    steps = ((0.25, 0.04), (0.31, 0), (0.56, 0), (0.62, 0.04))
    shape.shell(Surface.TRIM, [Level(z, inset - _END_Y, -2.02, 0.975 - inset / 2) for z, inset in steps],
                (0.22, 0.02), _SWEEP)
    shape.shell(Surface.TRIM, [Level(z, 1.96, _END_Y - inset, 0.975 - inset / 2) for z, inset in steps], (0.02, 0.12))
    for view in (View.FRONT, View.REAR):
        shape.inlay(Surface.PLATE, view, panel(-0.26, 0.26, 0.42, 0.53), over=Surface.TRIM)
    shape.pair(Surface.HEADLAMP, View.FRONT, panel(0.58, 0.72, 0.38, 0.45), over=Surface.TRIM)
    shape.box(Surface.TRIM, (-0.13, 2.435, 1.12), (0.16, 0.04, 0.04))
    for side in (1, -1):
        with shape.placed(side=side):
            shape.box(Surface.TRIM, (0.98, -1.16, 1.38), (0.12, 0.08, 0.24), bevel=0.02)
            for y in (-0.28, 0.05):
                shape.box(Surface.TRIM, (0.96, y, 1.1), (0.03, 0.17, 0.04))


def _paint(texels: Texels) -> Canvas:
    x, _, z = texels.position.T
    canvas = vehicle_paint.base_coat(texels)
    canvas.coat((0.3, 0.36, 0.44), texels.made_of(Surface.HEADLAMP)
                * band(np.hypot(np.abs(np.abs(x) - 0.705) - 0.075, z - 0.895), 0.055, 0.01))
    return canvas
