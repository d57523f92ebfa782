"""The cab, box and chassis fittings that the lorry, tractor unit and semi-trailer share. Lengths are in metres."""

from typing import NamedTuple

import numpy as np

import vehicle
from atlas import Texels
from coachwork import Coachwork, Level, View, chamfered, panel
from pigment import Canvas, band, repeat
from vehicle import RunningGear
from vehicle_paint import Surface

_SWEEP = 0.06
_TANK_Z, _TANK_RADIUS = 0.76, 0.34


class Box(NamedTuple):
    """A cargo box. `sign_y` and `sign_z` place the stripe and chevrons on its flanks."""

    front: float
    back: float
    floor: float
    roof: float
    half_width: float
    sign_y: float
    sign_z: float


def cab(shape: Coachwork, gear: RunningGear, nose: float, back: float) -> None:
    """A flat-fronted cab over the front axle, from the bumper's tip at y = `nose` to the rear wall at y = `back`."""
    levels = [Level(z, nose + behind, back - ahead, half_width) for z, behind, ahead, half_width in (
        (0.45, 0.07, 0, 1.15), (0.85, 0.05, 0, 1.15), (1.7, 0.05, 0, 1.15),
        (2.56, 0.2, 0, 1.11), (2.67, 0.28, 0.03, 1.06), (2.71, 0.45, 0.13, 0.94))]
    shape.shell([Surface.UNDERSIDE] + [Surface.PAINT] * (len(levels) - 2), levels, (0.2, 0.06), _SWEEP)
    vehicle.cut_arches(shape, levels, gear, gear.axles["front"])
    window = [(nose + 0.39, 1.7), (nose + 1.38, 1.8), (nose + 1.38, 2.46), (nose + 0.51, 2.46)]
    shape.flanks(Surface.GLASS, chamfered(window, 0.05))
    shape.flanks(Surface.TRIM, panel(nose + 1.49, nose + 1.505, 1.05, 2.56))
    shape.inlay(Surface.GLASS, View.FRONT, chamfered([(-1.02, 1.75), (1.02, 1.75), (0.98, 2.5), (-0.98, 2.5)], 0.05))
    shape.inlay(Surface.GRILLE, View.FRONT, [(-0.56, 0.92), (0.56, 0.92), (0.74, 1.54), (-0.74, 1.54)])
    shape.pair(Surface.HEADLAMP, View.FRONT, [(0.64, 0.92), (0.95, 0.92), (0.95, 1.12), (0.7, 1.12)])
    shape.pair(Surface.INDICATOR, View.FRONT, panel(0.95, 1.1, 0.92, 1.12))
    shape.shell(Surface.TRIM, [Level(z, nose + inset, nose + 0.5, 1.17 - inset / 2)
                               for z, inset in ((0.38, 0.02), (0.8, 0), (0.85, 0.04))], (0.2, 0.02), _SWEEP)
    shape.inlay(Surface.PLATE, View.FRONT, panel(-0.26, 0.26, 0.55, 0.66), over=Surface.TRIM)
    shape.loft(Surface.PAINT, [
        [(-x, nose + behind, z), (x, nose + behind, z), (x + 0.1, back - 0.15, z), (-x - 0.1, back - 0.15, z)]
        for x, behind, z in ((0.82, 0.55, 2.69), (0.86, 1.05, 3.04), (0.9, 1.7, 3.26))])
    for side in (1, -1):
        with shape.placed(side=side):
            shape.box(Surface.TRIM, (1.165, nose + 0.42, 2.1), (0.12, 0.09, 0.42), taper=0.9)
            shape.box(Surface.TRIM, (1.15, nose + 1.32, 1.55), (0.04, 0.2, 0.05))


