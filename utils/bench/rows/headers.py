"""Compiling a C++ header, beside compiling protoc's."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.inputs import caffe
from bench.measure import execute
from bench.programs import SOURCES
from bench.row import Case, Command, Goal, Row
from bench.rows.shapes import CAFFE
from bench.workspace import Workspace


def _compile(space: Workspace, variant: str, layers: int) -> Case:
    net, header = space.counted(caffe.nested, layers, ".txtpb"), space.scratch / "net.h"
    options = space.schema_options(CAFFE)
    if variant == "shared-types":
        execute(space, space.cfgc(*options, "--emit=cpp-types"), space.scratch / "types.h")
        options = [*options, "--types-header=types.h"]
    execute(space, space.cfgc(*options, "--emit=cpp", "--name=net", net), header)
    space.converter(CAFFE, "text")  # Its build writes caffe.pb.h.

    def compiler(source: str, *includes: Path) -> Command:
        return Command(
            [
                *(os.environ.get("CXX", "c++"), "-std=c++17", "-O2", "-c"),
                *(["-DPRINTS"] if variant == "to-string" else []),
                *(f"-I{directory}" for directory in includes),
                *(SOURCES / source, "-o", space.scratch / "use.o"),
            ]
        )

    programs = space.programs
    return Case(
        compiler("UseHeader.cpp", space.scratch),
        [header],
        compiler("UseProtobuf.cpp", programs.directory, programs.protobuf_include),
    )


def rows(space: Workspace) -> Iterator[Row]:
    for variant in ("whole", "shared-types", "to-string"):
        yield Row(
            f"compile-header/{variant}",
            partial(_compile, space, variant),
            "caffe.pb.h",
            # The peer's printer is in a library, so the last has no goal.
            None if variant == "to-string" else Goal(10, size="3MB"),
            amounts={"3MB": 150},
            unit="layers",
        )
