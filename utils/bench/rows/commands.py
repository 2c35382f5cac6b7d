"""check, get, diff, fmt and golden files, and the cost of errors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from bench.inputs import caffe
from bench.measure import execute
from bench.row import Case, Goal, Row
from bench.rows.shapes import CAFFE, MAIN_SHAPES, MAP_HEAVY, NESTED, Shape
from bench.workspace import Workspace

_LAST_LINES = {
    "unknown-field": 'layer { name: "last" typ: "ReLU" }\n',
    "syntax": 'layer { name: "last" type: ] }\n',
    "unclosed-brace": 'layer { name: "last" type: "ReLU"\n',
}


def _write_edited(text: Path, shuffle: bool, rng: Random, path: Path) -> None:
    """Changes one top-level message in a hundred, and may shuffle them all."""
    end = "\n}\n"
    messages = [
        message.replace("lr_mult: 1", "lr_mult: 0").replace("true", "false")
        if index % 100 == 0
        else message
        for index, message in enumerate(text.read_text().split(end)[:-1])
    ]
    # Even the smallest file differs.
    messages[0] = messages[0].replace('"', '"new_', 1)
    if shuffle:
        rng.shuffle(messages)
    path.write_text(end.join(messages) + end)


def _diff(space: Workspace, shape: Shape, shuffle: bool, size: int) -> Case:
    old = shape.text(space, size)
    name = f"{'shuffled' if shuffle else 'edited'}-{old.name}"
    new = space.cached(name, partial(_write_edited, old, shuffle))
    diff = shape.cfgc(space, "diff", old, new, status=1)
    return Case(diff, [old, new], shape.cfgc(space, old))


def _golden(space: Workspace, size: int) -> Case:
    text, golden = NESTED.text(space, size), space.scratch / "golden.json"
    execute(space, NESTED.cfgc(space, text), golden)
    return Case(NESTED.cfgc(space, "--golden", golden, text), [text])


def _last_line(space: Workspace, mistake: str, size: int) -> Case:
    clean = NESTED.text(space, size)
    wrong = space.cached(
        f"{mistake}-{clean.name}",
        lambda _, path: path.write_text(clean.read_text() + _LAST_LINES[mistake]),
    )
    return Case(NESTED.cfgc(space, wrong, status=1), [wrong], NESTED.cfgc(space, clean))


def _cut_off_json(space: Workspace, size: int) -> Case:
    """Without the last brace, which may have been forgotten anywhere."""
    text = NESTED.text(space, size)
    clean = space.cached(
        f"indented-{text.stem}.json", lambda _, path: execute(space, NESTED.cfgc(space, text), path)
    )
    wrong = space.cached(
        f"cut-off-{clean.name}",
        lambda _, path: path.write_text(clean.read_text().removesuffix("}\n")),
    )
    return Case(NESTED.cfgc(space, wrong, status=1), [wrong], NESTED.cfgc(space, clean))


def _many_errors(space: Workspace, style: str, size: int) -> Case:
    shape = Shape(caffe.misspelt, CAFFE)
    text = shape.text(space, size)
    options = ("--error-limit=0", f"--diagnostics-format={style}")
    return Case(shape.cfgc(space, "check", *options, text, status=1), [text])


def _format(space: Workspace, shape: Shape, size: int) -> Case:
    """The blank line makes every shape change, so that its new text is checked too."""
    clean = shape.text(space, size)
    untidy = space.cached(
        f"untidy-{clean.name}", lambda _, path: path.write_bytes(b"\n" + clean.read_bytes())
    )
    return Case(replace(space.cfgc("fmt", "-"), stdin=untidy), [untidy], shape.cfgc(space, untidy))


def rows(space: Workspace) -> Iterator[Row]:
    yield NESTED.row(space, "command/check", "check")
    yield NESTED.row(space, "command/verify", "--verify")
    yield NESTED.row(space, "command/get", "get", "layer[*type=Data].data_param.source")
    yield Row("command/golden", partial(_golden, space))
    for name, shape, shuffle in (
        ("nested", NESTED, False),
        ("shuffled", NESTED, True),
        ("map-heavy", MAP_HEAVY, True),
    ):
        prepare = partial(_diff, space, shape, shuffle)
        yield Row(f"diff/{name}", prepare, "cfgc to JSON", Goal(1 / 3))
    for shape in (*MAIN_SHAPES, Shape(caffe.minified, CAFFE), Shape(caffe.comment_heavy, CAFFE)):
        yield Row(f"fmt/{shape.name}", partial(_format, space, shape), "cfgc to JSON", Goal(1 / 4))
    for mistake in _LAST_LINES:
        prepare = partial(_last_line, space, mistake)
        yield Row(f"last-line/{mistake}", prepare, "cfgc, no error", Goal(1 / 2))
    yield Row("last-line/json", partial(_cut_off_json, space), "cfgc, no error", Goal(1 / 2))
    for style in ("text", "json", "sarif", "github"):
        yield Row(f"many-errors/{style}", partial(_many_errors, space, style))
