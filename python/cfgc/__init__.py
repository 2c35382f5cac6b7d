"""Reads, writes and checks protobuf configs by running the cfgc executable.

A config is what `json.loads` makes of its canonical JSON. The keywords are the command's
options; `Options` lists them.
"""

from __future__ import annotations

import json
import os
import subprocess
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._diagnostics import ConfigWarning, Diagnostic, Edit, Error, Note, read_diagnostics
from ._options import Options, StrPath, spell_options, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "ConfigWarning",
    "Diagnostic",
    "Edit",
    "Error",
    "Note",
    "Options",
    "check",
    "dumps",
    "executable",
    "load",
    "loads",
]


def load(path: StrPath, **options: Unpack[Options]) -> Any:
    """The config in a file. It is a dict, unless `select` picks another kind of value."""
    name = _as_operand(path)
    # The first operand could also be the name of a command.
    return json.loads(_compile(["--emit=json"], options, f"./{name}" if name.isalpha() else name))


def loads(text: str | bytes, **options: Unpack[Options]) -> Any:
    """The config in `text`, which is text format unless `lang` says otherwise."""
    source = text.encode() if isinstance(text, str) else text
    return json.loads(_compile(["--emit=json"], options, "-", source))


def dumps(config: object, **options: Unpack[Options]) -> str:
    """The text format of `config`, which is checked as a file would be."""
    source = to_json(config).encode()
    return _compile(["--lang=json", "--emit=textproto"], options, "-", source).decode()


def check(*paths: StrPath, **options: Unpack[Options]) -> list[Diagnostic]:
    """The findings in files and directories, or without any in the whole project.

    It raises `Error` only if it could not check them, as when a file is missing.
    """
    options.setdefault("error_limit", 0)
    operands = [_as_operand(path) for path in paths]
    return _run(["check"], options, operands, b"", highest_status=1)[1]


def executable() -> Path:
    """The cfgc that this module runs: its own, unless the variable CFGC names another."""
    return Path(os.environ.get("CFGC") or Path(__file__).with_name("bin") / "cfgc")


def _as_operand(path: StrPath) -> str:
    """Keeps a file's name from being taken for standard input."""
    name = os.fsdecode(path)
    return "./-" if name == "-" else name


def _compile(arguments: list[str], options: Options, operand: str, source: bytes = b"") -> bytes:
    output, diagnostics = _run([*arguments, "--compact"], options, [operand], source, 0)
    for diagnostic in diagnostics:
        warnings.warn(ConfigWarning(diagnostic), stacklevel=3)
    return output


def _run(
    arguments: list[str], options: Options, operands: list[str], source: bytes, highest_status: int
) -> tuple[bytes, list[Diagnostic]]:
    command = [str(executable()), "--diagnostics-format=json", *arguments, *spell_options(options)]
    done = subprocess.run([*command, "--", *operands], input=source, capture_output=True)
    try:
        diagnostics = read_diagnostics(done.stderr)
    except ValueError:  # cfgc was killed, or ran out of memory.
        cause = done.stderr.decode(errors="replace").strip()
        raise Error(cause or f"cfgc ended with status {done.returncode}") from None
    if not 0 <= done.returncode <= highest_status:
        raise Error("\n".join(map(str, diagnostics)), diagnostics)
    return done.stdout, diagnostics
