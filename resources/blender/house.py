"""A two-storey village house with a tiled roof, its door facing forward."""

from enum import IntEnum, auto
from pathlib import Path

import numpy as np

import atlas
from atlas import Texels
from pigment import Array, Canvas, band, box_distance, cell_values, noise, ramp, repeat
from shapes import Shape


class Surface(IntEnum):
    WALL = auto()
    ROOF = auto()
    RIDGE = auto()
    STONE = auto()
    BRICK = auto()
    TIMBER = auto()


_HALF_WIDTH, _HALF_DEPTH = 4.5, 3.5
_FOUNDATION_Z, _EAVES_Z, _RIDGE_Z = -1.5, 5.6, 8.2
_WINDOW_SIZE = (1.0, 1.3)
# Each wall's rotation from the front, its distance from the centre, and its windows as (across, height).
_WALLS = [
    (0, _HALF_DEPTH, [(-2.8, 1.8), (2.8, 1.8), (-2.8, 4.3), (0, 4.3), (2.8, 4.3)]),
    (180, _HALF_DEPTH, [(across, z) for across in (-2.8, 0, 2.8) for z in (1.8, 4.3)]),
    *((degrees, _HALF_WIDTH, [(across, z) for across in (-1.6, 1.6) for z in (1.8, 4.3)]) for degrees in (90, 270)),
]
_WHITE = (0.92, 0.91, 0.86)
_GLASS = (0.12, 0.17, 0.22)


def build(folder: Path) -> None:
    shape = Shape()
    shape.prism(Surface.WALL, [(-_HALF_DEPTH, _FOUNDATION_Z), (_HALF_DEPTH, _FOUNDATION_Z), (_HALF_DEPTH, _EAVES_Z),
                               (0, _RIDGE_Z), (-_HALF_DEPTH, _EAVES_Z)], -_HALF_WIDTH, _HALF_WIDTH)
    _roof(shape)
    for degrees, distance, windows in _WALLS:
        with shape.placed(degrees=degrees):
            for across, z in windows:
                shape.box(Surface.STONE, (across, -distance - 0.05, z - _WINDOW_SIZE[1] / 2 - 0.05), (1.2, 0.16, 0.1))
    for reach, top in ((0.6, 0.3), (0.95, 0.15)):
        shape.box(Surface.STONE, (0, -_HALF_DEPTH - reach / 2, (top + _FOUNDATION_Z) / 2),
                  (1.2 + reach, reach, top - _FOUNDATION_Z))
    with shape.placed((0, -_HALF_DEPTH, 0)):
        shape.prism(Surface.ROOF, [(0, 3.2), (-0.95, 2.72), (-0.95, 2.64), (0, 3.1)], -1.1, 1.1)
        for x in (-0.9, 0.9):
            shape.rod(Surface.TIMBER, (x, 0.03, 2.1), (x, -0.7, 2.74), 0.06, 4)
    house = shape.to_object("house", smooth_degrees=20)
    atlas.paint([house], _paint, "House", folder / "house.png", 1024, 1.0)


def _roof(shape: Shape) -> None:
    reach, half_length = _HALF_DEPTH + 0.45, _HALF_WIDTH + 0.35
    edge_z = _RIDGE_Z - (_RIDGE_Z - _EAVES_Z) * reach / _HALF_DEPTH
    shape.prism(Surface.ROOF, [(-reach, edge_z), (0, _RIDGE_Z), (reach, edge_z), (reach, edge_z + 0.18),
                               (0, _RIDGE_Z + 0.18), (-reach, edge_z + 0.18)], -half_length, half_length)
    shape.rod(Surface.RIDGE, (-half_length - 0.02, 0, _RIDGE_Z + 0.14), (half_length + 0.02, 0, _RIDGE_Z + 0.14),
              0.13, 6)
    shape.box(Surface.BRICK, (2.4, 0.9, 8.1), (0.9, 0.65, 1.8))
    shape.box(Surface.STONE, (2.4, 0.9, 9.05), (1.04, 0.79, 0.1))
    for x in (2.2, 2.6):
        shape.rod(Surface.RIDGE, (x, 0.9, 9.1), (x, 0.9, 9.45), 0.11, 6)


