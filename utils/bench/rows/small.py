"""Small configs, where start-up and the schema are most of the work."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.checks import same_bytes, same_message
from bench.inputs import imports, triton
from bench.measure import execute
from bench.row import Case, Command, Goal, Row
from bench.rows.dialects import repository
from bench.rows.shapes import PROTOJSON, TRITON
from bench.workspace import Workspace


def _built_in(space: Workspace) -> list[str]:
    return space.schema_options(TRITON)


def _proto_file(space: Workspace) -> list[str]:
    return space.proto_options(TRITON)


def _descriptor_set(space: Workspace) -> list[str]:
    path = space.descriptor_set(space.proto(TRITON))
    return [f"--descriptor-set={path}", f"--message={TRITON.message}"]


_SCHEMA_SOURCES = {
    "built-in-schema": _built_in,
    "proto-file": _proto_file,
    "descriptor-set": _descriptor_set,
}


def _one_config(space: Workspace, source: str, size: int) -> Case:
    config = space.sized(triton.one_model, size, ".pbtxt")
    return Case(
        space.cfgc(*_SCHEMA_SOURCES[source](space), *PROTOJSON, config),
        [config],
        space.protoc("encode", TRITON, config),
        same_message(space, TRITON, "json", "binary"),
    )


def _imports(space: Workspace, files: int) -> Path:
    return space.cached(f"imports-{files}", partial(imports.write_schema, files=files))


def _many_imports(space: Workspace, files: int) -> Case:
    directory = _imports(space, files)
    config = directory / "config.txtpb"
    cfgc = space.cfgc("--proto=root.proto", "--message=Root", "--emit=binpb", config)
    return Case(
        replace(cfgc, cwd=directory),
        list(directory.iterdir()),
        Command(
            [space.programs.protoc, "--encode=service.Root", "root.proto"],
            stdin=config,
            cwd=directory,
        ),
        same_bytes,
    )


def _large_descriptor_set(space: Workspace, files: int) -> Case:
    """upb reads no text format, so both read the config as JSON."""
    directory, config = _imports(space, files), space.scratch / "config.json"
    proto = directory / "root.proto"
    to_json = space.cfgc(f"--proto={proto}", "--message=Root", directory / "config.txtpb")
    execute(space, to_json, config)
    schema = space.descriptor_set(proto)
    return Case(
        space.cfgc(f"--descriptor-set={schema}", "--message=service.Root", "--emit=binpb", config),
        [schema, config],
        space.upb(proto, "service.Root", config, "binary"),
        same_bytes,
    )


def _config_tests(space: Workspace, count: int) -> Case:
    directory = repository(space, count)
    command = Command([space.cfgc_path.with_name("cfgc-lit"), directory])
    return Case(command, list(directory.glob("*/config.pbtxt")))


def rows(space: Workspace) -> Iterator[Row]:
    for source in _SCHEMA_SOURCES:
        yield Row(
            f"one-config/{source}",
            partial(_one_config, space, source),
            "protoc --encode",
            Goal(5, size="1KB"),
            amounts={"1KB": 1_000},
        )
    for name, prepare, peer, goal in (
        ("proto-files", _many_imports, "protoc --encode", 10),
        ("descriptor-set", _large_descriptor_set, "upb", 2),
    ):
        yield Row(
            f"large-schema/{name}",
            partial(prepare, space),
            peer,
            Goal(goal, size="3MB"),
            amounts={"3MB": 300, "30MB": 3_000},
            unit="imports",
        )
    yield Row(
        "many-configs/cfgc-lit",
        partial(_config_tests, space),
        amounts={"3MB": 10, "30MB": 100},
        unit="models",
        all_cores=True,
    )
