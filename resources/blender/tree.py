"""A broadleaf tree made of opaque clumps of foliage."""

import math
from enum import IntEnum, auto
from pathlib import Path

import numpy as np
from mathutils import Vector

import atlas
from atlas import Texels
from pigment import Canvas, noise, ramp
from shapes import Point, Shape


class Surface(IntEnum):
    BARK = auto()
    LEAVES = auto()


# Centre, radius and number of sides.
_CLUMPS = [((0.1, 0.1, 5.45), 1.75, 8), ((1.4, 0.4, 4.2), 1.45, 7), ((-1.0, 1.15, 4.35), 1.4, 7),
           ((-1.25, -0.8, 4.0), 1.4, 7), ((0.55, -1.35, 4.45), 1.35, 7)]


def build(folder: Path) -> None:
    shape = Shape()
    random = np.random.RandomState(5)
    trunk = [(0, -0.5, 0.45), (0, 0.45, 0.27), (0.07, 2.2, 0.22), (0, 4.4, 0.12)]
    shape.loft(Surface.BARK, [_ring((x, 0, z), radius, 6, 0) for x, z, radius in trunk], capped=False)
    for index, (centre, _, _) in enumerate(_CLUMPS[1:]):
        fork = (0.06, 0, 1.8 + 0.17 * index)
        shape.loft(Surface.BARK, [_ring(fork, 0.17, 3, 0), _ring(centre, 0.08, 3, 0)], capped=False)
    for centre, radius, sides in _CLUMPS:
        _clump(shape, Vector(centre), radius, sides, random)
    tree = shape.to_object("tree", smooth_degrees=85)
    atlas.paint([tree], _paint, "Tree", folder / "tree.png", 512, 1.5)


def _ring(centre: Point, radius: float, sides: int, twist: float) -> list[Vector]:
    angles = [math.tau * (i + twist) / sides for i in range(sides)]
    return [Vector(centre) + Vector((math.cos(angle), math.sin(angle), 0)) * radius for angle in angles]


def _clump(shape: Shape, centre: Vector, radius: float, sides: int, random: np.random.RandomState) -> None:
    up = Vector((0, 0, radius))
    twist = random.rand()
    rings = [[point + Vector(random.uniform(-0.11, 0.11, 3)) * radius
              for point in _ring(centre + up * height, radius * width, sides, twist + 0.4 * level)]
             for level, (height, width) in enumerate(((-0.5, 0.78), (0.05, 1.02), (0.6, 0.72)))]
    shape.loft(Surface.LEAVES, [[centre - up * 0.72], *rings, [centre + up * 0.88]])


def _paint(texels: Texels) -> Canvas:
    position = texels.position
    canvas = Canvas(len(position), (0.22, 0.37, 0.15))
    sunlit = 0.14 * (ramp(position[:, 2], 3, 7) - 0.5) + 0.35 * (noise(position, 0.8, 1, 2) - 0.5)
    for seed, colour, threshold in ((2, (0.3, 0.46, 0.18), 0.42), (3, (0.39, 0.54, 0.21), 0.56),
                                    (4, (0.5, 0.62, 0.27), 0.7)):
        canvas.coat(colour, ramp(noise(position, 0.17, seed, 2) + sunlit, threshold, threshold + 0.05))
    canvas.shade(1 - 0.35 * ramp(noise(position, 0.14, 5, 2) - sunlit, 0.66, 0.76))
    bark = texels.made_of(Surface.BARK)
    canvas.coat((0.42, 0.33, 0.24), bark)
    canvas.shade(0.6 + 0.8 * noise(position, (0.07, 0.07, 0.7), 6), bark)
    canvas.shade(0.55 + 0.45 * texels.occlusion)
    return canvas
