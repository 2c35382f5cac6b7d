"""Runs and times whole processes."""

import hashlib
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.programs import Failure
from bench.row import Case, Command, Cost
from bench.workspace import Workspace, remove

# Quick commands are noisy, so they get more runs than asked for.
_MIN_SECONDS = 0.4
_MAX_ROUNDS = 41
_NOWHERE = Path(os.devnull)


def execute(
    space: Workspace,
    command: Command,
    stdout: Path = _NOWHERE,
    all_cores: bool = False,
) -> tuple[Cost, Cost]:
    """Runs a command once; gives its cost by the wall clock and in CPU time."""
    if command.output_dir:
        remove(command.output_dir)
        command.output_dir.mkdir()
    report, errors = space.scratch / "report", space.scratch / "stderr"
    cores = "all-cores" if all_cores else "one-core"
    with (
        (command.stdin or _NOWHERE).open("rb") as source,
        stdout.open("wb") as sink,
        errors.open("wb") as log,
    ):
        subprocess.run(
            [space.programs.get("launch"), report, cores, *command.argv],
            stdin=source,
            stdout=sink,
            stderr=log,
            cwd=command.cwd,
            check=True,
        )
    status, wall, cpu, peak = map(float, report.read_text().split())
    if status != command.status:
        how = signal.Signals(-int(status)).name if status < 0 else f"exit {status:.0f}"
        with errors.open(errors="replace") as text:
            raise Failure(f"{Path(command.argv[0]).name}: {how}: {text.readline(300)}")
    return Cost(wall, peak), Cost(cpu, peak)


@dataclass(frozen=True)
class Timer:
    space: Workspace
    runs: int
    cpu_time: bool

    def _check(self, case: Case) -> None:
        """Remembers each output that passed, so only a new one is compared."""
        if not case.check or not case.peer:
            return
        ours, theirs = self.space.scratch / "ours", self.space.scratch / "theirs"
        execute(self.space, case.cfgc, ours)
        digest = hashlib.sha256(repr((case.peer, case.inputs)).encode())
        digest.update(ours.read_bytes())
        passed = self.space.cache / f"checked-{digest.hexdigest()[:24]}"
        if not passed.exists():
            execute(self.space, case.peer, theirs)
            case.check(ours, theirs)
            passed.touch()

    def measure(self, case: Case, all_cores: bool) -> tuple[Cost, Cost | None]:
        """The median costs of cfgc and of its peer, which take turns."""
        self._check(case)
        commands = [case.cfgc, case.peer] if case.peer else [case.cfgc]
        samples: list[list[Cost]] = [[] for _ in commands]
        spent, rounds = 0.0, 0
        while rounds < self.runs or (spent < _MIN_SECONDS and rounds < _MAX_ROUNDS):
            rounds += 1
            for command, costs in zip(commands, samples, strict=True):
                wall, cpu = execute(self.space, command, all_cores=all_cores)
                costs.append(cpu if self.cpu_time else wall)
                spent += wall.seconds
        medians = [
            Cost(median(c.seconds for c in costs), median(c.peak_bytes for c in costs))
            for costs in samples
        ]
        return medians[0], medians[1] if case.peer else None
