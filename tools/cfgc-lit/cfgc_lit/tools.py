"""Finding cfgc, lit and FileCheck."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from . import UsageError
from .plan import Test


def named_by(variable: str) -> Path | None:
    """The program that an environment variable names, if it is set."""
    value = os.environ.get(variable)
    if not value:
        return None
    program = shutil.which(value)
    if not program:
        raise UsageError(f"${variable} is '{value}', which is not a program")
    return Path(program).absolute()


def first_program(candidates: Iterable[str | Path]) -> Path | None:
    """The first that can be run, of paths and of names to look up on PATH."""
    programs = filter(None, (shutil.which(str(candidate)) for candidate in candidates))
    return next((Path(program).absolute() for program in programs), None)


def newest_first(directory: str, pattern: str) -> list[Path]:
    """The matches of `pattern`, whose `*` stands for an LLVM version."""
    return sorted(
        Path(directory).glob(pattern),
        key=lambda path: [int(number) for number in re.findall(r"\d+", str(path))],
        reverse=True,
    )


def missing(tool: str, conda_package: str) -> UsageError:
    return UsageError(
        f"cannot find {tool}; install it with 'conda install -c conda-forge {conda_package}' or "
        f"'apt install llvm-dev', or set ${tool.upper()} to its path"
    )


def find_cfgc() -> Path:
    beside = Path(sys.argv[0]).resolve().with_name("cfgc")
    if cfgc := named_by("CFGC") or first_program([beside]):
        return cfgc
    raise UsageError(f"cannot find cfgc; install it as {beside}, or set $CFGC to its path")


def find_lit() -> Path:
    debian = newest_first("/usr/lib", "llvm-*/build/utils/lit/lit.py")
    beside = Path(sys.argv[0]).resolve().with_name("lit")
    if lit := named_by("LIT") or first_program(["lit", "llvm-lit", beside, *debian]):
        return lit
    raise missing("lit", "lit")


def find_filecheck(lit: Path) -> Path | None:
    versioned = (
        path
        for directory in os.get_exec_path()
        for path in newest_first(directory, "FileCheck-[0-9]*")
    )
    conda = lit.resolve().parent.parent / "libexec/llvm/FileCheck"
    debian = newest_first("/usr/lib", "llvm-*/bin/FileCheck")
    return named_by("FILECHECK") or first_program(["FileCheck", *versioned, conda, *debian])


def find_commands(lit: Path, tests: list[Test]) -> dict[str, Path]:
    """The programs that tests call, by the names that they use."""
    commands = {"cfgc": find_cfgc()}
    if filecheck := find_filecheck(lit):
        commands["FileCheck"] = filecheck
        if negate := first_program([filecheck.resolve().with_name("not")]):
            commands["not"] = negate
    elif any("FileCheck" in test.source.commands for test in tests if not test.fault):
        raise missing("FileCheck", "llvmdev")
    return commands
