#!/usr/bin/env python3
"""Build the release packages: a relocatable archive, a Debian package and a conda package.

All three hold build/bin/cfgc, the executable that the tests and benchmarks run.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from devtool.build import RELEASE
from devtool.environment import main_environment, packaging_environment
from devtool.support import ROOT, say

FORMATS = ("tar", "deb", "conda")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/dev package", description=__doc__)
    add = parser.add_argument
    add("--format", action="append", choices=FORMATS, help="only this one; repeatable")
    add("--output-dir", type=Path, default=ROOT / "dist", help="where they go (default: dist/)")
    return parser.parse_args()


def run_cpack(generator: str, suffix: str, work: Path) -> Path:
    configuration = RELEASE.directory / "CPackConfig.cmake"
    command = ["cpack", "--config", str(configuration), "-G", generator, "-B", str(work)]
    subprocess.run(command, stdout=sys.stderr, check=True)
    return next(work.glob(f"*{suffix}"))


def build_conda_channel(archive: Path, channel: Path) -> Path:
    """Returns the package. Installers read its dependencies only from a channel's index."""
    version = subprocess.check_output([RELEASE.directory / "bin/cfgc", "--version"], text=True)
    command = [str(packaging_environment().prefix / "bin/rattler-build"), "build"]
    command += ["--recipe", str(Path(__file__).with_name("recipe.yaml"))]
    command += ["--channel", "conda-forge", "--output-dir", str(channel)]
    # The recipe's test would download all of LLVM.
    command += ["--test", "skip"]
    variables = {"CFGC_ARCHIVE": str(archive), "CFGC_VERSION": version.split()[-1]}
    subprocess.run(command, env={**os.environ, **variables}, stdout=sys.stderr, check=True)
    return next(channel.glob("*/cfgc-*.conda"))


def build_packages(formats: list[str], work: Path, output: Path) -> None:
    archive = run_cpack("TGZ", ".tar.gz", work)
    if "tar" in formats:
        print(shutil.copy(archive, output))
    if "deb" in formats:
        print(shutil.copy(run_cpack("DEB", ".deb", work), output))
    if "conda" in formats:
        package = build_conda_channel(archive, work / "channel")
        for directory in (package.parent, work / "channel/noarch"):
            # The builder leaves its files private, so their modes are not copied.
            shutil.copytree(
                directory,
                output / directory.name,
                copy_function=shutil.copyfile,
                dirs_exist_ok=True,
            )
        print(output / package.parent.name / package.name)


def main() -> int:
    options = parse_arguments()
    try:
        RELEASE.make(main_environment(), "cfgc", "cfgc-lit")
        options.output_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="cfgc-package-") as work:
            build_packages(options.format or list(FORMATS), Path(work), options.output_dir)
    except (subprocess.CalledProcessError, OSError) as error:
        say(f"error: {error}")
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
