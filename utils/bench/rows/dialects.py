"""Caffe and Triton with every rule on."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.inputs import caffe, triton
from bench.row import Case, Goal, Row
from bench.rows.shapes import CAFFE, TRITON
from bench.workspace import Workspace

_LAYERS = {"1KB": 5, "3MB": 10_000, "30MB": 100_000}
_MODELS = {"3MB": 500, "30MB": 5_000}

Arguments = tuple[str, ...]


def repository(space: Workspace, models: int) -> Path:
    write = partial(triton.write_repository, models=models)
    return space.cached(f"repository-{models}", write)


def _net(space: Workspace, arguments: Arguments, layers: int) -> Case:
    net = space.counted(caffe.nested, layers, ".txtpb")
    return Case(space.cfgc(*arguments, *space.schema_options(CAFFE), net), [net])


def _check_net(space: Workspace, layers: int) -> Case:
    case = _net(space, ("check",), layers)
    return replace(case, peer=space.libprotobuf(CAFFE, "text", case.inputs[0]))


def _ensemble(space: Workspace, arguments: Arguments, size: int) -> Case:
    write = partial(triton.write_long_ensemble, size=size)
    config = space.cached(f"ensemble-{size}.pbtxt", write)
    return Case(space.cfgc(*arguments, *space.schema_options(TRITON), config), [config])


def _walk_repository(space: Workspace, arguments: Arguments, models: int) -> Case:
    directory = repository(space, models)
    return Case(space.cfgc(*arguments, directory), list(directory.glob("*/config.pbtxt")))


def _compile_repository(space: Workspace, option: str, models: int) -> Case:
    directory, output = repository(space, models), space.scratch / "our-files"
    configs = sorted(directory.glob("*/config.pbtxt"))
    names = (config.relative_to(directory) for config in configs)
    cfgc = space.cfgc(option, "--output-dir", output, *names)
    return Case(replace(cfgc, cwd=directory, output_dir=output), configs)


def rows(space: Workspace) -> Iterator[Row]:
    net_row = partial(Row, amounts=_LAYERS, unit="layers")
    yield net_row("rules/net-check", partial(_check_net, space), "libprotobuf", Goal(5))
    for name, *arguments in (
        ("json",),
        ("defaults", "--defaults"),
        ("flatten", "--flatten"),
        ("dot", "--emit=dot"),
        ("summary", "summary"),
        ("summary-csv", "summary", "--emit=csv"),
        ("summary-json", "summary", "--emit=json"),
    ):
        yield net_row(f"rules/net-{name}", partial(_net, space, tuple(arguments)))

    for name, argument in (
        ("check", "check"),
        ("dot", "--emit=dot"),
        ("triton-json", "--json-style=triton"),
    ):
        yield Row(f"rules/ensemble-{name}", partial(_ensemble, space, (argument,)))

    models_row = partial(Row, amounts=_MODELS, unit="models", all_cores=True)
    for name in ("check", "summary"):
        prepare = partial(_walk_repository, space, (name,))
        yield models_row(f"rules/repository-{name}", prepare)
    for name in ("defaults", "flatten"):
        prepare = partial(_compile_repository, space, f"--{name}")
        yield models_row(f"rules/repository-{name}", prepare)
