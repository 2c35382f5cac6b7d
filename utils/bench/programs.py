"""Builds the C++ programs under peers/, each when it is first needed."""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

SOURCES = Path(__file__).resolve().parent / "peers"
REPOSITORY = SOURCES.parents[2]


class Failure(Exception):
    """A step went wrong; the message says which and why."""


def run_step(*argv: str | Path, cwd: Path | None = None) -> None:
    """Runs a command that is not timed, and shows its output only if it fails."""
    done = subprocess.run(
        argv, cwd=cwd, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode != 0:
        raise Failure(f"{Path(argv[0]).name} failed: {done.stdout}{done.stderr}")


@dataclass
class Programs:
    """One CMake build directory, shared with the differential tester."""

    work_dir: Path
    peer_env: Path
    _built: set[str] = field(default_factory=set)

    @property
    def directory(self) -> Path:
        return self.work_dir / "peers"

    @property
    def protoc(self) -> Path:
        return self.peer_env / "bin" / "protoc"

    @property
    def protobuf_include(self) -> Path:
        return self.peer_env / "include"

    def get(self, target: str) -> Path:
        """The up-to-date executable of a CMake target."""
        if target not in self._built:
            self._configure()
            if not (self.directory / target).exists():
                print(f"building {target}", file=sys.stderr)
            run_step("cmake", "--build", self.directory, "--target", target)
            self._built.add(target)
        return self.directory / target

    def proto(self, name: str, text: str) -> Path:
        """Puts a schema where its converter's build looks for it."""
        self._configure()
        path = self.directory / f"{name}.proto"
        if not path.exists() or path.read_text() != text:
            path.write_text(text)
        return path

    def _configure(self) -> None:
        stamp = self.directory / "environments.txt"
        environments = f"{self.peer_env}\n{os.environ.get('CONDA_PREFIX', '')}\n"
        if stamp.exists() and stamp.read_text() == environments:
            return
        run_step(
            *("cmake", "--fresh", "-GNinja", "-S", SOURCES, "-B", self.directory),
            "-DCMAKE_BUILD_TYPE=Release",
            # Not the environment's own flags: their hardening slows the peer.
            "-DCMAKE_CXX_FLAGS=",
            f"-DCMAKE_PREFIX_PATH={self.peer_env}",
        )
        stamp.write_text(environments)
