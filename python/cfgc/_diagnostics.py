"""The diagnostics of `--diagnostics-format=json`, as objects."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple


class Note(NamedTuple):
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    end_column: int | None = None


class Edit(NamedTuple):
    """Replaces `length` bytes at `offset` of the file by `text`."""

    offset: int
    length: int
    text: str
    line: int
    column: int
    end_line: int
    end_column: int


class Diagnostic(NamedTuple):
    """One finding. The members of its location are None where it has no file or line."""

    severity: Literal["error", "warning", "note"]
    rule: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    end_column: int | None = None
    notes: tuple[Note, ...] = ()
    edits: tuple[Edit, ...] = ()
    applicability: Literal["safe", "suggestion"] | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place or 'cfgc'}: {self.severity}: {self.message} [{self.rule}]"


class Error(Exception):
    """A config has errors, or cfgc could not do what it was asked."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class ConfigWarning(UserWarning):
    """A warning about a config that was read or written all the same."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def read_diagnostics(text: bytes) -> list[Diagnostic]:
    return [
        Diagnostic(**_members(Diagnostic._fields, one))._replace(
            notes=tuple(Note(**_members(Note._fields, note)) for note in one["notes"]),
            edits=tuple(Edit(**_members(Edit._fields, edit)) for edit in one.get("edits", ())),
        )
        for one in json.loads(text)
    ]


def _members(names: Sequence[str], found: dict[str, Any]) -> dict[str, Any]:
    return {name: found[name] for name in names if name in found}
