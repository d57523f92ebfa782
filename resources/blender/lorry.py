"""A three-axle box lorry with a flat-fronted cab."""

from pathlib import Path

import lorry_parts
import vehicle
import vehicle_paint
from atlas import Texels
from coachwork import Coachwork
from pigment import Canvas
from vehicle import RunningGear
from vehicle_paint import Surface

_END_Y = 4.0
_GEAR = RunningGear({"front": -2.72, "middle": 1.35, "rear": 2.55}, half_track=1.0, radius=0.5, width=0.32, holes=6)
_BOX = lorry_parts.Box(front=-1.82, back=3.97, floor=1.16, roof=3.3, half_width=1.2, sign_y=1.08, sign_z=2.3)
_TANK_Y = -1.05


def build(folder: Path) -> None:
    shape = Coachwork()
    lorry_parts.cab(shape, _GEAR, nose=-_END_Y, back=-1.95)
    lorry_parts.cargo_box(shape, _BOX, hinge_heights=(1.6, 2.25, 2.9))
    _chassis(shape)
    vehicle.assemble(shape, _GEAR, _paint, folder / "lorry_details.png")


def _chassis(shape: Coachwork) -> None:
    shape.box(Surface.UNDERSIDE, (0, 0.95, 0.91), (0.9, 5.9, 0.5))
    first, last = _GEAR.axles["middle"], _GEAR.axles["rear"]
    for y in (first, last):
        lorry_parts.axle(shape, _GEAR, y)
    lorry_parts.lamp_bar(shape, _END_Y - 0.1)
    lorry_parts.underrun_bar(shape, _END_Y)
    lorry_parts.mudguards(shape, first, last, top=1.15)
    for x in (0.8, -0.8):
        shape.box(Surface.TRIM, (x, 0.15, 0.78), (0.7, 0.8, 0.55))
    lorry_parts.fuel_tanks(shape, _TANK_Y)


def _paint(texels: Texels) -> Canvas:
    canvas = vehicle_paint.base_coat(texels)
    lorry_parts.paint_chevrons(canvas, texels, _BOX)
    lorry_parts.paint_tank_straps(canvas, texels, _TANK_Y)
    return canvas
