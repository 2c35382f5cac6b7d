"""Checks that cfgc and a peer gave the same result."""

import csv
import json
from itertools import zip_longest
from pathlib import Path

from bench.compare import first_difference, parse_json
from bench.measure import execute
from bench.programs import Failure
from bench.row import Check
from bench.workspace import Schema, Workspace


def _require_equal(ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Failure(f"cfgc gives {ours!r:.100}, the peer {theirs!r:.100}")


def same_bytes(ours: Path, theirs: Path) -> None:
    _require_equal(ours.read_bytes(), theirs.read_bytes())


def same_json(ours: Path, theirs: Path) -> None:
    try:
        values = parse_json(ours.read_bytes()), parse_json(theirs.read_bytes())
    except ValueError as error:
        raise Failure(f"not JSON: {error}") from error
    if difference := first_difference(*values):
        raise Failure(f"the results differ at {difference}")


def same_message(space: Workspace, schema: Schema, our_language: str, their_language: str) -> Check:
    """For outputs that may differ in form: libprotobuf reads both."""

    def as_json(language: str, output: Path) -> Path:
        if language == "json":
            return output
        converted = output.with_suffix(".json")
        execute(space, space.libprotobuf(schema, language, output), converted)
        return converted

    def check(ours: Path, theirs: Path) -> None:
        if ours.read_bytes() != theirs.read_bytes():
            same_json(as_json(our_language, ours), as_json(their_language, theirs))

    return check


def same_matches(ours: Path, theirs: Path) -> None:
    with ours.open() as our_rows, theirs.open() as their_rows:
        for our_row, their_row in zip_longest(
            csv.reader(our_rows), csv.reader(their_rows), fillvalue=[""]
        ):
            _require_equal(our_row[:4], their_row)


def same_op_tester_totals(ours: Path, theirs: Path) -> None:
    """The totals that peers/OpTesterReader.cpp prints."""
    configs = json.loads(ours.read_bytes())["configs"]
    inputs = [tensor for config in configs for tensor in config["inputs"]]
    totals = [
        len(configs),
        sum(len(config.get("attrs", {})) for config in configs),
        sum(config["repeat"] for config in configs),
        sum(sum(tensor["dims"]) for tensor in inputs),
        sum(sum(level["offsets"]) for t in inputs for level in t.get("lod", [])),
    ]
    _require_equal(totals, [int(word) for word in theirs.read_text().split()])
