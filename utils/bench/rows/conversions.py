"""Text format, JSON, binary and C++, converted into each other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.checks import same_json, same_message
from bench.measure import execute
from bench.row import SIZES, Case, Goal, Row
from bench.rows.shapes import MAIN_SHAPES, NESTED, OTHER_SHAPES, PROTOJSON, Shape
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


def _text_to_binary(space: Workspace, shape: Shape, size: int) -> Case:
    text = shape.text(space, size)
    return Case(
        shape.cfgc(space, "--emit=binpb", text),
        [text],
        space.protoc("encode", shape.schema, text),
        same_message(space, shape.schema, "binary", "binary"),
    )


def _binary_to_text(space: Workspace, shape: Shape, size: int) -> Case:
    binary = _input(space, shape, "binary", size)
    return Case(
        shape.cfgc(space, "--emit=textproto", binary),
        [binary],
        space.protoc("decode", shape.schema, binary),
        same_message(space, shape.schema, "text", "text"),
    )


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

    main, every = MAIN_SHAPES, MAIN_SHAPES + OTHER_SHAPES
    for language, shapes, goal in (
        ("text", every, Goal(10, less_memory=True)),
        ("json", main, Goal(5)),
        ("binary", main, Goal(3)),
    ):
        name = f"{language}-to-json"
        yield from each(shapes, name, partial(_to_json, language), "libprotobuf", goal)
    yield from each(main, "text-to-binary", _text_to_binary, "protoc --encode", Goal(5))
    yield from each([NESTED], "binary-to-text", _binary_to_text, "protoc --decode", None)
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
