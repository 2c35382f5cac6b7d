#!/usr/bin/env python3
"""Time cfgc beside its peers, as whole processes.

Each figure is the median of runs that alternate between cfgc and the peer, on
one core (except for rows of many files), with standard output discarded. Where
both give the same kind of result, the two are compared first. The exit status
is 1 when a command fails or the results differ; a missed goal is only shown.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from bench import chart, report
from bench.measure import Timer
from bench.options import add_shared_options
from bench.programs import Failure, Programs
from bench.row import SIZES, Cost, Failed, Result, Row
from bench.rows import SUMMARY, all_rows
from bench.workspace import Workspace


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/dev bench", description=__doc__)
    add_shared_options(parser)
    add = parser.add_argument
    add(
        "--onnx-env",
        type=Path,
        required=True,
        metavar="PREFIX",
        help="the environment made from utils/bench/onnx-environment.yml",
    )
    add("--only", metavar="TEXT", action="append", help="rows whose name holds TEXT")
    add("--summary", action="store_true", help="the manual's rows, each at the size of its goal")
    add(
        "--sizes",
        nargs="+",
        choices=SIZES,
        default=list(SIZES),
        help="for a row that counts layers or files: its small, medium or large input",
    )
    add("--runs", type=int, default=3, metavar="N", help="the least number of runs")
    add("--cpu-time", action="store_true", help="steadier on a busy machine")
    add("--markdown", type=Path, metavar="FILE", help="write the table there too")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the ratios")
    return parser.parse_args()


def measure_row(timer: Timer, row: Row, sizes: list[str]) -> Iterator[Result | Failed]:
    costs: dict[str, Cost] = {}
    for size, amount in (row.amounts or SIZES).items():
        if size not in sizes:
            continue
        try:
            case = row.prepare(amount)
            costs[size], peer = timer.measure(case, row.all_cores)
        except Failure as failure:
            yield Failed(row, size, str(failure).strip())
            return
        input_bytes = sum(path.stat().st_size for path in case.inputs)
        tenth = costs.get("3MB") if size == "30MB" else None
        yield Result(row, size, input_bytes, costs[size], peer, tenth)


def summarize_row(timer: Timer, row: Row) -> list[Result | Failed]:
    """Only the result that the goal judges, with its growth if it has any."""
    assert row.goal
    sizes = ["3MB", "30MB"] if row.goal.size == "30MB" else [row.goal.size]
    return list(measure_row(timer, row, sizes))[-1:]


def main() -> int:
    options = parse_arguments()
    space = Workspace(options.cfgc, Programs(options.work_dir, options.peer_env), options.onnx_env)
    every = all_rows(space)
    if options.summary:
        by_name = {row.name: row for row in every}
        every = [by_name[name] for name in SUMMARY]
    rows = [r for r in every if any(text in r.name for text in options.only or [""])]
    if not rows:
        names = "\n".join(row.name for row in every)
        print(f"no such row; the rows are:\n{names}", file=sys.stderr)
        return 2

    timer = Timer(space, options.runs, options.cpu_time)
    outcomes: list[Result | Failed] = []
    print(report.heading(), flush=True)
    for row in rows:
        for outcome in (
            summarize_row(timer, row) if options.summary else measure_row(timer, row, options.sizes)
        ):
            print(report.line(outcome), flush=True)
            outcomes.append(outcome)
    print(f"\n{report.totals(outcomes)}")

    results = [outcome for outcome in outcomes if isinstance(outcome, Result)]
    if options.markdown:
        options.markdown.write_text(report.markdown(outcomes))
    if options.chart:
        options.chart.write_text(chart.svg(results))
    return 0 if len(results) == len(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
