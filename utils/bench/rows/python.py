"""The Python module. Each side's time includes starting Python and its imports."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.checks import same_json
from bench.programs import REPOSITORY, SOURCES, run_step
from bench.row import SIZES, Case, Command, Goal, Row
from bench.rows.shapes import CAFFE, NESTED
from bench.workspace import Workspace


def _load(space: Workspace, calls: int, size: int) -> Case:
    text, proto = NESTED.text(space, size), space.proto(CAFFE)
    run_step(space.programs.protoc, f"--python_out={space.scratch}", proto.name, cwd=proto.parent)
    script: list[str | Path] = [
        *("env", f"PYTHONPATH={REPOSITORY / 'python'}:{space.scratch}", f"CFGC={space.cfgc_path}"),
        *(space.programs.peer_env / "bin/python", SOURCES / "load.py"),
    ]
    # Printing the dict would cost more than reading it, so only these two runs print it.
    for side in ("cfgc", "protobuf"):
        run_step(*script, side, text, "1", space.scratch / f"{side}.json")
    same_json(space.scratch / "cfgc.json", space.scratch / "protobuf.json")
    ours, theirs = (Command([*script, side, text, str(calls)]) for side in ("cfgc", "protobuf"))
    return Case(ours, [text], theirs)


def rows(space: Workspace) -> Iterator[Row]:
    amounts = {size: SIZES[size] for size in ("1KB", "3MB")}
    yield Row("python/one-load", partial(_load, space, 1), "Python protobuf", amounts=amounts)
    # Starting Python takes about as long as one call, so the goal for a call is judged on several.
    goal = Goal(10, size="3MB")
    yield Row("python/five-loads", partial(_load, space, 5), "Python protobuf", goal, amounts)
