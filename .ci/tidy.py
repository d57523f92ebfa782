"""Runs clang-tidy on one unity file for each folder, and skips a folder whose contents have passed before.

Most of clang-tidy's time goes into the library headers, which a unity file reads once. So names in the anonymous
namespaces of one folder must differ.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "grouser" / "tidy"


def flags_of(command: str) -> tuple[str, ...]:
    """What clang needs of a compile command. It cannot read GCC's precompiled headers."""
    words = shlex.split(command)
    kept: list[str] = []
    for word, following in zip(words, words[1:]):
        if word == "-isystem":
            kept += [word, following]
        elif word.startswith(("-D", "-I", "-std=", "-fPIC")) and "_autogen" not in word:
            kept.append(word)
    return tuple(kept)


def sources_of(compiled: Path) -> list[Path]:
    """The file itself or, if it is one of CMake's unity files, those that it includes."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(path).resolve() for path in re.findall(r'^#include "(.+)"', compiled.read_text("utf-8"), re.MULTILINE)]


def batches(build: Path) -> dict[tuple[Path, tuple[str, ...]], list[Path]]:
    found = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        for file in sources_of(Path(entry["file"]).resolve()):
            if not file.is_relative_to(build):
                found[file.parent, flags_of(entry["command"])].append(file)
    return found


@cache
def with_includes(file: Path) -> frozenset[Path]:
    headers = re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE)
    return frozenset({file}).union(*(with_includes(ROOT / header) for header in headers))


def fingerprint(files: list[Path], flags: tuple[str, ...], version: str) -> str:
    digest = hashlib.sha256((version + " ".join(flags).replace(str(ROOT), "")).encode())
    for file in sorted({ROOT / ".clang-tidy"}.union(*map(with_includes, files))):
        digest.update(file.relative_to(ROOT).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()


def check(build: Path, files: list[Path], flags: tuple[str, ...], version: str) -> bool:
    key = fingerprint(files, flags, version)
    if (PASSED / key).exists():
        return True
    unity = build / "tidy" / f"{key[:16]}.cpp"
    unity.write_text("".join(f'#include "{file}"\n' for file in sorted(files)), encoding="utf-8")
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unity), "--", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    unity.unlink()
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    (PASSED / key).touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    for folder in (PASSED, build / "tidy"):
        folder.mkdir(parents=True, exist_ok=True)
    version = subprocess.run(["clang-tidy", "--version"], capture_output=True, text=True, check=True).stdout
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(check, build, files, flags, version) for (_, flags), files in batches(build).items()]
    results = [job.result() for job in jobs]
    print(f"clang-tidy: {sum(results)} of {len(results)} batches are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
