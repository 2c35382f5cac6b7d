#!/usr/bin/env python3
"""Test cfgc's text format against libprotobuf's parser, on random schemas.

The verdict, the binary form and the JSON must agree, apart from the differences
listed in docs/formats.md, which are counted by kind. Each disagreement is saved
as a directory that reproduces it, the few smallest of each kind cut down further,
and makes the exit status 1.
"""

import argparse
import re
import shlex
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from bench.options import add_shared_options
from bench.programs import Failure, Programs
from bench.workspace import remove

from differential.reduce import reduce
from differential.runner import Runner, Trial, cfgc_options, write_schema
from differential.schemas import random_schema
from differential.texts import random_config

_CONFIGS_PER_SCHEMA = 200
_REDUCED_PER_KIND = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/dev differential", description=__doc__)
    add_shared_options(parser)
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--configs", type=int, default=100_000, metavar="N")
    return parser.parse_args()


def save(trial: Trial, directory: Path) -> None:
    write_schema(trial.schema, directory)
    (directory / "0.txtpb").write_bytes(trial.text)
    ours = "\n".join(trial.ours.errors) or (trial.ours.output or b"").decode(errors="replace")
    (directory / "report.txt").write_text(
        f"{trial.finding.kind} {trial.finding.detail}\n\n"
        f"$ cfgc {shlex.join(cfgc_options(trial.schema, 'json'))} 0.txtpb\n{ours.strip()}\n\n"
        f"libprotobuf: {trial.theirs.verdict}: {trial.theirs.detail}\n"
    )


def compare(options: argparse.Namespace, scratch: Path) -> int:
    directory = options.work_dir / "differential"
    remove(directory)
    runner = Runner(options.cfgc, Programs(options.work_dir, options.peer_env), scratch / "batch")

    counts: Counter[tuple[str, str]] = Counter()
    disagreements: dict[str, list[Trial]] = {}
    starts = range(0, options.configs, _CONFIGS_PER_SCHEMA)
    for start in starts:
        rng = Random(f"{options.seed}/{start}")
        schema = random_schema(rng)
        size = min(_CONFIGS_PER_SCHEMA, options.configs - start)
        for trial in runner.run(schema, [random_config(rng, schema) for _ in range(size)]):
            counts[trial.finding.group, trial.finding.kind] += 1
            if trial.finding.is_disagreement:
                disagreements.setdefault(trial.finding.kind, []).append(trial)

    print(f"seed {options.seed}: {counts.total():,} configs of {len(starts):,} schemas")
    for (group, kind), count in sorted(counts.items()):
        print(f"{count:9,}  {group}: {kind}")
    print(f"{sum(map(len, disagreements.values())):9,}  disagreements in all", flush=True)

    for kind, trials in sorted(disagreements.items()):
        place = directory / "-".join(re.findall(r"\w+", kind))
        trials.sort(key=lambda trial: len(trial.text))
        for index, trial in enumerate(trials):
            save(reduce(runner, trial) if index < _REDUCED_PER_KIND else trial, place / str(index))
        print(f"saved in {place}")
    return 1 if disagreements else 0


if __name__ == "__main__":
    try:
        with TemporaryDirectory() as scratch:
            sys.exit(compare(parse_arguments(), Path(scratch)))
    except Failure as failure:
        print(failure, file=sys.stderr)
        sys.exit(2)
