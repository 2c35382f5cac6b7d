"""Aligning long lists without names, and `diff` and `get` on whole trees."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from bench.inputs import shapes, tree
from bench.programs import run_step
from bench.row import Case, Row
from bench.rows.shapes import Shape
from bench.workspace import Schema, Workspace

_STUMPS = Shape(shapes.stumps, Schema("shapes", "bench.Forest"))
_FILES = {"3MB": 1_000, "30MB": 10_000}


def _insert_and_remove(lines: list[str], rng: Random) -> list[str]:
    """Repeats one element in a hundred and drops another."""
    counts = rng.choices([0, 1, 2], weights=[1, 98, 1], k=len(lines))
    return [line for line, count in zip(lines, counts, strict=True) for _ in range(count)][1:]


def _change_all(lines: list[str], _: Random) -> list[str]:
    return [line.replace("feature: ", "feature: 1") for line in lines[1:]]


def _shuffle(lines: list[str], rng: Random) -> list[str]:
    return rng.sample(lines, len(lines) - 1)


_EDITS: dict[str, Callable[[list[str], Random], list[str]]] = {
    "edited": _insert_and_remove,
    "all-changed": _change_all,
    "shuffled": _shuffle,
}


def _align(space: Workspace, edit: str, size: int) -> Case:
    old = _STUMPS.text(space, size)
    new = space.cached(
        f"{edit}-{old.name}",
        lambda rng, path: path.write_text(
            "".join(_EDITS[edit](old.read_text().splitlines(keepends=True), rng))
        ),
    )
    diff = _STUMPS.cfgc(space, "diff", old, new, status=1)
    return Case(diff, [old, new], _STUMPS.cfgc(space, old))


def _write_versions(space: Workspace, files: int, rng: Random, path: Path) -> None:
    """`new` differs from `old`, which is also its last commit, in one config in a hundred."""
    old, new = path / "old", path / "new"
    tree.write_tree(rng, old, files)
    run_step(space.cfgc_path, "init", old)
    shutil.copytree(old, new)
    git = ["git", "-C", str(new), "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Old"], ["gc"]):
        run_step(*git, "-c", "gc.auto=0", *step)
    for config in sorted(new.rglob("*.cfg"))[::100]:
        config.write_text(config.read_text().replace("cpu: 0.5", "cpu: 2"))


def _on_tree(space: Workspace, arguments: list[str], files: int) -> Case:
    new = space.cached(f"versions-{files}", partial(_write_versions, space, files)) / "new"
    command = space.cfgc(*arguments, status=int(arguments[0] == "diff"))
    inputs = [*new.rglob("*.proto"), *new.rglob("*.cfg")]
    return Case(replace(command, cwd=new), inputs, replace(space.cfgc("check"), cwd=new))


def rows(space: Workspace) -> Iterator[Row]:
    for edit in _EDITS:
        yield Row(f"diff/unnamed-{edit}", partial(_align, space, edit), "cfgc to JSON")
    for name, arguments in (
        ("diff/directories", ["diff", "../old", "."]),
        ("diff/git", ["diff", "--git", "HEAD"]),
        ("get/directory", ["get", "limits.memory", "."]),
    ):
        prepare = partial(_on_tree, space, arguments)
        yield Row(name, prepare, "cfgc check", amounts=_FILES, unit="files")
