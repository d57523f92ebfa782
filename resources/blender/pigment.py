"""Noise, masks and colour mixing over arrays of texels. Colours are sRGB in 0..1."""

from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Colour = Sequence[float]

_LATTICE = 32


def noise(points: Array, size: float | Sequence[float], seed: int, octaves: int = 3) -> Array:
    """Value noise in 0..1 whose coarsest features are `size` across (one figure, or one per axis)."""
    lattice = np.random.RandomState(seed).rand(_LATTICE, _LATTICE, _LATTICE)
    total = np.zeros(len(points))
    for octave in range(octaves):
        scaled = points / np.asarray(size) * 2 ** octave + 0.37 + 5.3 * octave
        cell = np.floor(scaled).astype(int)
        upper = ramp(scaled - cell, 0, 1)
        weights = (1 - upper, upper)
        for i, j, k in np.ndindex(2, 2, 2):
            corner = lattice[tuple(((cell + (i, j, k)) % _LATTICE).T)]
            total += corner * weights[i][:, 0] * weights[j][:, 1] * weights[k][:, 2] / 2 ** octave
    total /= 2 - 2.0 ** (1 - octaves)
    return total


def cell_values(column: Array, row: Array, seed: int) -> Array:
    """One random value in 0..1 for each unit square."""
    table = np.random.RandomState(seed).rand(_LATTICE * 2, _LATTICE * 2)
    return np.asarray(table[np.floor(column).astype(int) % len(table), np.floor(row).astype(int) % len(table)])


def ramp(values: Array, zero_at: float, one_at: float) -> Array:
    t = np.clip((values - zero_at) / (one_at - zero_at), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def band(values: Array, centre: float, half_width: float, softness: float = 0.006) -> Array:
    return ramp(np.abs(values - centre), half_width + softness, half_width - softness)


def repeat(values: Array, period: float) -> Array:
    """Signed distance to the nearest multiple of the period."""
    return np.asarray((values + period / 2) % period - period / 2)


def box_distance(u: Array, v: Array, centre: Sequence[float], size: Sequence[float]) -> Array:
    """Negative inside the rectangle."""
    return np.asarray(np.maximum(np.abs(u - centre[0]) - size[0] / 2, np.abs(v - centre[1]) - size[1] / 2))


def ring_distance(u: Array, v: Array, radius: float, count: int) -> Array:
    """Distance to the nearest of `count` points spaced evenly round a circle."""
    angle = repeat(np.arctan2(v, u), 2 * np.pi / count)
    reach = np.hypot(u, v)
    return np.asarray(np.hypot(reach * np.cos(angle) - radius, reach * np.sin(angle)))


class Canvas:
    def __init__(self, count: int, colour: Colour) -> None:
        self.colours: Array = np.tile(np.asarray(colour, dtype=float), (count, 1))

    def coat(self, colour: Colour, coverage: Array) -> None:
        self.colours += (np.asarray(colour) - self.colours) * np.clip(coverage * 1.0, 0, 1)[:, None]

    def shade(self, factor: Array, coverage: Array | float = 1.0) -> None:
        self.colours *= (1 + (factor - 1) * coverage)[:, None]
