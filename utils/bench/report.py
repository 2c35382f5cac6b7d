"""The results as a table, for a terminal or in Markdown."""

from collections.abc import Sequence
from math import inf

from bench.row import GROWTH_LIMIT, Cost, Failed, Goal, Result

# Each column's title, alignment and width on a terminal.
_COLUMNS = {
    "Row": "<32",
    "Input": ">14",
    "Time": ">9",
    "Memory": ">8",
    "Peer": "<15",
    "Its time": ">9",
    "Its memory": ">10",
    "Ratio": ">10",
    "Goal": "<16",
    "Growth": ">10",
    "Holds": "",
}
_LEGEND = (
    "Ratio is the peer's time over cfgc's; without a peer, cfgc's time for a byte of"
    " input.\nGrowth is the factor in time, then memory, from a tenth of the input;"
    f" its goal is at most {GROWTH_LIMIT}.\n"
)


def _bytes(count: float) -> str:
    return f"{count / 1e3:.1f} KB" if count < 1e6 else f"{count / 1e6:.1f} MB"


def _cost(cost: Cost | None) -> list[str]:
    if not cost:
        return ["", ""]
    milliseconds = cost.seconds * 1e3
    decimals = 2 if milliseconds < 10 else 1 if milliseconds < 100 else 0
    return [f"{milliseconds:,.{decimals}f} ms", _bytes(cost.peak_bytes)]


def _ratio(result: Result) -> str:
    if result.ratio:
        return f"{result.ratio:.{2 if result.ratio < 2 else 1}f}x"
    if result.row.budget:
        return f"{result.seconds_each * 1e3:.2f} ms each"
    return f"{result.cfgc.seconds * 1e9 / result.input_bytes:,.1f} ns/B"


def _goal(goal: Goal | None) -> str:
    if not goal:
        return ""
    if goal.most_extra_seconds != inf:
        return f"under {goal.most_extra_seconds * 1e3:g} ms more"
    if goal.most_bytes != inf:
        return f"{round(goal.ratio, 2):g}x, under {goal.most_bytes / 1e6:.0f} MB"
    return f"{round(goal.ratio, 2):g}x" + (", less memory" if goal.less_memory else "")


def _holds(result: Result) -> str:
    if result.misses:
        return "NO: " + ", ".join(result.misses)
    return "yes" if result.goal or result.growth or result.row.budget else ""


def _cells(outcome: Result | Failed) -> list[str]:
    row = outcome.row
    amount = f"{row.amounts[outcome.size]:,} {row.unit}" if row.amounts and row.unit else ""
    if isinstance(outcome, Failed):
        return [row.name, amount or outcome.size, f"FAILED: {outcome.reason}"]
    return [
        row.name,
        amount or _bytes(outcome.input_bytes),
        *_cost(outcome.cfgc),
        row.peer,
        *_cost(outcome.peer),
        _ratio(outcome),
        f"{row.budget.seconds_each * 1e3:g} ms, flat" if row.budget else _goal(outcome.goal),
        ", ".join(f"{factor:.1f}" for factor in outcome.growth or ()),
        _holds(outcome),
    ]


def _aligned(cells: list[str]) -> str:
    return "  ".join(map(format, cells, _COLUMNS.values())).rstrip()


def heading() -> str:
    return f"{_LEGEND}\n{_aligned(list(_COLUMNS))}"


def line(outcome: Result | Failed) -> str:
    return _aligned(_cells(outcome))


def totals(outcomes: Sequence[Result | Failed]) -> str:
    results = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    judged = [result for result in results if _holds(result)]
    held = sum(not result.misses for result in judged)
    return (
        f"{len(results)} measured, {len(outcomes) - len(results)} failed;"
        f" {held} of the {len(judged)} with a goal hold it."
    )


def markdown(outcomes: Sequence[Result | Failed]) -> str:
    rule = ["---:" if layout.startswith(">") else "---" for layout in _COLUMNS.values()]
    table = "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"
        for cells in (list(_COLUMNS), rule, *map(_cells, outcomes))
    )
    return f"{table}\n{_LEGEND}"
