"""The hatchback's bodywork, glazing and trim."""

import math
from enum import IntEnum, auto

import bpy
import numpy as np
from mathutils import Vector

from shapes import Point, Shape


class Surface(IntEnum):
    PAINT = auto()
    TRIM = auto()
    GLASS = auto()
    TYRE = auto()
    ALLOY = auto()
    HEADLAMP = auto()
    TAIL_LAMP = auto()
    GRILLE = auto()
    PLATE = auto()


WHEEL_RADIUS = 0.32
AXLES = {"front": -1.3, "rear": 1.35}

_ARCH_RADIUS = 0.385
_ARCH_ANGLES = [math.radians(degrees) for degrees in (-18, 12, 38, 64, 90, 116, 142, 168, 198)]
_END_Y = 2.13
# y, half width, height of the shoulder, height of the sill
_PROFILE = np.array([
    (-_END_Y, 0.74, 0.72, 0.24), (-2.03, 0.82, 0.77, 0.21), (-1.7, 0.875, 0.85, 0.2), (-1.0, 0.885, 0.94, 0.2),
    (0.2, 0.89, 0.96, 0.2), (1.7, 0.875, 1.01, 0.2), (2.03, 0.83, 1.0, 0.27), (_END_Y, 0.76, 0.95, 0.32)])
# The foot and head of each pillar, front to back.
_PILLARS = [((0.79, -0.98, 0.92), (0.61, -0.18, 1.4)), ((0.815, 0.22, 0.95), (0.635, 0.34, 1.445)),
            ((0.81, 1.15, 0.98), (0.625, 1.02, 1.435)), ((0.76, 1.94, 0.99), (0.585, 1.58, 1.39))]


def build() -> bpy.types.Object:
    shape = Shape()
    for side in (1, -1):
        with shape.placed(side=side):
            _lower_body(shape)
            _cabin(shape)
            _side_trim(shape)
            _end_trim(shape)
    shape.box(Surface.TRIM, (0, 0, 0.47), (1.26, 3.7, 0.56))
    shape.weld()
    return shape.to_object("body", smooth_degrees=38)


def _profile(y: float) -> list[float]:
    return [float(np.interp(y, _PROFILE[:, 0], column)) for column in _PROFILE.T[1:]]


def _flank_x(y: float, z: float) -> float:
    half_width, shoulder, _ = _profile(y)
    return half_width - float(np.interp(z, (0.2, 0.5, shoulder - 0.1, shoulder), (0.035, 0, 0.005, 0.06)))


def _bowed(x: float, y: float, z: float) -> Point:
    """Sweeps the corners back, so that the nose and tail are curved when seen from above."""
    return (x, y - math.copysign(0.2 * x * x * max(0, (abs(y) - 1.75) / (_END_Y - 1.75)), y), z)


def _section(y: float, arch_z: float) -> list[Point]:
    """Half a cross-section, from under the floor to the top of the centre line."""
    half_width, shoulder, sill = _profile(y)
    bottom = max(sill, arch_z)
    heights = [max(z, bottom + 0.01 * i) for i, z in enumerate((sill, sill + 0.09, 0.5, shoulder - 0.1, shoulder))]
    outline = [(0, bottom), *((_flank_x(y, z), z) for z in heights),
               (half_width * 0.75, shoulder + 0.03), (half_width * 0.4, shoulder + 0.05), (0, shoulder + 0.055)]
    return [_bowed(x, y, z) for x, z in outline]


def _arch(axle_y: float, radius: float) -> list[tuple[float, float]]:
    return [(axle_y - radius * math.cos(angle), WHEEL_RADIUS + radius * math.sin(angle)) for angle in _ARCH_ANGLES]


