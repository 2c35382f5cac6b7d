"""The language server, while somebody types in a long config with a large schema."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from editors.client import FULL_CAPABILITIES, Client, Json, frame

from bench.inputs import imports
from bench.programs import Failure
from bench.row import Budget, Case, Command, Row
from bench.workspace import Workspace

_FILES = 300
_TYPED = 'part7 { name: "typed" }'


def _config(schema: Path) -> str:
    """About 2,000 lines, with an empty one in the middle."""
    lines = []
    for part in range(_FILES):
        inner = re.findall(r"Part\d+ (part\d+)", (schema / f"part{part}.proto").read_text())
        lines += [f"part{part} {{", '  name: "outer"']
        lines += [f'  {name} {{\n    name: "inner"\n  }}' for name in inner[: 1 + part % 2]]
        lines += ["}\n" if part == _FILES // 2 else "}"]
    del lines[lines.index("part7 {") : lines.index("part8 {")]
    return "\n".join(["# proto-file: root.proto", "# proto-message: service.Root", *lines])


def _keystrokes(line: int) -> Iterator[tuple[Json, Json]]:
    """Types a field and deletes it again, so the text is broken most of the time."""

    def at(column: int) -> Json:
        return {"line": line, "character": column}

    typing = [(at(i), at(i), key, at(i + 1)) for i, key in enumerate(_TYPED)]
    deleting = [(start, cursor, "", start) for start, _, _, cursor in reversed(typing)]
    for start, end, text, cursor in cycle(typing + deleting):
        yield {"range": {"start": start, "end": end}, "text": text}, cursor


def _require_schema(space: Workspace, uri: str, text: str) -> None:
    client = Client([space.cfgc_path, "lsp"])
    client.initialize()
    client.open(uri, text + "\nnothing: 1")
    client.stop()
    if [found["code"] for found in client.published[uri]["diagnostics"]] != ["unknown-field"]:
        raise Failure("the server does not check the config against its schema")


def _typing(space: Workspace, edits: int) -> Case:
    """Each edit gets its diagnostics, and a list of completions."""
    schema = space.cached(f"imports-{_FILES}", partial(imports.write_schema, files=_FILES))
    uri, text = (schema / "typed.txtpb").absolute().as_uri(), _config(schema)
    _require_schema(space, uri, text)

    item = {"uri": uri, "languageId": "textproto", "version": 0, "text": text}
    messages: list[Json] = [
        {"id": 0, "method": "initialize", "params": {"capabilities": FULL_CAPABILITIES}},
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
    ]
    keystrokes = _keystrokes(text.split("\n").index(""))
    for version, (change, cursor) in zip(range(1, edits + 1), keystrokes):
        document = {"textDocument": {"uri": uri, "version": version}}
        changed, asked = {**document, "contentChanges": [change]}, {**document, "position": cursor}
        messages.append({"method": "textDocument/didChange", "params": changed})
        messages.append({"id": version, "method": "textDocument/completion", "params": asked})
    messages.append({"id": 0, "method": "shutdown"})
    session = space.scratch / "session"
    session.write_bytes(
        b"".join(frame(json.dumps({"jsonrpc": "2.0", **m}).encode()) for m in messages)
    )
    return Case(Command([space.cfgc_path, "lsp"], stdin=session), [session])


def rows(space: Workspace) -> Iterator[Row]:
    yield Row(
        "editor/typing",
        partial(_typing, space),
        amounts={"3MB": 1_000, "30MB": 10_000},
        unit="edits",
        budget=Budget(seconds_each=0.010, memory_growth=1.1),
    )
