"""Regenerates the sample models in ../models.

    blender -b --factory-startup -P resources/blender/generate.py [-- MODEL...]

The models are tank, car, van, bus, lorry, tractor_unit, semi_trailer, wheel, house, tree and person.
All are made if none is named.
"""

import importlib
import sys
from pathlib import Path

MODELS = ("tank", "car", "van", "bus", "lorry", "tractor_unit", "semi_trailer", "wheel", "house", "tree", "person")
SCRIPTS = Path(__file__).resolve().parent


def main() -> None:
    names = sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else []
    for name in names:
        if name not in MODELS:
            sys.exit(f"Unknown model '{name}'; choose from: {', '.join(MODELS)}")

    # Blender does not put a script's own folder on the import path.
    sys.path.insert(0, str(SCRIPTS))
    sys.dont_write_bytecode = True
    import scene

    folder = SCRIPTS.parent / "models"
    folder.mkdir(exist_ok=True)
    for name in names or MODELS:
        scene.clear()
        importlib.import_module(name).build(folder)
        scene.export_fbx(folder / f"{name}.fbx")


if __name__ == "__main__":
    main()
