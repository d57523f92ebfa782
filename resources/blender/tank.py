"""Assembles the main battle tank."""

from pathlib import Path

import bpy

import atlas
import scene
import tank_hull
import tank_paint
import tank_track
import tank_turret
import tank_wheels
from tank_layout import IDLER, ROAD_WHEELS, ROLLERS, SIDES, SPROCKET, TRACK_X


def build(folder: Path) -> None:
    # Order matters: a part takes ambient shade from those built before it, which must not move relative to it.
    _add_wheels(folder)
    tank_track.build(folder)
    hull = tank_hull.build()
    atlas.paint([hull], tank_paint.hull, "TankHull", folder / "tank_hull.png", 1024, 0.6)
    turret, gun = tank_turret.build_turret(), tank_turret.build_gun()
    atlas.paint([turret, gun], tank_paint.turret, "TankTurret", folder / "tank_turret.png", 1024, 0.4)
    scene.set_parent(turret, hull)
    scene.set_parent(gun, turret)


def _add_wheels(folder: Path) -> None:
    patterns = {side: tank_wheels.build(sign) for side, sign in SIDES.items()}
    loose = [wheel for wheels in patterns.values() for wheel in wheels]
    for index, wheel in enumerate(loose):
        wheel.location.y = 2 * index  # Out of each other's shade.
    atlas.paint(loose, tank_paint.wheels, "TankWheels", folder / "tank_wheels.png", 768, 0.2)

    for side, (road, idler, roller, sprocket) in patterns.items():
        x = SIDES[side] * TRACK_X
        for number, hub in enumerate(ROAD_WHEELS, 1):
            scene.place_copy(road, f"rowheel_{number:02}_{side}", (x, hub.y, hub.z))
        upper = [(idler, IDLER), *((roller, hub) for hub in ROLLERS), (sprocket, SPROCKET)]
        for number, (pattern, hub) in enumerate(upper, 1):
            scene.place_copy(pattern, f"Upper_wheel{number:02}_{side}", (x, hub.y, hub.z))
    bpy.data.batch_remove(loose)
