"""What every part of utils/dev shares: the checkout, messages, locks and parallel commands."""

from __future__ import annotations

import fcntl
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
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


def run_all(commands: list[list[str]], variables: dict[str, str], jobs: int | None = None) -> bool:
    """Prints the output of the commands that fail, in order, and says whether none did."""

    def run(command: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=ROOT,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )

    failed = set()
    with ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        for result in pool.map(run, commands):
            if result.returncode:
                print(result.stdout, end="", flush=True)
                failed.add(result.args[0])
    if failed:
        say(f"failed: {', '.join(sorted(failed))}")
    return not failed
