"""A two-axle box semi-trailer for the tractor unit. Lengths are in metres."""

from pathlib import Path

import lorry_parts
import vehicle
import vehicle_paint
from atlas import Texels
from coachwork import Coachwork, View, panel
from pigment import Canvas
from vehicle import RunningGear
from vehicle_paint import Surface

_END_Y = 6.0
_BOX = lorry_parts.Box(front=-_END_Y, back=_END_Y - 0.03, floor=1.15, roof=3.9, half_width=1.25, sign_y=3.0, sign_z=2.6)
# The kingpin is not modelled, because the floor lies flat on the tractor unit's fifth wheel.
_KINGPIN_Y = _BOX.front + 1.2
# Nothing hangs below the floor ahead of the neck's end, which leaves the tractor unit room to turn.
_NECK_END_Y = _BOX.front + 3.0
_LEG_X, _LEG_Y = 0.7, _KINGPIN_Y + 2.4
_BOGIE_Y = _KINGPIN_Y + 7.7
_GEAR = RunningGear({"front": _BOGIE_Y - 0.65, "rear": _BOGIE_Y + 0.65},
                    half_track=1.0, radius=0.5, width=0.32, holes=6)


def build(folder: Path) -> None:
    shape = Coachwork()
    _box(shape)
    _chassis(shape)
    _landing_gear(shape)
    _side_guards(shape)
    vehicle.assemble(shape, _GEAR, _paint, folder / "semi_trailer_details.png")


def _box(shape: Coachwork) -> None:
    lorry_parts.cargo_box(shape, _BOX, hinge_heights=(1.6, 2.22, 2.84, 3.46))
    x, floor, roof = _BOX.half_width, _BOX.floor, _BOX.roof
    for bottom, top in ((floor, floor + 0.12), (roof - 0.08, roof)):
        shape.inlay(Surface.ALLOY, View.FRONT, panel(-x, x, bottom, top))
    shape.pair(Surface.ALLOY, View.FRONT, panel(x - 0.08, x, floor, roof))
    shape.inlay(Surface.TRIM, View.FRONT, panel(-0.35, 0.35, 1.5, 1.7))
    for surface, view in ((Surface.HEADLAMP, View.FRONT), (Surface.TAIL_LAMP, View.REAR)):
        shape.pair(surface, view, panel(x - 0.26, x - 0.1, roof - 0.07, roof - 0.01), over=Surface.ALLOY)
    for y in (-5.4, -2.7, 0, 2.7, 5.4):
        shape.flanks(Surface.INDICATOR, panel(y - 0.07, y + 0.07, floor + 0.03, floor + 0.09), over=Surface.ALLOY)


def _chassis(shape: Coachwork) -> None:
    first, last = _GEAR.axles["front"], _GEAR.axles["rear"]
    floor, end = _BOX.floor, _END_Y - 0.12
    rail = [(_NECK_END_Y + 0.05, floor), (_LEG_Y - 0.1, 0.78), (end, 0.78), (end, floor)]
    for side in (1, -1):
        with shape.placed(side=side):
            shape.prism(Surface.UNDERSIDE, rail, 0.31, 0.45)
            for y in (first, last):
                shape.prism(Surface.UNDERSIDE, [(y - 0.5, 0.78), (y - 0.1, 0.5), (y + 0.35, 0.5), (y + 0.35, 0.78)],
                            0.33, 0.43)
    for y in (-1.3, -0.1, 1.1, 4.6, 5.4):
        shape.box(Surface.UNDERSIDE, (0, y, floor - 0.05), (2.36, 0.08, 0.1))
    for y in (first, last):
        lorry_parts.axle(shape, _GEAR, y)
    lorry_parts.lamp_bar(shape, _END_Y - 0.1)
    lorry_parts.underrun_bar(shape, _END_Y)
    lorry_parts.mudguards(shape, first, last, top=floor - 0.01)


def _landing_gear(shape: Coachwork) -> None:
    """Only the fixed sleeves, since the program draws the legs that slide out of them."""
    bottom = 0.7
    for x in (_LEG_X, -_LEG_X):
        shape.box(Surface.STEEL, (x, _LEG_Y, (bottom + _BOX.floor) / 2), (0.16, 0.16, _BOX.floor - bottom))
    shape.box(Surface.UNDERSIDE, (0, _LEG_Y, 0.98), (2 * _LEG_X, 0.1, 0.2))


def _side_guards(shape: Coachwork) -> None:
    start, end = _LEG_Y + 0.4, _GEAR.axles["front"] - 0.75
    for side in (1, -1):
        with shape.placed(side=side):
            for z in (0.6, 0.88):
                shape.box(Surface.ALLOY, (1.2, (start + end) / 2, z), (0.04, end - start, 0.1))
            for y in (start + 0.25, (start + end) / 2, end - 0.25):
                shape.box(Surface.UNDERSIDE, (1.155, y, (0.56 + _BOX.floor) / 2), (0.05, 0.07, _BOX.floor - 0.56))


def _paint(texels: Texels) -> Canvas:
    canvas = vehicle_paint.base_coat(texels)
    lorry_parts.paint_chevrons(canvas, texels, _BOX)
    return canvas
