"""Checks that includes point one way, and that each heavy library stays in its own folder."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder may include itself and those before it.
ORDER = """
    simcore/core simcore/vehicle
    simcore/level/threads simcore/level/fields simcore/level/geometry simcore/level simcore/level/buildings
    simcore/level/roads simcore/level/landscape
    simcore/sim/state simcore/sim/physics simcore/sim/controllers simcore/sim simcore/sim/recording simcore/sim/trials
    simcore/view
    app/capi app/godot
    importers/files importers/model importers/rigging importers/maps importers/opendrive importers/project
    editor/document editor/sound editor/play editor/export editor/tools editor/viewport editor/panels
    app/window app/verbs app/main.cpp
""".split()

# A pattern of outside headers, and the only places that may include them.
CONFINED = {
    r"bt\w+\.h|Bullet\w+/|LinearMath/": ("simcore/sim/physics",),
    r"nlohmann/|rapidjson/|(oneapi/)?tbb/": ("simcore/level", "simcore/sim", "importers", "editor", "app"),
    r"assimp/": ("importers/model/reader",),
    r"AL/": ("editor/sound",),
    r"sndfile": ("importers/files",),
    r"SDL": ("editor/play",),
    r"osmium/|polyclipping/|expat|proj\.h|geo_?\w*tiff|geo_normalize|x?tiffio": ("importers/maps",),
    r"pugixml": ("importers/opendrive",),
    r"geos_c": ("simcore/level/buildings",),
    r"tiny_gltf": ("editor/export",),
    r"Qt3D": ("editor/viewport",),
    r"Q[A-Zt]": ("importers", "editor", "app"),
    r"Q(Widget|Window|Application|Label)\b": ("editor/viewport", "editor/panels", "app"),
    r"QImage\b": ("editor/export", "editor/viewport", "editor/panels", "app"),
    r"fstream|filesystem|cstdio": ("importers", "editor", "app"),
}


def rank(path: str) -> int:
    """The place in ORDER of the deepest folder that holds the file, or -1."""
    holders = [folder for folder in ORDER if f"{path}/".startswith(f"{folder}/")]
    return ORDER.index(max(holders, key=len)) if holders else -1


def faults_in(path: str) -> list[str]:
    if rank(path) < 0:
        return [f"{path}: its folder is not in the order of folders"]
    text = (ROOT / path).read_text(encoding="utf-8")
    faults = [
        f"{path}: includes {header}, which comes later in the order of folders"
        for header in re.findall(r'^#include "(.+)"', text, re.MULTILINE)
        if not 0 <= rank(header) <= rank(path)
    ]
    for header in re.findall(r"^#include <(.+)>", text, re.MULTILINE):
        for pattern, places in CONFINED.items():
            if re.match(pattern, header) and not path.startswith(places):
                faults.append(f"{path}: <{header}> belongs in {', '.join(places)}")
    return faults


def main() -> int:
    tops = sorted({folder.split("/")[0] for folder in ORDER})
    files = [file for top in tops for file in sorted((ROOT / top).rglob("*")) if file.suffix in (".h", ".cpp")]
    faults = [fault for file in files for fault in faults_in(file.relative_to(ROOT).as_posix())]
    print("\n".join(faults) or f"includes: {len(files)} files are in order")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
