"""Dimensions (metres) and surface kinds that the parts of the tank share."""

from enum import IntEnum, auto
from typing import NamedTuple


class Surface(IntEnum):
    ARMOUR = auto()
    DRAB = auto()
    STEEL = auto()
    RUBBER = auto()
    CANVAS = auto()
    WOOD = auto()
    GRILLE = auto()
    SOOT = auto()
    OPTIC = auto()
    HEADLAMP = auto()
    TAIL_LAMP = auto()
    ROAD_DISC = auto()
    IDLER_DISC = auto()
    ROLLER_DISC = auto()


class Wheel(NamedTuple):
    y: float
    z: float
    radius: float


SIDES = {"left": 1, "right": -1}

TRACK_X = 1.39
TRACK_WIDTH = 0.58
TRACK_THICKNESS = 0.07

ROAD_WHEELS = [Wheel(0.76 * i, 0.34 + TRACK_THICKNESS, 0.34) for i in range(-3, 4)]
IDLER = Wheel(-3.0, 0.89, 0.29)
ROLLERS = [Wheel(y, 1.07, 0.11) for y in (-1.5, 0.0, 1.5)]
SPROCKET = Wheel(3.0, 0.87, 0.31)

DECK_Z = 1.66
TURRET_RING = (0.0, -0.25, DECK_Z)
TRUNNION = (0.0, -1.45, 2.07)
