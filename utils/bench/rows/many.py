"""Thousands of small configs, beside a loop that only reads and writes them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from bench.inputs import triton
from bench.row import Case, Command, Goal, Row
from bench.rows.shapes import TRITON
from bench.workspace import Workspace

_AMOUNTS = {"3MB": 1_000, "30MB": 10_000}
_FILES_PER_DIRECTORY = 10
_HEADER = "# proto-file: ../../triton.proto\n# proto-message: bench.ModelConfig\n"
_PROJECT = 'files { glob: "**/*.txtpb" message: "bench.ModelConfig" }\n'


def _tree(space: Workspace, layout: str, count: int) -> tuple[Path, list[str]]:
    """A directory with a schema, and the names of its configs."""
    names = [f"model_{index}.txtpb" for index in range(count)]
    if layout != "flat":
        names = [f"teams/{i // _FILES_PER_DIRECTORY}/{name}" for i, name in enumerate(names)]

    def write(rng: Random, directory: Path) -> None:
        header = _HEADER if layout == "headers" else ""
        texts = {name: header + triton.model(rng, Path(name).stem) for name in names}
        # In another package, it has none of the rules that the loop cannot match.
        texts["triton.proto"] = (
            space.proto(TRITON).read_text().replace("package inference", "package bench")
        )
        if not header:
            texts["cfgc.txtpb"] = _PROJECT
        for name, text in texts.items():
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_text(text)

    return space.cached(f"configs-{layout}-{count}", write), names


def _check(space: Workspace, layout: str, count: int) -> Case:
    directory, names = _tree(space, layout, count)
    return Case(
        replace(space.cfgc("check", "-Werror", "-j1", "teams"), cwd=directory),
        [directory / name for name in names],
        Command([space.programs.get("bare-loop"), "-", *names], cwd=directory),
    )


def _to_files(space: Workspace, count: int) -> Case:
    directory, names = _tree(space, "flat", count)
    ours, theirs = space.scratch / "our-files", space.scratch / "their-files"
    cfgc = space.cfgc("-j1", "--output-dir", ours, ".")
    loop = [space.programs.get("bare-loop"), theirs]
    return Case(
        replace(cfgc, cwd=directory, output_dir=ours),
        [directory / name for name in names],
        Command([*loop, *names], cwd=directory, output_dir=theirs),
    )


def _to_header(space: Workspace, count: int) -> Case:
    directory, names = _tree(space, "project", count)
    cfgc = space.cfgc("-j1", "--emit=cpp", "teams")
    return Case(replace(cfgc, cwd=directory), [directory / name for name in names])


def rows(space: Workspace) -> Iterator[Row]:
    for name, prepare, goal in (
        ("check-headers", partial(_check, space, "headers"), 1 / 2),
        ("check-project", partial(_check, space, "project"), 1 / 2),
        ("to-files", partial(_to_files, space), 3 / 4),
    ):
        yield Row(f"many-configs/{name}", prepare, "bare loop", Goal(goal), _AMOUNTS, "files")
    yield Row("many-configs/to-header", partial(_to_header, space), amounts=_AMOUNTS, unit="files")