def _lower_body(shape: Shape) -> None:
    stations = [(y, 0.0) for y in (-_END_Y, -2.03, -1.76, -0.84, 0.2, 0.89, 1.81, 2.03, _END_Y)]
    for axle_y in AXLES.values():
        arch = _arch(axle_y, _ARCH_RADIUS)[1:-1]
        stations += [(arch[0][0] - 0.005, 0), *arch, (arch[-1][0] + 0.005, 0)]
    sections = [_section(y, z) for y, z in sorted(stations)]
    for front, back in zip(sections, sections[1:]):
        for i in range(len(front) - 1):
            shape.face(Surface.TRIM if i < 2 else Surface.PAINT, [front[i], back[i], back[i + 1], front[i + 1]])
    for y, section in ((-_END_Y, sections[0]), (_END_Y, sections[-1])):
        _end_panel(shape, y, section)


def _end_panel(shape: Shape, y: float, section: list[Point]) -> None:
    rows = [[_bowed(top[0] * x / section[5][0], y, z) for top in section[:4:-1]] for x, _, z in section[1:5]]
    rows.append(section[:4:-1])
    for row, (lower, upper) in enumerate(zip(rows, rows[1:])):
        for i in range(len(lower) - 1):
            corners = [lower[i], lower[i + 1], upper[i + 1], upper[i]]
            shape.face(Surface.PAINT if row else Surface.TRIM, corners if y < 0 else corners[::-1])


def _glazed(shape: Shape, corners: list[Point], margins: tuple[float, float, float, float]) -> None:
    """A painted frame round a pane. Margins are fractions of the quad: first side, second side, bottom and top."""
    a, b, c, d = (Vector(corner) for corner in corners)
    first, second, bottom, top = margins
    pane = [a.lerp(b, u).lerp(d.lerp(c, u), v)
            for u, v in ((first, bottom), (1 - second, bottom), (1 - second, 1 - top), (first, 1 - top))]
    shape.face(Surface.GLASS, pane)
    for i, margin in enumerate((bottom, second, top, first)):
        if margin:
            shape.face(Surface.PAINT, [corners[i], corners[(i + 1) % 4], pane[(i + 1) % 4], pane[i]])


def _cabin(shape: Shape) -> None:
    margins = [(0.09, 0.04, 0.1, 0.1), (0.05, 0.04, 0.1, 0.1), (0.04, 0.45, 0.1, 0.12)]
    for (foot, head), (next_foot, next_head), margin in zip(_PILLARS, _PILLARS[1:], margins):
        _glazed(shape, [foot, next_foot, next_head, head], margin)
    roof = [[(x, y, z), (x * 0.8, y + bow * 0.45, z + 0.035), (0, y + bow, z + 0.055)]
            for (_, (x, y, z)), bow in zip(_PILLARS, (-0.07, 0, 0, 0.06))]
    for front, back in zip(roof, roof[1:]):
        for i in range(2):
            shape.face(Surface.PAINT, [front[i], back[i], back[i + 1], front[i + 1]])
    scuttle: list[Point] = [_PILLARS[0][0], (0.64, -1.09, 0.94), (0, -1.19, 0.95)]
    _glazed(shape, [scuttle[1], scuttle[0], roof[0][0], roof[0][1]], (0, 0.4, 0.07, 0.06))
    _glazed(shape, [scuttle[2], scuttle[1], roof[0][1], roof[0][2]], (0, 0, 0.07, 0.06))
    tailgate: list[Point] = [_PILLARS[-1][0], (0.6, 2.01, 1.0), (0, 2.08, 1.01)]
    _glazed(shape, [tailgate[0], tailgate[1], roof[-1][1], roof[-1][0]], (0.6, 0, 0.18, 0.12))
    _glazed(shape, [tailgate[1], tailgate[2], roof[-1][2], roof[-1][1]], (0, 0, 0.18, 0.12))


