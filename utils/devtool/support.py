"""What every part of utils/dev shares: the checkout, messages and locks."""

from __future__ import annotations

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Failure(Exception):
    """Ends the command with a message instead of a traceback."""


def say(message: str) -> None:
    """Reports on standard error, which leaves standard output to the command's result."""
    print(f"utils/dev: {message}", file=sys.stderr, flush=True)


@contextmanager
def locked(path: Path) -> Iterator[int]:
    """Holds the lock file `path`, and yields its descriptor for a child to inherit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield file.fileno()
