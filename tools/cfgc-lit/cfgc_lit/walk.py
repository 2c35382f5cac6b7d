"""Finding the files that are tests."""

from __future__ import annotations

import stat
from collections.abc import Iterator
from pathlib import Path

from . import UsageError
from .project import PROJECT_FILE, select_configs
from .source import Source, may_have_commands, read_source

TEST_SUFFIXES = (
    *(".pbtxt", ".prototxt", ".textproto", ".txtpb", ".textpb", ".pb.txt"),
    *(".accel", ".optest", ".test"),
)
GOLDEN_SUFFIX = ".golden.json"
WORK_DIRECTORY = "cfgc-lit.work"


def golden_file(path: Path) -> Path:
    return path.with_name(path.name + GOLDEN_SUFFIX)


def is_config_name(path: Path) -> bool:
    return path.name.lower().endswith(TEST_SUFFIXES)


def walk(directory: Path, seen: set[Path]) -> Iterator[Path]:
    """The files below `directory`. Links are followed, but no directory is entered twice."""
    if (real := directory.resolve()) in seen:
        return
    seen.add(real)
    # A directory goes by its own name rather than by that of a link beside it.
    for path in sorted(directory.iterdir(), key=lambda path: (path.is_symlink(), path)):
        if path.name.startswith(".") or (path.name.startswith("bazel-") and path.is_symlink()):
            continue
        if not path.is_dir():
            yield path
        elif path.name not in ("Inputs", WORK_DIRECTORY):
            yield from walk(path, seen)


def read_if_candidate(path: Path, is_config: bool) -> Source | None:
    """Reads a config or a file with commands. One that only has a golden file is not read."""
    if path.name.endswith(GOLDEN_SUFFIX):
        # It is a test only if it has lost its config, so that it can fail.
        config = path.with_name(path.name.removesuffix(GOLDEN_SUFFIX))
        return None if config.is_file() else Source(path)
    if ".golden." in path.name or path.name == PROJECT_FILE:
        return None
    if is_config:
        # A broken link raises an error here, and a pipe would never end.
        return read_source(path, is_config) if stat.S_ISREG(path.stat().st_mode) else None
    if not path.is_file():
        return None
    if may_have_commands(path) and (source := read_source(path)).commands:
        return source
    return Source(path) if golden_file(path).exists() else None


def find_sources(roots: list[Path], cfgc: Path) -> list[Source]:
    sources: dict[Path, Source] = {}
    seen: set[Path] = set()
    for root in roots:
        if root.is_dir():
            files = list(walk(root, seen))
            taken, excluded = select_configs(cfgc, root, files)
            for path in files:
                is_config = is_config_name(path) or path in taken
                if path not in excluded and (source := read_if_candidate(path, is_config)):
                    sources[path] = source
        elif stat.S_ISREG(root.stat().st_mode):
            sources[root] = read_source(root, is_config_name(root))
        else:
            raise UsageError(f"{root}: not a regular file")
    return [sources[path] for path in sorted(sources)]
