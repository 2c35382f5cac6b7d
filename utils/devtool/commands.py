"""The command line of utils/dev."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NoReturn

from .build import FUZZING, RELEASE, SANITIZED, THREADS
from .cross import compile_for_macos, make_for_aarch64
from .environment import (
    Environment,
    find_conda,
    main_environment,
    onnx_environment,
    peer_environment,
)
from .lint import format_sources, lint_sources
from .support import ROOT, Failure, say

USAGE = """\
usage: utils/dev COMMAND [ARGS...]

  run [ARGS...]                    build cfgc, then run it
  build                            build build/bin/cfgc and build/bin/cfgc-lit
  test [--sanitize] [LIT ARGS...]  run the tests, or only the named ones under test/
  test --threads                   build file by file, and run the threaded tests under TSan
  test --arch aarch64 [ARGS...]    build for Linux on aarch64, and run tests under qemu
  macos                            compile every source for macOS
  lint                             run clang-format, clang-tidy, ruff and mypy
  format                           reformat the C++ and Python sources
  bench [ARGS...]                  measure cfgc against protobuf
  differential [ARGS...]           compare cfgc with protobuf on random inputs
  bazel                            test the Bazel rules and their example in a real Bazel
  editors [--vscode]               try the language server in Neovim, or in VS Code
  fuzz [ARGS...]                   run the fuzzers
  package [ARGS...]                build the release packages
  install PREFIX                   build cfgc and install it under PREFIX

