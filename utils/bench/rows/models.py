"""A Triton config against its ONNX model, whose weights must cost nothing."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.inputs import onnx
from bench.row import SIZES, Case, Command, Goal, Row
from bench.workspace import Workspace


def _check(space: Workspace, size: int) -> tuple[Command, Path]:
    """The call of cfgc, and the model file."""
    directory = space.cached(f"onnx-{size}", partial(onnx.write_repository, size=size))
    return space.cfgc("check", directory), directory / "chain/1/model.onnx"


def _beside_onnx(space: Workspace, size: int) -> Case:
    check, model = _check(space, size)
    load = "import onnx, sys; onnx.load(sys.argv[1])"
    return Case(check, [model], Command([space.onnx_env / "bin/python", "-c", load, model]))


def _beside_small_model(space: Workspace, size: int) -> Case:
    check, model = _check(space, size)
    return Case(check, [model], _check(space, SIZES["3MB"])[0])


def rows(space: Workspace) -> Iterator[Row]:
    yield Row(
        "onnx/check",
        partial(_beside_onnx, space),
        "onnx.load",
        Goal(100),
        amounts={"30MB": 400_000_000},
    )
    yield Row(
        "onnx/check-largest",
        partial(_beside_small_model, space),
        "a 3 MB model",
        Goal(0.5, most_bytes=20_000_000),
        amounts={"30MB": 1_900_000_000},
    )
