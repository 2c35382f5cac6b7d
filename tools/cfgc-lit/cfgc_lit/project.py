"""What the project files say about a directory's configs, as cfgc itself reads them."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from . import UsageError

PROJECT_FILE = "cfgc.txtpb"


class Selection(NamedTuple):
    taken: set[Path]
    excluded: set[Path]


def list_configs(cfgc: Path, directory: Path, *options: str) -> set[Path]:
    done = subprocess.run(
        [str(cfgc), "ls", "--emit=json", "-w", *options, str(directory)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    # Status 2 is for a directory without configs, or for files that the walk reports too.
    if done.returncode == 1:
        raise UsageError(f"the project file has errors:\n{done.stderr.rstrip()}")
    return {Path(row["file"]) for row in json.loads(done.stdout or "[]")}


def select_configs(cfgc: Path, directory: Path, files: list[Path]) -> Selection:
    """`files` are those below `directory`."""
    above = (parent / PROJECT_FILE for parent in (directory, *directory.parents))
    if not any(map(Path.is_file, above)) and all(path.name != PROJECT_FILE for path in files):
        return Selection(set(), set())
    taken = list_configs(cfgc, directory)
    return Selection(taken, list_configs(cfgc, directory, "--no-project") - taken)
