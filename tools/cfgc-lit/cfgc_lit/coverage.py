"""What a run leaves unchecked, although none of its tests fails."""

from __future__ import annotations

import json
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .plan import CHECK, COMPARE, Test

FILES_PER_CALL = 200
MOST_NAMES = 10
SCHEMA_OPTION = re.compile(r"--(?:schema|proto|descriptor-set|message|lang)\b|\s-x")


class Survey(NamedTuple):
    without_schema: list[Test]
    with_warnings: list[Test]


def find_warnings(cfgc: Path, files: list[str]) -> Iterator[tuple[str, str]]:
    """The file and the rule of each warning."""
    for start in range(0, len(files), FILES_PER_CALL):
        command = [str(cfgc), "check", "--diagnostics-format=json"]
        done = subprocess.run(
            [*command, *files[start : start + FILES_PER_CALL]],
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        # A cfgc that cannot even write its diagnostics fails the tests as well.
        for diagnostic in json.loads(done.stderr) if done.stderr.startswith(b"[") else []:
            if diagnostic["severity"] == "warning" and "file" in diagnostic:
                yield diagnostic["file"], diagnostic["rule"]


def finds_own_schema(test: Test) -> bool:
    """Whether cfgc reads the file without an option that gives it a schema."""
    path, commands = test.source.path, test.source.commands
    is_compiled = test.source.is_config and path.suffix != ".test" and "cfgc" in commands
    return bool(test.implied) or (is_compiled and not SCHEMA_OPTION.search(commands))


def survey(tests: list[Test], cfgc: Path) -> Survey:
    by_file = {str(test.source.path): test for test in tests if finds_own_schema(test)}
    warnings = set(find_warnings(cfgc, list(by_file)))
    untyped = {file for file, rule in warnings if rule == "inferred-schema"}
    warned = {file for file, _ in warnings} - untyped
    return Survey(
        [test for file, test in by_file.items() if file in untyped],
        [
            test
            for file, test in by_file.items()
            if file in warned and test.implied[:1] in ([CHECK], [COMPARE])
        ],
    )


def default_features() -> set[str]:
    """The names that `REQUIRES:` has for this machine in LLVM's own tests."""
    system = platform.system().lower()
    return {system, f"system-{system}", platform.machine().lower(), "shell"}


def read_skipped(results: Path) -> tuple[list[str], int]:
    """The names of the tests that lit skipped, and how many it ran."""
    codes = {test["name"]: test["code"] for test in json.loads(results.read_bytes())["tests"]}
    skipped = [name.partition(" :: ")[2] for name, code in codes.items() if code == "UNSUPPORTED"]
    not_run = ("UNSUPPORTED", "EXCLUDED", "SKIPPED")
    return sorted(skipped), sum(code not in not_run for code in codes.values())


def print_names(names: list[str], one: str, several: str) -> None:
    if not names:
        return
    print(f"cfgc-lit: {len(names)} {one if len(names) == 1 else several}:")
    for name in names[:MOST_NAMES]:
        print(f"  {name}")
    if len(names) > MOST_NAMES:
        print(f"  and {len(names) - MOST_NAMES} more")


def print_gaps(found: Survey, skipped: list[str], creates_goldens: bool) -> None:
    print_names(
        [str(test.name) for test in found.with_warnings],
        "file has warnings, which -v shows",
        "files have warnings, which -v shows",
    )
    reason = "skipped for a REQUIRES: or UNSUPPORTED: line"
    print_names(skipped, f"test was {reason}", f"tests were {reason}")
    effect = "no schema, so names and types are not checked"
    if creates_goldens:
        effect += " and no golden file is made"
    names = [str(test.name) for test in found.without_schema]
    print_names(names, f"file has {effect}", f"files have {effect}")
    sys.stdout.flush()