The first command installs utils/environment.yml under ${XDG_CACHE_HOME:-~/.cache}/cfgc.
CMAKE_BUILD_PARALLEL_LEVEL limits the number of compile jobs."""

CFGC = str(RELEASE.directory / "bin/cfgc")

#: The tests that compile on several threads.
THREADED_TESTS = (
    "Custom/unique.test",
    "Frontend/finding-types.test",
    "Frontend/project-servers.test",
    "Frontend/workspace.test",
    "Driver/many-inputs.test",
    "Driver/walking.test",
)
#: The others limit a process or send it signals, which would reach qemu, or build programs.
EMULATED_TESTS = ("Basic", "Syntax", "Sema", "Passes", "CEL", "Format", "Python")


def run(arguments: list[str]) -> int:
    _build_tools()
    _become([CFGC, *arguments], os.environ)


def build() -> int:
    _build_tools()
    return 0


def test(arguments: list[str]) -> int:
    environment = main_environment()
    if arguments == ["--threads"]:
        tree = THREADS
        tree.make(environment, "cfgc", "test-workspace")
        arguments = [str(ROOT / "test" / name) for name in THREADED_TESTS]
    elif arguments[:2] == ["--arch", "aarch64"]:
        tree, _ = make_for_aarch64("cfgc-test-deps")
        arguments = arguments[2:] or [str(ROOT / "test" / name) for name in EMULATED_TESTS]
    else:
        tree = SANITIZED if "--sanitize" in arguments else RELEASE
        tree.make(environment, "cfgc-test-deps")

    # lit finds its configuration in the build directory, so tests are named there.
    options, tests = [], []
    for argument in arguments:
        path = Path(argument).resolve()
        if path.is_relative_to(ROOT / "test") and path.exists():
            tests.append(tree.directory / path.relative_to(ROOT))
        elif argument != "--sanitize":
            options.append(argument)

    report = tree.directory / f"lit-{os.getpid()}.json"
    status = subprocess.call(
        ["lit", "-sv", "--output", report, *options, *(tests or [tree.directory / "test"])],
        env=environment.variables,
    )
    if report.exists():
        print(_summarize(report))
        report.unlink()
    return status


def macos() -> int:
    return 0 if compile_for_macos() else 1


def lint() -> int:
    return 0 if lint_sources(main_environment()) else 1


def reformat() -> int:
    return 0 if format_sources(main_environment()) else 1


def bench(arguments: list[str]) -> int:
    environment = _build_tools()
    peers = [*_peer_options(), "--onnx-env", str(onnx_environment().prefix)]
    _run_script("bench", environment, environment, peers + arguments)


def differential(arguments: list[str]) -> int:
    _run_script("differential", _build_tools(), peer_environment(), _peer_options() + arguments)


def bazel() -> int:
    environment = _build_tools()
    _run_script("bazel", environment, environment, [])


def editors(arguments: list[str]) -> int:
    environment = _build_tools()
    _run_script("editors", environment, environment, arguments)


def fuzz(arguments: list[str]) -> int:
    environment = main_environment()
    FUZZING.make(environment, "cfgc", "cfgc-fuzzer")
    _run_script("fuzz", environment, environment, ["--build", str(FUZZING.directory), *arguments])


def package(arguments: list[str]) -> int:
    environment = main_environment()
    _run_script("packaging", environment, environment, arguments)


def install(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        raise Failure("install takes one prefix, such as ~/.local")
    RELEASE.install(_build_tools(), Path(arguments[0]).absolute())
    return 0


PLAIN_COMMANDS: dict[str, Callable[[], int]] = {
    "build": build,
    "macos": macos,
    "bazel": bazel,
    "lint": lint,
    "format": reformat,
}
COMMANDS_WITH_ARGUMENTS: dict[str, Callable[[list[str]], int]] = {
    command.__name__: command
    for command in (run, test, bench, differential, editors, fuzz, package, install)
}
#: The commands whose options are those of a script, and the script's directory under utils/.
SCRIPTS = {
    "bench": "bench",
    "differential": "differential",
    "editors": "editors",
    "fuzz": "fuzz",
    "package": "packaging",
}


def main(command_line: list[str]) -> int:
    name, *arguments = command_line or [""]
    try:
        # The help of `run` is that of cfgc, which has to be built for it.
        if name != "run" and not {"-h", "--help"}.isdisjoint(command_line):
            return _print_help(name)
        if name in COMMANDS_WITH_ARGUMENTS:
            return COMMANDS_WITH_ARGUMENTS[name](arguments)
        if name in PLAIN_COMMANDS and not arguments:
            return PLAIN_COMMANDS[name]()
        print(USAGE, file=sys.stderr)
    except subprocess.CalledProcessError as error:
        say(f"error: {error.cmd[0]} failed with status {error.returncode}")
    except (Failure, OSError) as error:
        say(f"error: {error}")
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 2


def _print_help(name: str) -> int:
    if name in SCRIPTS:
        environment = main_environment()
        _run_script(SCRIPTS[name], environment, environment, ["--help"])
    print(USAGE)
    return 0


def _build_tools() -> Environment:
    environment = main_environment()
    RELEASE.make(environment, "cfgc", "cfgc-lit")
    return environment


def _peer_options() -> list[str]:
    return ["--cfgc", CFGC, "--peer-env", str(peer_environment().prefix)]


def _run_script(
    directory: str, active: Environment, python_from: Environment, arguments: list[str]
) -> NoReturn:
    python, script = python_from.prefix / "bin/python", ROOT / "utils" / directory / "run.py"
    variables = {**active.variables, "CFGC_CONDA": find_conda()}
    _become([str(python), str(script), *arguments], variables)


def _become(command: list[str], variables: Mapping[str, str]) -> NoReturn:
    """Replaces this process, so that the exit status and signals are the command's own."""
    # Python ignores these two, and a new program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(command[0], command, variables)


def _summarize(report: Path) -> str:
    codes = Counter(result["code"] for result in json.loads(report.read_bytes())["tests"])
    passed = codes["PASS"] + codes["FLAKYPASS"] + codes["XFAIL"]
    failed = codes["FAIL"] + codes["XPASS"] + codes["UNRESOLVED"] + codes["TIMEOUT"]
    skipped = codes["UNSUPPORTED"] + codes["SKIPPED"]
    return f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else "")
