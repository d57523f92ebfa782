"""Stroked capitals and digits, as far as the signs need them."""

import numpy as np

from pigment import Array, ramp

_WIDTH, _HEIGHT, _ADVANCE = 4, 6, 6
# Each stroke is a run of points, written as two digits: across, then up.
_STROKES: dict[str, list[str]] = {
    " ": [], "7": ["06 46 10"], "C": ["45 36 16 05 01 10 30 41"], "E": ["46 06 00 40", "03 33"], "N": ["00 06 40 46"],
    "R": ["00 06 36 45 44 33 03", "23 40"], "T": ["06 46", "26 20"],
}


def text(u: Array, v: Array, words: str, height: float) -> Array:
    """Coverage of a line of text centred on the origin, with u to the reader's right and v up."""
    scale = _HEIGHT / height
    points = np.column_stack([u * scale + ((len(words) - 1) * _ADVANCE + _WIDTH) / 2, v * scale + _HEIGHT / 2])
    distance = np.full(len(points), np.inf)
    for place, letter in enumerate(words):
        for stroke in _STROKES[letter]:
            corners = np.array([(int(pair[0]) + place * _ADVANCE, int(pair[1])) for pair in stroke.split()])
            for start, step in zip(corners, np.diff(corners, axis=0)):
                along = np.clip((points - start) @ step / (step @ step), 0, 1)
                distance = np.minimum(distance, np.linalg.norm(points - start - along[:, None] * step, axis=1))
    return ramp(distance, 0.8, 0.3)
