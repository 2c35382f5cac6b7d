"""The CMake build directories."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from .environment import Environment
from .support import ROOT, locked, say

#: The lines with which Ninja does nothing.
IDLE_OUTPUT = (b"ninja: no work to do.", b"Re-checking globbed directories...")


class Build(NamedTuple):
    directory: Path
    options: tuple[str, ...] = ()

    def make(self, environment: Environment, *targets: str) -> None:
        """Brings `targets` up to date; silent when they are, and never reads standard input."""
        with locked(self.directory / "dev.lock"):
            self._configure(environment)
            _cmake(environment, "--build", str(self.directory), "--target", *targets)

    def install(self, environment: Environment, prefix: Path) -> None:
        """Installs the tools, which must be up to date."""
        _cmake(environment, "--install", str(self.directory), "--strip", "--prefix", str(prefix))

    def _configure(self, environment: Environment) -> None:
        arguments = ["-G", "Ninja", "-S", str(ROOT), "-B", str(self.directory)]
        arguments += ["-DCMAKE_BUILD_TYPE=Release", *self.options]
        if sys.platform == "darwin":
            # The environment brings its own libc++, which is newer than that of the system.
            arguments.append("-DCMAKE_CXX_FLAGS_INIT=-D_LIBCPP_DISABLE_AVAILABILITY")
        # CMake's cache remembers compilers and libraries by path, so another
        # environment, or a checkout that has moved, needs a fresh one.
        stamp = self.directory / "dev.stamp"
        settings = "\n".join([str(environment.prefix), *arguments])
        if stamp.exists() and stamp.read_text() == settings:
            return
        say(f"configuring {self.directory}")
        stamp.unlink(missing_ok=True)
        _cmake(environment, "--fresh", *arguments)
        stamp.write_text(settings)


RELEASE = Build(ROOT / "build")
CLANG = "-DCMAKE_CXX_COMPILER=clang++"
SANITIZED = Build(ROOT / "build-sanitize", (CLANG, "-DCFGC_SANITIZE=address,undefined"))
# One build serves two ends: file by file, it also finds the includes that a unity build hides.
THREADS = Build(ROOT / "build-threads", (CLANG, "-DCFGC_SANITIZE=thread", "-DCFGC_UNITY=OFF"))
FUZZING = Build(ROOT / "build-fuzz", (*SANITIZED.options, "-DCFGC_FUZZ=ON"))


def _cmake(environment: Environment, *arguments: str) -> None:
    command = ["cmake", *arguments]
    with subprocess.Popen(
        command, env=environment.variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout
        for line in process.stdout:
            if not line.rstrip().endswith(IDLE_OUTPUT):
                sys.stderr.buffer.write(line)
                sys.stderr.buffer.flush()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
