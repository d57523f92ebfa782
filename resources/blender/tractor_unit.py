"""A two-axle tractor unit with a sleeper cab, which pulls the semi-trailer. Lengths are in metres."""

from pathlib import Path

import lorry_parts
import vehicle
import vehicle_paint
from atlas import Texels
from coachwork import Coachwork, View, panel
from pigment import Canvas, band, repeat
from vehicle import RunningGear
from vehicle_paint import Surface

_END_Y = 2.95
_GEAR = RunningGear({"front": -1.55, "rear": 2.15}, half_track=1.0, radius=0.5, width=0.32, holes=6)
# The fifth wheel's top carries the trailer's floor, so nothing else behind the cab may be as high.
_FIFTH_WHEEL_Y, _FIFTH_WHEEL_Z = _GEAR.axles["rear"] - 0.37, 1.15
# The cab's back clears the trailer's front corners, which swing 1.73 m from the fifth wheel.
_CAB_BACK = _FIFTH_WHEEL_Y - 2.2
_FRAME_TOP = 0.98
_TANK_Y = 0.55


def build(folder: Path) -> None:
    shape = Coachwork()
    _cab(shape)
    _chassis(shape)
    _fifth_wheel(shape)
    vehicle.assemble(shape, _GEAR, _paint, folder / "tractor_unit_details.png")


def _cab(shape: Coachwork) -> None:
    lorry_parts.cab(shape, _GEAR, nose=-_END_Y, back=_CAB_BACK)
    shape.flanks(Surface.GLASS, panel(_CAB_BACK - 0.8, _CAB_BACK - 0.3, 2.1, 2.46, 0.05))
    shape.flanks(Surface.GRILLE, panel(_CAB_BACK - 0.7, _CAB_BACK - 0.2, 1.3, 1.58))
    shape.inlay(Surface.GLASS, View.REAR, panel(-0.6, 0.6, 2.05, 2.42, 0.05))
    shape.inlay(Surface.GRILLE, View.REAR, panel(-0.45, 0.45, 1.1, 1.55))
    shape.pair(Surface.HEADLAMP, View.REAR, panel(0.8, 0.96, 2.32, 2.42))


def _chassis(shape: Coachwork) -> None:
    rear = _GEAR.axles["rear"]
    start, end = _CAB_BACK - 0.05, _END_Y - 0.06
    for x in (0.38, -0.38):
        shape.box(Surface.UNDERSIDE, (x, (start + end) / 2, _FRAME_TOP - 0.16), (0.14, end - start, 0.32))
        shape.box(Surface.UNDERSIDE, (x, rear, 0.62), (0.1, 1.0, 0.12))
    for y in (0.9, _FIFTH_WHEEL_Y, 2.6):
        shape.box(Surface.UNDERSIDE, (0, y, _FRAME_TOP - 0.14), (0.62, 0.14, 0.2))
    lorry_parts.axle(shape, _GEAR, rear)
    shape.lathe(Surface.UNDERSIDE, (0, rear, _GEAR.radius), (0, 1, 0),
                [(-0.4, 0.08), (-0.15, 0.24), (0.15, 0.24), (0.26, 0.1)], 8)
    shape.rod(Surface.UNDERSIDE, (0, start, 0.68), (0, rear - 0.35, _GEAR.radius), 0.06, 6)
    lorry_parts.lamp_bar(shape, _END_Y - 0.04)
    lorry_parts.mudguards(shape, rear, rear, top=_FIFTH_WHEEL_Z - 0.03)
    lorry_parts.fuel_tanks(shape, _TANK_Y)
    shape.box(Surface.STEEL, (0, _CAB_BACK + 0.6, _FRAME_TOP + 0.015), (0.92, 1.1, 0.03))


def _fifth_wheel(shape: Coachwork) -> None:
    """A plate in two halves, with a slot between them that opens rearward to guide the kingpin in."""
    half = [(0, -0.45), (0.25, -0.41), (0.42, -0.25), (0.47, 0), (0.43, 0.25), (0.33, 0.45), (0.2, 0.45),
            (0.05, 0.12), (0.05, -0.03), (0, -0.06)]
    underside = _FIFTH_WHEEL_Z - 0.06
    for side in (1, -1):
        with shape.placed((0, _FIFTH_WHEEL_Y, 0), side=side):
            shape.loft(Surface.STEEL, [[(x, y, z) for x, y in half] for z in (underside, _FIFTH_WHEEL_Z)])
            shape.prism(Surface.UNDERSIDE, [(-0.3, _FRAME_TOP), (0.3, _FRAME_TOP), (0.12, underside),
                                            (-0.12, underside)], 0.3, 0.42)


def _paint(texels: Texels) -> Canvas:
    _, y, z = texels.position.T
    canvas = vehicle_paint.base_coat(texels)
    lorry_parts.paint_tank_straps(canvas, texels, _TANK_Y)
    catwalk = texels.made_of(Surface.STEEL) * band(z, _FRAME_TOP + 0.03, 0.01)
    canvas.coat((0.2, 0.2, 0.21), catwalk * band(repeat(y, 0.1), 0, 0.018, 0.01))
    return canvas
