"""The formatters and linters, over the files that git tracks."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from .build import RELEASE
from .environment import Environment, peer_environment
from .support import ROOT, run_all, say

#: The namespace, name and input of each header that a source outside the build includes.
GENERATED_HEADERS = [
    ("cfg", "net", "examples/caffe/net.prototxt"),
    ("app", "model", "examples/cmake/models/resnet50/config.pbtxt"),
    ("app", "delegate_tests", "examples/cmake/delegate.accel"),
    ("app", "benchmarks", "examples/cmake/benchmarks.optest"),
    ("app", "jobs", "examples/bazel/jobs"),
]


def format_sources(environment: Environment) -> bool:
    """Rewrites every source file in the project's style."""
    cpp, python = _sources()
    commands = [
        ["clang-format", "-i", *cpp],
        ["ruff", "check", "--select=I", "--fix-only", *python],
        ["ruff", "format", *python],
    ]
    return run_all(commands, environment.variables, jobs=1)


def lint_sources(environment: Environment) -> bool:
    """Runs every linter, whatever the others find, and says whether all were content."""
    cpp, python = _sources()
    RELEASE.make(environment, "cfgc-generated", "cfgc")
    units = _translation_units(cpp)
    built = {source for sources in units.values() for source in sources}
    others = [name for name in cpp if not name.endswith(".h") and ROOT / name not in built]
    flags = _flags_outside_build(environment)
    commands = [
        ["clang-format", "--dry-run", "--Werror", *cpp],
        ["ruff", "format", "--check", *python],
        ["ruff", "check", *python],
        *(
            ["mypy", f"--cache-dir={RELEASE.directory / 'mypy' / directory}", *files]
            for directory, files in _python_programs(python).items()
        ),
        *(["clang-tidy", "--quiet", "-p", str(RELEASE.directory), str(unit)] for unit in units),
        *(["clang-tidy", "--quiet", name, "--", *flags] for name in others),
    ]
    say(f"linting {len(cpp)} C++ files and {len(python)} Python files")
    return run_all(commands, environment.variables)


def _sources() -> tuple[list[str], list[str]]:
    """The C++ files and the Python files, relative to the checkout. Golden files are output."""
    listing = subprocess.check_output(["git", "ls-files", "-z", ":!*.golden.*"], cwd=ROOT)
    names = [name for name in os.fsdecode(listing).split("\0") if (ROOT / name).is_file()]
    cpp = [name for name in names if name.endswith((".cpp", ".cc", ".h"))]
    return cpp, [name for name in names if _is_python(ROOT / name)]


def _is_python(path: Path) -> bool:
    if path.suffix:
        return path.suffix == ".py"
    return path.read_bytes().startswith(b"#!/usr/bin/env python")


def _translation_units(cpp: list[str]) -> dict[Path, list[Path]]:
    """What the build compiles, with the sources that each includes; the longest comes first."""
    tracked = {ROOT / name for name in cpp}
    units = {}
    for entry in json.loads((RELEASE.directory / "compile_commands.json").read_bytes()):
        unit = Path(entry["file"]).resolve()
        included = re.findall(r'^#include "(.*\.cpp)"', unit.read_text(), re.MULTILINE)
        units[unit] = [path for path in [unit, *map(Path, included)] if path in tracked]
    return dict(sorted(units.items(), key=lambda item: -sum(p.stat().st_size for p in item[1])))


def _flags_outside_build(environment: Environment) -> list[str]:
    """For the examples and the benchmark's peers, whose generated headers this writes."""
    directory, peer = RELEASE.directory / "lint", peer_environment().prefix
    directory.mkdir(exist_ok=True)
    for namespace, name, config in GENERATED_HEADERS:
        options = ["--emit=cpp", f"--namespace={namespace}", f"--name={name}"]
        command = [
            str(RELEASE.directory / "bin/cfgc"),
            *options,
            config,
            "-o",
            f"{directory}/{name}.h",
        ]
        subprocess.run(command, cwd=ROOT, check=True)
    protoc = [str(peer / "bin/protoc"), f"--cpp_out={directory}", "caffe.proto"]
    subprocess.run(protoc, cwd=ROOT / "lib/Dialect/Caffe", check=True)
    includes = [directory, peer / "include", environment.prefix / "include"]
    return ["-std=c++20", *(f"-isystem{path}" for path in includes)]


def _python_programs(python: list[str]) -> dict[Path, list[str]]:
    """Groups source by the directory that it imports from, as several modules are called `run`."""
    programs = defaultdict(list)
    for name in python:
        if name.startswith("test/"):
            continue
        directory = Path(name).parent
        while (ROOT / directory / "__init__.py").exists():
            directory = directory.parent
        programs[directory].append(name)
    return programs