def _paint(texels: Texels) -> Canvas:
    x, y, z = texels.position.T
    across = np.where(np.abs(texels.normal[:, 0]) > 0.5, y, x)
    wall = texels.made_of(Surface.WALL)
    canvas = Canvas(len(x), (0.9, 0.84, 0.7))
    canvas.shade(0.9 + 0.16 * noise(texels.position, (0.5, 0.5, 2.0), 1))
    canvas.coat(_WHITE, wall * band(z, 3.1, 0.07, 0.015))
    corner = _HALF_WIDTH - np.abs(x) + _HALF_DEPTH - np.abs(y)
    quoins = (corner < 0.3 + 0.18 * (np.floor(z / 0.3) % 2)) * (z < _EAVES_Z)
    _courses(canvas, wall * quoins, np.ones_like(z), z, (4.0, 0.3), (0.72, 0.68, 0.6), (0.55, 0.52, 0.46))
    _courses(canvas, wall * (z < 0.6), across, z, (0.55, 0.3), (0.56, 0.54, 0.5), (0.38, 0.36, 0.33))
    _courses(canvas, texels.made_of(Surface.BRICK), across, z, (0.3, 0.15), (0.6, 0.32, 0.24), (0.62, 0.56, 0.5))
    canvas.coat((0.66, 0.64, 0.6), texels.made_of(Surface.STONE))
    _tiles(canvas, texels)
    for degrees, _, windows in _WALLS:
        sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
        facing = wall * (texels.normal @ (sine, -cosine, 0) > 0.9)
        for centre, height in windows:
            _window(canvas, facing, x * cosine + y * sine - centre, z - height)
    _door(canvas, wall * (texels.normal[:, 1] < -0.9), x, z)
    loft_light = np.hypot(y, z - 6.6)
    canvas.coat(_WHITE, wall * ramp(loft_light, 0.43, 0.4))
    canvas.coat(_GLASS, wall * ramp(loft_light, 0.33, 0.3) * ramp(np.minimum(np.abs(y), np.abs(z - 6.6)), 0.015, 0.04))
    canvas.shade(0.5 + 0.5 * texels.occlusion)
    return canvas


def _courses(canvas: Canvas, coverage: Array, u: Array, v: Array, size: tuple[float, float],
             colour: tuple[float, float, float], joint: tuple[float, float, float]) -> None:
    staggered = u + np.floor(v / size[1]) % 2 * size[0] / 2
    canvas.coat(colour, coverage)
    canvas.shade(0.85 + 0.3 * cell_values(staggered / size[0], v / size[1], 2), coverage)
    gap = np.minimum(np.abs(repeat(staggered, size[0])), np.abs(repeat(v, size[1])))
    canvas.coat(joint, coverage * ramp(gap, 0.03, 0.005))


def _tiles(canvas: Canvas, texels: Texels) -> None:
    x, _, z = texels.position.T
    roof, ridge = texels.made_of(Surface.ROOF), texels.made_of(Surface.RIDGE)
    canvas.coat((0.36, 0.25, 0.17), roof + texels.made_of(Surface.TIMBER))
    tiled = roof * (texels.normal[:, 2] > 0.3)
    _courses(canvas, tiled, x, z, (0.3, 0.21), (0.7, 0.35, 0.23), (0.38, 0.18, 0.13))
    canvas.shade(1.08 - 0.3 * (z / 0.21 % 1), tiled)
    canvas.coat((0.4, 0.38, 0.25), 0.4 * tiled * ramp(noise(texels.position, 1.3, 3, 4), 0.5, 0.8))
    canvas.coat((0.6, 0.3, 0.2), ridge)
    canvas.shade(1 - 0.35 * band(repeat(x, 0.4), 0, 0.015, 0.015), ridge)


def _rectangle(u: Array, v: Array, centre: tuple[float, float], size: tuple[float, float]) -> Array:
    return ramp(box_distance(u, v, centre, size), 0.012, -0.012)


def _window(canvas: Canvas, wall: Array, u: Array, v: Array) -> None:
    width, height = _WINDOW_SIZE
    u = np.abs(u)
    shutter = (width * 0.75, 0)
    canvas.coat((0.2, 0.35, 0.29), wall * _rectangle(u, v, shutter, (width * 0.46, height)))
    canvas.shade(0.72 + 0.4 * np.abs(repeat(v, 0.13)) / 0.065,
                 wall * _rectangle(u, v, shutter, (width * 0.3, height - 0.16)))
    canvas.coat((0.72, 0.68, 0.6), wall * _rectangle(u, v, (0, height / 2 + 0.09), (width + 0.24, 0.18)))
    canvas.coat(_WHITE, wall * _rectangle(u, v, (0, 0), _WINDOW_SIZE))
    panes = wall * _rectangle(u, v, (width * 0.23, 0), (width * 0.38, height - 0.16)) * (1 - band(v, 0.2, 0.025, 0.012))
    canvas.coat(_GLASS, panes)
    canvas.coat((0.4, 0.52, 0.62), 0.6 * panes * ramp(v, -0.5, 0.7))
    canvas.coat((0.7, 0.68, 0.62), 0.45 * panes * ramp(u + 0.12 * v, 0.27, 0.31))


def _door(canvas: Canvas, wall: Array, x: Array, z: Array) -> None:
    canvas.coat(_WHITE, wall * _rectangle(x, z, (0, 1.45), (1.35, 2.3)))
    canvas.coat((0.42, 0.24, 0.14), wall * _rectangle(x, z, (0, 1.38), (1.1, 2.16)))
    for height, colour in ((0.75, (0.32, 0.18, 0.1)), (1.38, (0.32, 0.18, 0.1)), (2.02, _GLASS)):
        canvas.coat(colour, wall * _rectangle(np.abs(x), z, (0.23, height), (0.32, 0.5)))
    canvas.coat((0.85, 0.7, 0.3), wall * ramp(np.hypot(x - 0.46, z - 1.3), 0.055, 0.03))
