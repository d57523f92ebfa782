"""Writes 256-colour PNG files, which are about a third of the size of true-colour ones."""

import struct
import zlib
from pathlib import Path

import numpy as np

from pigment import Array

_PALETTE_SIZE = 256


def write(path: Path, image: Array) -> None:
    """The image is rows x columns x RGB in 0..1, bottom row first."""
    height, width, _ = image.shape
    palette, indices = _quantise(np.rint(np.clip(image[::-1], 0, 1) * 255).astype(int).reshape(-1, 3))
    rows = np.pad(indices.reshape(height, width), ((0, 0), (1, 0)))  # Each row starts with filter type 0.
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))
        + _chunk(b"PLTE", palette.tobytes()) + _chunk(b"IDAT", zlib.compress(rows.tobytes(), 9)) + _chunk(b"IEND", b""))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _quantise(pixels: Array) -> tuple[Array, Array]:
    """Splits the distinct colours regardless of their frequency, so that small details keep their hue."""
    _, first, inverse = np.unique(pixels @ (65536, 256, 1), return_index=True, return_inverse=True)
    colours = pixels[first]
    groups = [np.arange(len(colours))]
    errors = [1.0]
    while len(groups) < min(_PALETTE_SIZE, len(colours)):
        worst = int(np.argmax(errors))
        group = groups.pop(worst)
        errors.pop(worst)
        channel = colours[group, colours[group].var(axis=0).argmax()]
        for half in (group[channel <= channel.mean()], group[channel > channel.mean()]):
            groups.append(half)
            errors.append(colours[half].var(axis=0).sum() * len(half))
    lookup = np.zeros(len(colours), dtype=np.uint8)
    for index, group in enumerate(groups):
        lookup[group] = index
    palette = np.rint([colours[group].mean(axis=0) for group in groups]).astype(np.uint8)
    return palette, lookup[inverse]
