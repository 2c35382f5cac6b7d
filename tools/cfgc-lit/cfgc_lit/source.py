"""What the comments of one file ask for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

DIRECTIVE = re.compile(r"\s*(#?)\s*(RUN|XFAIL|REQUIRES|UNSUPPORTED):(.*)")
# A substitution or FileCheck tells a command from prose, such as `# Run: this first`.
MISTYPED_RUN = re.compile(
    r"\s*(#?|//)\s*(?i:run)(?:\s*[:;]|\s+(?:cfgc|not)\b).*(?:%(?:[sSt]|golden)\b|\|\s*FileCheck)"
)
CHECK = re.compile(r"\s*(#?)\s*CHECK(?:-[A-Z]+|-COUNT-\d+)?(?:\{LITERAL\})?:")
STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
STRING_OR_COMMENT = re.compile(rf"{STRING}|(#.*)")
# A misspelt severity counts too, so that `cfgc --verify` gets to report it.
EXPECTATION = re.compile(r"\bexpected-(?:(?:error|warning|note|no-diagnostics)\b|\S+[ \d]*\{\{)")
FENCE = re.compile(r"\s*(```+|~~~+)")

DOCUMENT_SUFFIXES = {".md", ".markdown", ".mdx", ".rst"}
#: A line that matters holds one of these.
MARKS = (
    *("RUN", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "CHECK", "%", "FileCheck"),
    *("expected-", "```", "~~~"),
)
CHUNK_SIZE = 1 << 20


class Directive(NamedTuple):
    line: int
    keyword: str
    text: str


@dataclass
class Source:
    path: Path
    is_config: bool = False
    directives: list[Directive] = field(default_factory=list)
    first_check: int | None = None
    mistyped_run: int | None = None
    has_expectations: bool = False

    @property
    def commands(self) -> str:
        """The text of the RUN: lines, one command a line."""
        lines = (text for _, keyword, text in self.directives if keyword == "RUN")
        return "".join(f"{line}\n" for line in lines).replace("\\\n", " ")


def read_chunks(path: Path) -> Iterator[str]:
    """Whole lines, a megabyte at a time. Of a longer line, the end is dropped."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while chunk := file.read(CHUNK_SIZE):
            rest = file.readline(CHUNK_SIZE)
            chunk += rest
            while rest and not rest.endswith("\n"):
                rest = file.readline(CHUNK_SIZE)
            yield chunk if chunk.endswith("\n") else chunk + "\n"


def may_have_commands(path: Path) -> bool:
    """A quick look at a file that may be a model's weights, or gigabytes of data."""
    with path.open("rb") as file:
        chunk = file.read(8192)
        if b"\0" in chunk:
            return False
        while b"RUN:" not in chunk:
            more = file.read(CHUNK_SIZE)
            if not more:
                return False
            chunk = chunk[-3:] + more
    return True


def marked_lines(path: Path) -> Iterator[tuple[int, str]]:
    number = 1
    for chunk in read_chunks(path):
        if marks := [mark for mark in MARKS if mark in chunk]:
            for offset, line in enumerate(chunk.split("\n")):
                if any(mark in line for mark in marks):
                    yield number + offset, line
        number += chunk.count("\n")


def without_examples(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines of a document that are neither fenced nor indented."""
    fence = ""
    for number, line in lines:
        match = FENCE.match(line)
        if match and match[1].startswith(fence):
            fence = "" if fence else match[1]
        elif not fence and not line[0].isspace():
            yield number, line


def read_source(path: Path, is_config: bool = False) -> Source:
    source = Source(path, is_config)
    lines = marked_lines(path)
    if path.suffix.lower() in DOCUMENT_SUFFIXES:
        lines = without_examples(lines)

    def starts_comment(match: re.Match[str]) -> bool:
        return bool(match[1]) or path.suffix == ".test"

    for number, line in lines:
        if (match := DIRECTIVE.match(line)) and starts_comment(match):
            source.directives.append(Directive(number, match[2], match[3].strip()))
        elif (match := CHECK.match(line)) and starts_comment(match):
            source.first_check = source.first_check or number
        elif (match := MISTYPED_RUN.match(line)) and starts_comment(match):
            source.mistyped_run = source.mistyped_run or number
        if "expected-" in line and any(map(EXPECTATION.search, STRING_OR_COMMENT.findall(line))):
            source.has_expectations = True
    return source
