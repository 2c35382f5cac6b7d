"""What each file runs, so that no check and no golden file goes unused."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from .source import Directive, Source
from .walk import GOLDEN_SUFFIX, golden_file

CHECK = "cfgc check %s"
COMPARE = "cfgc --golden %golden %s"
VERIFY = "cfgc --verify %s"

OWN_GOLDEN = re.compile(r"%golden|%s\.golden\.json")
FILECHECK_CALL = re.compile(r"FileCheck\b([^|;&\n]*)")
PREFIX_OPTION = re.compile(r"-check-prefix(?:es)?[= ]+(\S+)")


def quote(text: str) -> str:
    """`text` as one word of a RUN: line."""
    return shlex.quote(text).replace("%", "%%")


@dataclass
class Test:
    source: Source
    #: Where the test lies in the mirror, which is what lit's reports call it.
    name: Path
    #: The commands that follow those of the file itself.
    implied: list[str]
    #: Why the test fails without being run.
    fault: str | None = None

    @property
    def directives(self) -> list[Directive]:
        if self.fault:
            message = quote(f"error: {self.fault}")
            return [Directive(1, "RUN", f"echo {message} && false")]
        own = self.source.directives
        first = own[-1].line + 1 if own else 1
        return own + [Directive(line, "RUN", text) for line, text in enumerate(self.implied, first)]


def reads_default_checks(commands: str) -> bool:
    """Whether a call of FileCheck takes the prefix CHECK."""
    return any(
        not (prefixes := PREFIX_OPTION.findall(call))
        or "CHECK" in re.findall(r"[\w-]+", " ".join(prefixes))
        for call in FILECHECK_CALL.findall(commands)
    )


class Planner:
    """Knows all the files, since the commands of one may use the checks or golden of another."""

    def __init__(self, sources: list[Source]) -> None:
        self.commands = "".join(source.commands for source in sources)
        self.filecheck_calls = "\n".join(FILECHECK_CALL.findall(self.commands))

    def has_unused_golden(self, source: Source) -> bool:
        golden = golden_file(source.path)
        if OWN_GOLDEN.search(source.commands) or not golden.exists():
            return False
        # A plain config is compared in any case, as it has no other test.
        is_plain = source.is_config and not source.commands
        return is_plain or golden.name not in self.commands

    def find_fault(self, source: Source) -> str | None:
        path = source.path
        if path.name.endswith(GOLDEN_SUFFIX):
            config = path.name.removesuffix(GOLDEN_SUFFIX)
            return f"the golden file has no config '{config}'; rename it or delete it"
        if source.mistyped_run:
            return f"line {source.mistyped_run} is never run; a command starts with '# RUN:'"
        if path.suffix == ".test" and not source.commands:
            return "the test has no RUN: line"
        if path.suffix == ".test" and self.has_unused_golden(source):
            return "no RUN: line uses the golden file; call 'cfgc --golden %golden', or delete it"
        if source.first_check and not (
            reads_default_checks(source.commands) or path.name in self.filecheck_calls
        ):
            return (
                f"no RUN: line gives the check on line {source.first_check} to FileCheck; "
                "add one such as '# RUN: cfgc %s | FileCheck %s'"
            )
        return None

    def imply_commands(self, source: Source) -> list[str]:
        commands = []
        if source.has_expectations and not source.commands:
            commands.append(VERIFY)
        if self.has_unused_golden(source):
            commands.append(COMPARE)
        # Only `check` holds a Triton model to the rest of its repository.
        is_plain = not source.commands and not source.has_expectations
        if is_plain and (not commands or source.path.name == "config.pbtxt"):
            commands.append(CHECK)
        return commands

    def is_input_of_another(self, source: Source) -> bool:
        """Whether it was found only for a golden file that some RUN: line names."""
        path = source.path
        golden = path if path.name.endswith(GOLDEN_SUFFIX) else golden_file(path)
        return not source.is_config and not source.commands and golden.name in self.commands


def plan_tests(sources: list[Source], base: Path) -> list[Test]:
    planner = Planner(sources)
    tests = []
    for source in sources:
        if not planner.is_input_of_another(source):
            fault = planner.find_fault(source)
            implied = [] if fault else planner.imply_commands(source)
            tests.append(Test(source, source.path.relative_to(base), implied, fault))
    return tests
