"""A five-door hatchback whose paint is left untextured for the program to tint."""

from pathlib import Path

import bpy
import numpy as np

import atlas
import car_body
import scene
from atlas import Texels
from car_body import AXLES, WHEEL_RADIUS, Surface
from pigment import Canvas, band, ramp, repeat
from shapes import SURFACE_LAYER, Shape

_WHEEL_X = 0.775
_SPOKES = 5
_COLOURS = {
    Surface.GLASS: (0.1, 0.14, 0.18), Surface.TYRE: (0.15, 0.15, 0.15), Surface.ALLOY: (0.8, 0.81, 0.83),
    Surface.HEADLAMP: (0.86, 0.9, 0.95), Surface.TAIL_LAMP: (0.72, 0.06, 0.05), Surface.PLATE: (0.93, 0.92, 0.85),
    Surface.GRILLE: (0.05, 0.05, 0.05),
}


def build(folder: Path) -> None:
    body = car_body.build()
    wheels = [_wheel(f"wheel_{axle}_{side}", sign, y)
              for axle, y in AXLES.items() for side, sign in (("left", 1), ("right", -1))]
    atlas.paint([body, *wheels], _paint, "Details", folder / "car_details.png", 768, 0.04)
    body.data.materials.append(scene.plain_material("Paint", 0.9))
    for face, surface in zip(body.data.polygons, body.data.attributes[SURFACE_LAYER].data):
        face.material_index = int(surface.value == Surface.PAINT)


def _wheel(name: str, side: int, y: float) -> bpy.types.Object:
    shape = Shape()
    with shape.placed(side=side):
        shape.lathe([Surface.TYRE] * 3 + [Surface.ALLOY, Surface.TRIM], (0, 0, 0), (1, 0, 0), [
            (-0.105, WHEEL_RADIUS), (0.08, WHEEL_RADIUS), (0.108, 0.29), (0.105, 0.228), (0.1, 0.205), (0.04, 0.2)], 20)
        shape.lathe(Surface.ALLOY, (0, 0, 0), (1, 0, 0), [(0.04, 0.07), (0.112, 0.055)], _SPOKES * 2)
        for spoke in range(_SPOKES):
            with shape.placed(degrees=360 * spoke / _SPOKES, axis="X"):
                shape.loft(Surface.ALLOY, [[(0.06, -half, z), (0.1, -half, z), (0.1, half, z), (0.06, half, z)]
                                           for z, half in ((0.03, 0.032), (0.21, 0.022))], capped=False)
    wheel = shape.to_object(name)
    wheel.location = (side * _WHEEL_X, y, WHEEL_RADIUS)
    return wheel


def _paint(texels: Texels) -> Canvas:
    x, _, z = texels.position.T
    canvas = Canvas(len(x), (0.16, 0.16, 0.17))
    for surface, colour in _COLOURS.items():
        canvas.coat(colour, texels.made_of(surface))
    canvas.coat((0.3, 0.4, 0.5), 0.8 * texels.made_of(Surface.GLASS) * ramp(z, 1.0, 1.5))
    canvas.coat((0.35, 0.35, 0.36), texels.made_of(Surface.GRILLE) * band(repeat(z, 0.045), 0, 0.008))
    headlamp = texels.made_of(Surface.HEADLAMP)
    canvas.coat((0.3, 0.36, 0.44), headlamp * band(np.hypot(np.abs(np.abs(x) - 0.57) - 0.06, z - 0.65), 0.045, 0.01))
    canvas.coat((0.95, 0.55, 0.1), headlamp * ramp(np.abs(x), 0.72, 0.73))
    canvas.coat((0.9, 0.8, 0.75), texels.made_of(Surface.TAIL_LAMP) * ramp(np.abs(x), 0.51, 0.5))
    canvas.coat((0.2, 0.2, 0.22), texels.made_of(Surface.PLATE) * band(repeat(x, 0.06), 0, 0.016) * (np.abs(x) > 0.03)
                * (np.abs(x) < 0.21) * (band(z, 0.44, 0.025) + band(z, 0.68, 0.025)))
    canvas.shade(0.5 + 0.5 * texels.occlusion, texels.made_of(Surface.ALLOY, Surface.TYRE, Surface.TRIM))
    return canvas
