"""Text format, JSON, binary and C++, converted into each other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.checks import same_json, same_message
from bench.measure import execute
from bench.row import SIZES, Case, Goal, Row
from bench.rows.shapes import (
    FROZEN_GRAPH,
    GRAPHS,
    MAIN_SHAPES,
    NESTED,
    OTHER_SHAPES,
    PROTOJSON,
    Shape,
)
from bench.workspace import Workspace


def _input(space: Workspace, shape: Shape, language: str, size: int) -> Path:
    """JSON and binary inputs are protobuf's own conversions of the text."""
    text = shape.text(space, size)
    if language == "text":
        return text
    suffix, command = {
        "json": (".json", space.libprotobuf(shape.schema, "text", text)),
        "binary": (".binpb", space.protoc("encode", shape.schema, text)),
    }[language]
    return space.cached(text.stem + suffix, lambda _, to: execute(space, command, to))


def _to_json(language: str, space: Workspace, shape: Shape, size: int) -> Case:
    source = _input(space, shape, language, size)
    peer = space.libprotobuf(shape.schema, language, source)
    return Case(shape.cfgc(space, *PROTOJSON, source), [source], peer, same_json)


def _beside_upb(language: str, to: str, space: Workspace, shape: Shape, size: int) -> Case:
    source = _input(space, shape, language, size)
    options = {"json": PROTOJSON, "binary": ["--emit=binpb"], "text": ["--emit=textproto"]}[to]
    return Case(
        shape.cfgc(space, *options, source),
        [source],
        space.upb(space.proto(shape.schema), shape.schema.message, source, to),
        same_message(space, shape.schema, to, to),
    )


def _text_to_binary(space: Workspace, shape: Shape, size: int) -> Case:
    text = shape.text(space, size)
    return Case(
        shape.cfgc(space, "--emit=binpb", text),
        [text],
        space.protoc("encode", shape.schema, text),
        same_message(space, shape.schema, "binary", "binary"),
    )


def _beside_protoc_decode(space: Workspace, size: int) -> Case:
    """Only on bytes is protoc faster than upb."""
    case = _beside_upb("binary", "text", space, FROZEN_GRAPH, size)
    return replace(case, peer=space.protoc("decode", FROZEN_GRAPH.schema, case.inputs[0]))


def _text_to_header(space: Workspace, shape: Shape, size: int) -> Case:
    text = shape.text(space, size)
    return Case(shape.cfgc(space, "--emit=cpp", text), [text], shape.cfgc(space, text))


def _inferred(space: Workspace, size: int) -> Case:
    text = NESTED.text(space, size)
    return Case(space.cfgc("--schema=infer", text), [text])


def _from_stdin(space: Workspace, size: int) -> Case:
    text = NESTED.text(space, size)
    return Case(replace(NESTED.cfgc(space, "-"), stdin=text), [text])


def rows(space: Workspace) -> Iterator[Row]:
    def each(
        shapes: list[Shape],
        name: str,
        prepare: Callable[[Workspace, Shape, int], Case],
        peer: str,
        goal: Goal | None,
    ) -> Iterator[Row]:
        for shape in shapes:
            yield Row(f"{name}/{shape.name}", partial(prepare, space, shape), peer, goal)

    main = MAIN_SHAPES
    for language, shapes, goal in (
        ("text", GRAPHS, Goal(12, less_memory=True)),
        ("text", main + OTHER_SHAPES, Goal(10, less_memory=True)),
        ("json", main, Goal(5)),
    ):
        name = f"{language}-to-json"
        yield from each(shapes, name, partial(_to_json, language), "libprotobuf", goal)
    yield from each(main, "text-to-binary", _text_to_binary, "protoc --encode", Goal(5))
    for language, to in (("binary", "json"), ("json", "binary"), ("binary", "text")):
        prepare = partial(_beside_upb, language, to)
        yield from each(GRAPHS + main, f"{language}-to-{to}", prepare, "upb", Goal(2))
    yield Row(
        "binary-to-text/protoc", partial(_beside_protoc_decode, space), "protoc --decode", Goal(2)
    )
    yield from each(main, "text-to-header", _text_to_header, "cfgc to JSON", Goal(1 / 2))

    yield NESTED.row(space, "emit/json")
    yield NESTED.row(space, "emit/json-compact", "--compact")
    yield NESTED.row(space, "emit/textproto", "--emit=textproto")
    yield NESTED.row(space, "emit/ast", "--emit=ast")
    yield Row("read/inferred-schema", partial(_inferred, space))
    yield Row("read/standard-input", partial(_from_stdin, space))
    # The reference parser needs gigabytes for the largest input.
    yield replace(
        NESTED.row(space, "read/antlr-parser", "--parser=antlr"),
        amounts={size: SIZES[size] for size in ("1KB", "3MB")},
    )
