"""A skinned worker, 1.75 m tall, with clips for standing, walking, running and falling."""

from pathlib import Path

import atlas
import person_body
import person_clips
import person_paint
import person_skeleton


def build(folder: Path) -> None:
    armature = person_skeleton.build()
    body = person_body.build(armature)
    atlas.paint([body], person_paint.paint, "Person", folder / "person.png", 1024, 0.03)
    person_clips.add(armature)
