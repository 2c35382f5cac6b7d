"""The command line, and one run of lit."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from . import UsageError
from .coverage import default_features, print_gaps, read_skipped, survey
from .mirror import write_file, write_suite
from .plan import CHECK, COMPARE, Test, plan_tests
from .tools import find_cfgc, find_commands, find_lit
from .walk import WORK_DIRECTORY, find_sources


def regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}' is no regular expression: {error}") from error


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="cfgc-lit",
        usage="%(prog)s [OPTIONS] PATH... [-- LIT_OPTION...]",
        description="Run the tests of config files with lit and FileCheck.",
        epilog="Exit status: 0 no test failed, 1 a test failed, 2 the tests could not be run.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="a config, or a directory to walk")
    # Two flags, because one with an optional value would swallow the PATH after it.
    add("--update", action="store_const", const="some", help="refresh the golden files")
    add(
        "--update=all",
        action="store_const",
        const="all",
        dest="update",
        help="also write one for each config that has a schema and no test",
    )
    add("--junit", metavar="FILE", type=Path, help="write the results as JUnit XML")
    add("--filter", metavar="REGEX", type=regex, default="", help="run only the paths that match")
    add("--feature", metavar="NAME", action="append", default=[], help="define NAME for REQUIRES:")
    add("-j", metavar="N", type=int, dest="jobs", help="run N tests at once (default: all cores)")
    add("-v", action="store_true", dest="verbose", help="show the passing tests' commands too")
    add("--work-dir", metavar="DIR", type=Path, help="keep the mirror and scratch files in DIR")

    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_intermixed_args(arguments[:split])
    options.lit_options = arguments[split + 1 :]
    if options.jobs is not None and options.jobs < 1:
        parser.error("-j needs a number above 0")
    return options


def find_tests(options: argparse.Namespace) -> list[Test]:
    roots = [Path(os.path.abspath(path)) for path in options.paths]
    # Names start below the directory that holds every PATH, so no two are the same.
    base = os.path.commonpath([root if root.is_dir() else root.parent for root in roots])
    tests = plan_tests(find_sources(roots, find_cfgc()), Path(base))
    if not tests:
        raise UsageError(f"no tests found in {shlex.join(options.paths)}")
    tests = [test for test in tests if options.filter.search(str(test.name))]
    if not tests:
        raise UsageError(f"no test matches the filter '{options.filter.pattern}'")
    for path in (str(test.source.path) for test in tests):
        if re.search(r"[\r\n\ud800-\udfff]", path):
            raise UsageError(f"lit cannot run {path!r}: its path is not one line of UTF-8")
    return tests


def run_tests(options: argparse.Namespace) -> int:
    tests = find_tests(options)
    lit = find_lit()
    commands = find_commands(lit, tests)
    found = survey(tests, commands["cfgc"])
    if options.update == "all":
        # A golden file would record the typos of a config without a schema.
        untyped = {test.name for test in found.without_schema}
        for test in tests:
            if test.implied == [CHECK] and test.name not in untyped:
                test.implied.insert(0, COMPARE)

    command = [str(lit), "--show-all" if options.verbose else "--verbose"]
    if options.jobs:
        command.append(f"-j{options.jobs}")
    if options.junit:
        # lit would find that it cannot write only after the last test.
        write_file(options.junit, "")
        command.append(f"--xunit-xml-output={options.junit}")
    environment = {**os.environ, "CFGC_UPDATE": "1"} if options.update else None

    with tempfile.TemporaryDirectory(prefix="cfgc-lit-") as temporary:
        work = Path(options.work_dir or temporary).resolve() / WORK_DIRECTORY
        listing = write_suite(work, tests, commands, default_features() | set(options.feature))
        results = work / "results.json"
        command += [f"--output={results}", f"@{listing}", *options.lit_options]
        status = subprocess.call(command, env=environment)
        # Under some of its own options, such as --show-tests, lit writes no results.
        skipped, ran = read_skipped(results) if results.exists() else ([], 0)
    if status not in (0, 1):
        return 2
    print_gaps(found, skipped, options.update == "all")
    if skipped and not ran:
        raise UsageError("every test was skipped; --feature NAME defines a feature")
    return status


def main() -> int:
    try:
        return run_tests(parse_options(sys.argv[1:]))
    except UsageError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    print(f"cfgc-lit: error: {message}", file=sys.stderr)
    return 2
