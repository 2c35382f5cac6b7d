"""A copy of the example, of rules_cfgc and of cfgc, with a Bazel output tree of its own."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from devtool.build import RELEASE
from devtool.support import ROOT, Failure


class Action(NamedTuple):
    mnemonic: str
    target: str
    #: Such as "linux-sandbox" or "remote cache hit".
    runner: str


class Checkout:
    def __init__(self, directory: Path, prefix: Path, options: list[str]) -> None:
        self._directory, self._prefix, self._options = directory, prefix, options
        self.workspace = directory / "examples/bazel"
        for part in ("bazel", "examples/bazel"):
            shutil.copytree(
                ROOT / part, directory / part, ignore=shutil.ignore_patterns("bazel-*", "*.lock")
            )
        (directory / "bin").mkdir()
        self.cfgc = Path(shutil.copy(RELEASE.directory / "bin/cfgc", directory / "bin"))

    def __enter__(self) -> Checkout:
        return self

    def __exit__(self, *_: object) -> None:
        self.bazel("shutdown")

    def bazel(self, command: str, *arguments: str, status: int = 0) -> str:
        """Returns all that Bazel prints. Any other exit status is a failure."""
        startup = ["--max_idle_secs=60", "--nohome_rc", "--nosystem_rc"]
        startup.append(f"--output_base={self._directory / 'output'}")
        # The system's compiler is used. PATH is the same for every checkout, as it is in the
        # key of a test.
        variables = {
            "PATH": f"{os.defpath}:{self._prefix}/bin",
            "HOME": str(self._directory),
            "JAVA_HOME": str(self._prefix / "lib/jvm"),
            "CFGC": str(self.cfgc),
        }
        options = [] if command == "shutdown" else ["--noshow_progress", *self._options]
        result = subprocess.run(
            [self._prefix / "bin/bazel", *startup, command, *options, *arguments],
            cwd=self.workspace,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        if result.returncode != status:
            raise Failure(
                f"'bazel {command} {' '.join(arguments)}' exited with {result.returncode}, "
                f"not {status}:\n{result.stdout}"
            )
        return result.stdout

    def test_all(self, *options: str) -> list[Action]:
        """Builds and tests the example, and returns the actions that this took."""
        log = self._directory / "actions.json"
        self.bazel("test", "//...", f"--execution_log_json_file={log}", *options)
        # The log is a series of objects with nothing between them.
        records = json.loads("[" + log.read_text().replace("\n}{\n", "\n},{\n") + "]")
        return [
            Action(record["mnemonic"], record["targetLabel"], record["runner"])
            for record in records
        ]
