#!/usr/bin/env python3
"""Fuzz cfgc under ASan and UBSan.

Each target stops at its first finding, which makes the exit status 1. Its corpus,
log and findings stay in fuzz/TARGET under the build directory.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import HERE, TARGETS, dictionary

#: The fuzzer writes several small files for each input, so it works in memory where it can.
SCRATCH = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/dev fuzz", description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"by default all: {', '.join(TARGETS)}")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    add("--seconds", type=int, default=600, metavar="N", help="for each target; by default 600")
    add("--jobs", type=int, default=os.cpu_count(), metavar="N", help="targets at once")
    add("--replay", type=Path, metavar="FILE", help="only run this input")
    options = parser.parse_args()
    for name in set(options.targets) - set(TARGETS):
        parser.error(f"there is no target '{name}'; --help lists them")
    return options


def prepare_search(name: str, directory: Path, options: argparse.Namespace) -> list[str]:
    """Writes the seeds and the dictionary, and gives libFuzzer's arguments."""
    corpus, words = directory / "corpus", directory / "dictionary"
    corpus.mkdir(exist_ok=True)
    for seed in TARGETS[name].seeds(options.build / "bin/cfgc"):
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    words.write_text(dictionary(TARGETS[name]))
    return [f"-max_total_time={options.seconds}", "-max_len=4096", f"-dict={words}", str(corpus)]


def fuzz(name: str, options: argparse.Namespace) -> bool:
    """Runs one target, prints a line about it, and says whether it found nothing."""
    directory = options.build / "fuzz" / name
    directory.mkdir(parents=True, exist_ok=True)
    command = [str(options.build / "bin/cfgc-fuzzer"), f"-artifact_prefix={directory}/"]
    # The targets take over standard output and error, so libFuzzer must move off them.
    command += ["-close_fd_mask=3", "-timeout=60", "-print_final_stats=1", "-print_funcs=0"]
    if options.replay:
        command.append(str(options.replay.absolute()))
    else:
        command += prepare_search(name, directory, options)

    log, finding = directory / "log", directory / "finding"
    shutil.rmtree(finding, ignore_errors=True)
    start = time.monotonic()
    with tempfile.TemporaryDirectory(dir=SCRATCH) as scratch, log.open("wb") as stream:
        for sample in HERE.glob("rich.*"):
            shutil.copy(sample, scratch)
        variables = {**os.environ, "CFGC_FUZZ_TARGET": name}
        status = subprocess.call(command, cwd=scratch, env=variables, stderr=stream)
        if status:
            shutil.copytree(scratch, finding)

    runs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    verdict = f"FAILED: see {log} and {finding}" if status else "no finding"
    minutes = (time.monotonic() - start) / 60
    print(f"{name:24} {minutes:5.1f} min {sum(map(int, runs)):10,} runs  {verdict}", flush=True)
    return status == 0


def main() -> int:
    options = parse_arguments()
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda name: fuzz(name, options), options.targets or TARGETS))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
