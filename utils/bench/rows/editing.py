"""The commands that change files. They print a patch, so that the inputs stay as they are."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from bench.row import Case, Row
from bench.rows.dialects import repository
from bench.rows.shapes import NESTED
from bench.workspace import Workspace

_MODELS = {"3MB": 500, "30MB": 5_000}


def _edit_repository(space: Workspace, models: int) -> Case:
    directory = repository(space, models)
    command = space.cfgc("edit", "--diff", "--set=instance_group[*].count=7", directory)
    return Case(command, list(directory.rglob("*.pbtxt")))


def _render(space: Workspace, models: int) -> Case:
    directory, output = repository(space, models), space.scratch / "rendered"
    edit = "--set=instance_group[*].count=7"
    command = space.cfgc("render", edit, directory, "--output-dir", output)
    return Case(replace(command, output_dir=output), list(directory.rglob("*.pbtxt")))


def _fix(space: Workspace, size: int) -> Case:
    def write(_: Random, path: Path) -> None:
        path.write_bytes(NESTED.text(space, size).read_bytes().replace(b"name: ", b"name = "))

    text = space.cached(f"equals-{size}.txtpb", write)
    return Case(NESTED.cfgc(space, "check", "--fix", "--diff", text), [text])


def rows(space: Workspace) -> Iterator[Row]:
    edit = ("edit", "--diff")
    yield NESTED.row(space, "edit/set-one", *edit, "--set=layer[0].data_param.batch_size=8")
    yield NESTED.row(space, "edit/set-every", *edit, "--set=layer[*].phase=TEST")
    yield Row("edit/fix", partial(_fix, space))
    yield Row("edit/repository", partial(_edit_repository, space), amounts=_MODELS, unit="models")
    yield Row("edit/render", partial(_render, space), amounts=_MODELS, unit="models")
