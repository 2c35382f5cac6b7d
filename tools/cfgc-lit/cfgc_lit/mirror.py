"""The lit suite that stands for a tree of configs.

Pointed at the configs themselves, lit would take the `RUN:` in `name: "DRY_RUN: false"` for a
command, and leave its own files among them. So it runs on a mirror of the tree, in which each
file holds only its directives, on their original lines.
"""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from .plan import Test, quote
from .walk import golden_file

LIT_CONFIG = """\
import os

import lit.formats

config.name = "cfgc"
config.test_format = lit.formats.ShTest(execute_external=False)
config.test_exec_root = {scratch!a}
config.available_features = {features!a}
config.environment = dict(os.environ)
config.environment["PATH"] = os.pathsep.join([{commands!a}, *os.get_exec_path()])
# Tests are listed one by one, as lit's own walk would pass over a directory called Output.
config.standalone_tests = True
"""

SUBSTITUTION = re.compile(r"%(?:%|golden|[sSt])")
SHELL_PIECE = re.compile(rf"""\\[^%]|"(?:\\.|[^"\\])*"|'[^']*'|{SUBSTITUTION.pattern}""")


def substitute(command: str, paths: dict[str, Path]) -> str:
    """Fills in `paths`, so that lit's shell reads each as it is, inside quotes or outside."""

    def expand_piece(piece: re.Match[str]) -> str:
        mark = piece[0][0] if piece[0][0] in "\"'" else ""

        def expand(name: re.Match[str]) -> str:
            if name[0] == "%%":
                return name[0]
            return mark + quote(str(paths[name[0]])) + mark

        return SUBSTITUTION.sub(expand, piece[0])

    return SHELL_PIECE.sub(expand_piece, command)


def mirror_text(test: Test, scratch: Path) -> str:
    path, directives = test.source.path, test.directives
    paths = {"%s": path, "%S": path.parent, "%golden": golden_file(path)}
    paths["%t"] = scratch
    lines = [""] * directives[-1].line
    in_directory = False
    for line, keyword, text in directives:
        if keyword == "RUN":
            if not in_directory:
                text = f"cd %S && {text}" if text else "cd %S"
                in_directory = True
            text = substitute(text, paths)
        lines[line - 1] = f"{keyword}: {text}"
    return "\n".join(lines) + "\n"


def write_file(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_suite(
    work: Path, tests: list[Test], commands: dict[str, Path], features: set[str]
) -> Path:
    """Lays out a lit suite in `work`, and returns the file that lists its tests."""
    mirror, scratch, programs = work / "mirror", work / "scratch", work / "bin"
    if work.exists():
        shutil.rmtree(work)
    programs.mkdir(parents=True)
    for name, program in commands.items():
        (programs / name).symlink_to(program)
    for test in tests:
        (scratch / test.name).parent.mkdir(parents=True, exist_ok=True)
        write_file(mirror / test.name, mirror_text(test, scratch / f"{test.name}.tmp"))
    config = LIT_CONFIG.format(scratch=str(scratch), commands=str(programs), features=features)
    write_file(mirror / "lit.cfg.py", config)
    listing = work / "tests.txt"
    write_file(listing, "".join(f"{mirror / test.name}\n" for test in tests))
    return listing