def _side_trim(shape: Shape) -> None:
    for axle_y in AXLES.values():
        edges = [[(_flank_x(y, z) + proud, y, z) for y, z in _arch(axle_y, _ARCH_RADIUS + extra)]
                 for extra, proud in ((-0.02, -0.05), (-0.02, 0.018), (0.035, 0.006))]
        for inner, outer in zip(edges, edges[1:]):
            for i in range(len(inner) - 1):
                shape.face(Surface.TRIM, [inner[i], inner[i + 1], outer[i + 1], outer[i]])
    for y, bottom in ((-0.82, 0.29), (0.22, 0.29), (1.15, 0.68)):
        shoulder = _profile(y)[1]
        heights = sorted({bottom, max(bottom, 0.5), shoulder - 0.1, shoulder})
        for low, high in zip(heights, heights[1:]):
            shape.face(Surface.TRIM, [(_flank_x(y, z) + 0.004, y + dy, z) for dy, z in (
                (-0.005, low), (0.005, low), (0.005, high), (-0.005, high))])
    for y in (0.06, 0.98):
        shape.box(Surface.TRIM, (0.89, y, 0.8 + 0.03 * y), (0.03, 0.16, 0.03))
    shape.box(Surface.PAINT, (0.92, -0.66, 1.03), (0.18, 0.08, 0.1), taper=0.8)
    shape.box(Surface.TRIM, (0.84, -0.66, 0.975), (0.14, 0.05, 0.03))


def _end_patch(shape: Shape, surface: Surface, y: float, columns: list[tuple[float, float, float]]) -> None:
    """A patch lying just proud of the nose or tail; each column is (x, bottom, top)."""
    y += math.copysign(0.008, y)
    for (x, bottom, top), (next_x, next_bottom, next_top) in zip(columns, columns[1:]):
        corners = [_bowed(x, y, bottom), _bowed(next_x, y, next_bottom), _bowed(next_x, y, next_top), _bowed(x, y, top)]
        shape.face(surface, corners if y < 0 else corners[::-1])


def _end_trim(shape: Shape) -> None:
    _end_patch(shape, Surface.HEADLAMP, -_END_Y, [(0.4, 0.61, 0.7), (0.55, 0.59, 0.71), (0.75, 0.6, 0.7)])
    _end_patch(shape, Surface.GRILLE, -_END_Y, [(0, 0.59, 0.7), (0.3, 0.59, 0.7), (0.38, 0.62, 0.7)])
    _end_patch(shape, Surface.TAIL_LAMP, _END_Y, [(0.4, 0.8, 0.9), (0.56, 0.77, 0.91), (0.77, 0.76, 0.89)])
    _end_patch(shape, Surface.PLATE, _END_Y, [(0, 0.625, 0.735), (0.26, 0.625, 0.735)])
    _end_patch(shape, Surface.PLATE, -_END_Y - 0.04, [(0, 0.39, 0.49), (0.26, 0.39, 0.49)])
    _end_patch(shape, Surface.GRILLE, -_END_Y - 0.03, [(0, 0.3, 0.38), (0.3, 0.3, 0.38), (0.55, 0.3, 0.37)])
    for y, bottom, top in ((-_END_Y, 0.27, 0.5), (_END_Y, 0.36, 0.56)):
        _bumper(shape, y, bottom, top)
    for surface, y, z, rise in ((Surface.HEADLAMP, -2.03, 0.6, 0.1), (Surface.TAIL_LAMP, 2.03, 0.76, 0.13)):
        end = math.copysign(_END_Y + 0.008, y)
        corners = [_bowed(_flank_x(along, z) + 0.01, along, height)
                   for along, height in ((end, z), (y, z + 0.03), (y, z + rise), (end, z + rise))]
        shape.face(surface, corners if y < 0 else corners[::-1])


def _bumper(shape: Shape, y: float, bottom: float, top: float) -> None:
    rows = [[_bowed(x, y + math.copysign(proud, y), z) for x in (0, 0.3, 0.55, _flank_x(y, z) - proud / 2)]
            for z, proud in ((bottom, 0), (bottom + 0.03, 0.03), (top - 0.03, 0.03), (top, 0))]
    faces = [[lower[i], lower[i + 1], upper[i + 1], upper[i]] for lower, upper in zip(rows, rows[1:]) for i in range(3)]
    for corners in [*faces, [row[-1] for row in reversed(rows)]]:
        shape.face(Surface.TRIM, corners if y < 0 else corners[::-1])
