"""Whole repositories, whose types cfgc finds by itself."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.inputs import tree
from bench.programs import run_step
from bench.row import Case, Command, Goal, Row
from bench.workspace import Workspace

_AMOUNTS = {"3MB": 1_000, "30MB": 10_000}


def _tree(space: Workspace, files: int) -> Path:
    return space.cached(f"tree-{files}", partial(tree.write_tree, files=files))


def _inputs(directory: Path) -> list[Path]:
    return [*directory.rglob("*.proto"), *directory.rglob("*.cfg")]


def _init(space: Workspace, files: int) -> Case:
    directory = _tree(space, files)
    return Case(space.cfgc("init", "--dry-run", directory), _inputs(directory))


def _check(space: Workspace, files: int) -> Case:
    directory = _tree(space, files)
    (directory / "cfgc.txtpb").unlink(missing_ok=True)
    run_step(space.cfgc_path, "init", directory)
    cfgc = replace(space.cfgc("check", "-Werror"), cwd=directory)
    if files > min(_AMOUNTS.values()):
        return Case(cfgc, _inputs(directory))
    script = space.scratch / "encode-each.sh"
    script.write_text(
        "".join(
            f"{shlex.quote(str(space.programs.protoc))} --encode={tree.message_name(index)} "
            f"{tree.proto_path(index)} < {path}\n"
            for path, index in tree.config_types(files).items()
        )
    )
    return Case(cfgc, _inputs(directory), Command(["/bin/sh", "-e", script], cwd=directory))


def rows(space: Workspace) -> Iterator[Row]:
    yield Row("project/init", partial(_init, space), amounts=_AMOUNTS, unit="files")
    yield Row(
        "project/check",
        partial(_check, space),
        "protoc --encode for each",
        Goal(50, size="3MB"),
        amounts=_AMOUNTS,
        unit="files",
    )