def cargo_box(shape: Coachwork, box: Box, hinge_heights: tuple[float, ...]) -> None:
    """A framed box with two rear doors, whose locking bars stand 0.03 m behind `box.back`."""
    front, back, floor, roof, x = box.front, box.back, box.floor, box.roof, box.half_width
    shape.box(Surface.PAINT, (0, (front + back) / 2, (floor + roof) / 2), (2 * x, back - front, roof - floor))
    shape.inlay(Surface.UNDERSIDE, View.BELOW, panel(-x, x, front, back))
    for bottom, top in ((floor, floor + 0.12), (roof - 0.08, roof)):
        shape.flanks(Surface.ALLOY, panel(front, back, bottom, top))
        shape.inlay(Surface.ALLOY, View.REAR, panel(-x, x, bottom, top))
    for y in (front, back - 0.08):
        shape.flanks(Surface.ALLOY, panel(y, y + 0.08, floor, roof))
    shape.pair(Surface.ALLOY, View.REAR, panel(x - 0.08, x, floor, roof))
    shape.flanks(Surface.LIVERY, panel(front, back, box.sign_z - 0.35, box.sign_z + 0.35))
    shape.inlay(Surface.TRIM, View.REAR, panel(-0.01, 0.01, floor, roof))
    for side in (1, -1):
        with shape.placed(side=side):
            shape.rod(Surface.STEEL, (0.22, back + 0.01, floor + 0.05), (0.22, back + 0.01, roof - 0.04), 0.02, 4)
    for z in hinge_heights:
        shape.pair(Surface.STEEL, View.REAR, panel(x - 0.28, x, z - 0.03, z + 0.03))
    shape.pair(Surface.STEEL, View.REAR, panel(0.22, 0.52, floor + 0.42, floor + 0.46))


def axle(shape: Coachwork, gear: RunningGear, y: float) -> None:
    shape.rod(Surface.UNDERSIDE, (-0.85, y, gear.radius), (0.85, y, gear.radius), 0.17, 4)


def lamp_bar(shape: Coachwork, y: float) -> None:
    """The tail lamps and number plate, on a beam that reaches 0.04 m either side of `y`."""
    shape.box(Surface.TRIM, (0, y, 0.9), (2.3, 0.08, 0.22))
    shape.inlay(Surface.PLATE, View.REAR, panel(-0.26, 0.26, 0.87, 0.98), over=Surface.TRIM)
    for surface, inner, outer in ((Surface.TAIL_LAMP, 0.68, 0.96), (Surface.INDICATOR, 0.96, 1.1)):
        shape.pair(surface, View.REAR, panel(inner, outer, 0.86, 0.98), over=Surface.TRIM)


def underrun_bar(shape: Coachwork, tail: float) -> None:
    """A bar on two posts that ends at y = `tail`, 0.465 m above the ground."""
    shape.box(Surface.STEEL, (0, tail - 0.05, 0.52), (2.3, 0.1, 0.11))
    for x in (0.38, -0.38):
        shape.box(Surface.UNDERSIDE, (x, tail - 0.13, 0.66), (0.1, 0.08, 0.34))


def mudguards(shape: Coachwork, first: float, last: float, top: float) -> None:
    """One guard a side over the axles from y = `first` to y = `last`, reaching up to z = `top`."""
    guard = [(first - 0.62, 0.45), (first - 0.58, 0.85), (first - 0.32, top - 0.04), (last + 0.32, top - 0.04),
             (last + 0.58, 0.85), (last + 0.62, 0.35)]
    for side in (1, -1):
        with shape.placed(side=side):
            shape.loft(Surface.UNDERSIDE, [
                [(x, y + (0.04 if y > last else -0.04) * out, z + 0.04 * out)
                 for x, out in ((0.45, 0), (1.18, 0), (1.18, 1), (0.45, 1))] for y, z in guard])


def fuel_tanks(shape: Coachwork, y: float) -> None:
    """One tank a side, 1.3 m long and centred on `y`."""
    for side in (1, -1):
        with shape.placed(side=side):
            shape.rod(Surface.ALLOY, (0.8, y - 0.65, _TANK_Z), (0.8, y + 0.65, _TANK_Z), _TANK_RADIUS, 10)


def paint_chevrons(canvas: Canvas, texels: Texels, box: Box) -> None:
    _, y, z = texels.position.T
    chevrons = y - box.sign_y - 0.8 * np.abs(z - box.sign_z)
    canvas.coat((0.2, 0.22, 0.26), texels.made_of(Surface.LIVERY) * band(repeat(chevrons, 0.5), 0, 0.13, 0.012)
                * band(chevrons, 1.5, 0.75))


def paint_tank_straps(canvas: Canvas, texels: Texels, tank_y: float) -> None:
    x, y, z = texels.position.T
    # The test of x spares the wheel rims, which are alloy too and are painted at the origin.
    tanks = texels.made_of(Surface.ALLOY) * (z < _TANK_Z + _TANK_RADIUS + 0.03) * (np.abs(x) > 0.4)
    canvas.coat((0.2, 0.2, 0.21), tanks * band(np.abs(y - tank_y), 0.4, 0.03, 0.01))
