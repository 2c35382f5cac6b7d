"""The options that the benchmark and the differential tester both take."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from bench.programs import REPOSITORY


def _absolute(text: str) -> Path:
    return Path(text).resolve()


def _existing(text: str) -> Path:
    if not Path(text).exists():
        raise ArgumentTypeError(f"'{text}' does not exist")
    return _absolute(text)


def add_shared_options(parser: ArgumentParser) -> None:
    parser.add_argument("--cfgc", type=_existing, required=True, metavar="BIN")
    parser.add_argument(
        "--peer-env",
        type=_existing,
        required=True,
        metavar="PREFIX",
        help="the environment made from utils/bench/environment.yml",
    )
    parser.add_argument(
        "--work-dir",
        type=_absolute,
        default=REPOSITORY / "build" / "bench",
        metavar="DIR",
        help="keeps the peers and the inputs (default: build/bench)",
    )
