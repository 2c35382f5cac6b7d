"""What a row of the matrix is, and what measuring it gives."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from pathlib import Path

SIZES = {"1KB": 1_000, "3MB": 3_000_000, "30MB": 30_000_000}
GROWTH_LIMIT = 12

# Takes cfgc's output and the peer's, and raises Failure if they disagree.
Check = Callable[[Path, Path], None]


@dataclass(frozen=True)
class Command:
    argv: list[str | Path]
    stdin: Path | None = None
    cwd: Path | None = None
    status: int = 0
    # Where the result goes instead of standard output; emptied before each run.
    output_dir: Path | None = None


@dataclass(frozen=True)
class Case:
    """A row at one size, with its inputs and programs ready."""

    cfgc: Command
    inputs: list[Path]
    peer: Command | None = None
    check: Check | None = None


@dataclass(frozen=True)
class Goal:
    # The least that the peer's time, divided by cfgc's, may be.
    ratio: float
    less_memory: bool = False
    # The size, of SIZES, at which it is judged.
    size: str = "30MB"
    # The most memory that cfgc may take.
    most_bytes: float = inf
    # The most time that cfgc may take beyond the peer's.
    most_extra_seconds: float = inf


@dataclass(frozen=True)
class Budget:
    """The goal of a row that repeats one step in one process."""

    seconds_each: float
    # The most by which memory may grow from a tenth of the steps.
    memory_growth: float


@dataclass(frozen=True)
class Row:
    name: str
    # Takes an amount from `amounts`.
    prepare: Callable[[int], Case]
    peer: str = ""
    goal: Goal | None = None
    # How many `unit`s stand for each of SIZES; by default, that many bytes.
    amounts: dict[str, int] | None = None
    unit: str = ""
    all_cores: bool = False
    budget: Budget | None = None


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: float


@dataclass(frozen=True)
class Result:
    row: Row
    size: str
    input_bytes: int
    cfgc: Cost
    peer: Cost | None
    # cfgc's cost on a tenth of the input, where that was measured.
    tenth: Cost | None

    @property
    def ratio(self) -> float | None:
        return self.peer.seconds / self.cfgc.seconds if self.peer else None

    @property
    def seconds_each(self) -> float:
        return self.cfgc.seconds / (self.row.amounts or SIZES)[self.size]

    @property
    def goal(self) -> Goal | None:
        goal = self.row.goal
        return goal if goal and goal.size == self.size else None

    @property
    def growth(self) -> tuple[float, float] | None:
        """The factors by which time and memory grew."""
        if not self.tenth:
            return None
        return (
            self.cfgc.seconds / self.tenth.seconds,
            self.cfgc.peak_bytes / self.tenth.peak_bytes,
        )

    @property
    def misses(self) -> list[str]:
        missed = []
        if self.goal and self.peer:
            if (
                self.peer.seconds < self.goal.ratio * self.cfgc.seconds
                or self.cfgc.seconds - self.peer.seconds > self.goal.most_extra_seconds
            ):
                missed.append("time")
            if self.cfgc.peak_bytes >= (
                self.peer.peak_bytes if self.goal.less_memory else self.goal.most_bytes
            ):
                missed.append("memory")
        if budget := self.row.budget:
            if self.seconds_each >= budget.seconds_each:
                missed.append("time")
            if self.growth and self.growth[1] > budget.memory_growth:
                missed.append("memory")
        if self.growth and max(self.growth) > GROWTH_LIMIT:
            missed.append("growth")
        return missed


@dataclass(frozen=True)
class Failed:
    row: Row
    size: str
    reason: str
