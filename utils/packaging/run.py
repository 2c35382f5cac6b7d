#!/usr/bin/env python3
"""Build the release packages: an archive, a wheel, Debian and conda packages, and a .vsix.

All hold the executable that the tests run.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from devtool.build import RELEASE, Build
from devtool.cross import make_for_aarch64
from devtool.environment import Environment, main_environment, packaging_environment
from devtool.support import ROOT, Failure, say
from devtool.wheel import VERSION, write_wheel
from editors.extension import write_vsix

FORMATS = ("tar", "wheel", "deb", "conda", "vsix")
CONDA_PLATFORMS = {"x86_64": "linux-64", "aarch64": "linux-aarch64", "arm64": "osx-arm64"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/dev package", description=__doc__)
    add = parser.add_argument
    add("--format", action="append", choices=FORMATS, help="only this one; repeatable")
    machines = sorted({platform.machine(), "aarch64"})
    add("--arch", choices=machines, default=platform.machine(), help="default: this machine's")
    add("--output-dir", type=Path, default=ROOT / "dist", help="where they go (default: dist/)")
    return parser.parse_args()


def make_tools(machine: str) -> tuple[Build, Environment]:
    if machine != platform.machine():
        return make_for_aarch64("cfgc", "cfgc-lit")
    environment = main_environment()
    RELEASE.make(environment, "cfgc", "cfgc-lit")
    return RELEASE, environment


def run_cpack(tree: Build, generator: str, suffix: str, work: Path) -> Path:
    configuration = tree.directory / "CPackConfig.cmake"
    command = ["cpack", "--config", str(configuration), "-G", generator, "-B", str(work)]
    subprocess.run(command, stdout=sys.stderr, check=True)
    return next(work.glob(f"*{suffix}"))


def build_conda_channel(archive: Path, machine: str, channel: Path) -> Path:
    """Returns the package. Installers read its dependencies only from a channel's index."""
    command = [str(packaging_environment().prefix / "bin/rattler-build"), "build"]
    command += ["--recipe", str(Path(__file__).with_name("recipe.yaml"))]
    command += ["--channel", "conda-forge", "--output-dir", str(channel)]
    command += ["--target-platform", CONDA_PLATFORMS[machine]]
    # The recipe's test would download all of LLVM.
    command += ["--test", "skip"]
    variables = {"CFGC_ARCHIVE": str(archive), "CFGC_VERSION": VERSION}
    subprocess.run(command, env={**os.environ, **variables}, stdout=sys.stderr, check=True)
    return next(channel.glob("*/cfgc-*.conda"))


def build_packages(formats: list[str], machine: str, work: Path, output: Path) -> None:
    tree, environment = make_tools(machine)
    archive = run_cpack(tree, "TGZ", ".tar.gz", work)
    if "tar" in formats:
        print(shutil.copy(archive, output))
    tree.install(environment, work / "prefix")
    if "wheel" in formats:
        print(write_wheel(work / "prefix", machine, output))
    if "vsix" in formats:
        print(write_vsix(work / "prefix/bin/cfgc", machine, output))
    if "deb" in formats:
        print(shutil.copy(run_cpack(tree, "DEB", ".deb", work), output))
    if "conda" in formats:
        package = build_conda_channel(archive, machine, work / "channel")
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
    formats = options.format or list(FORMATS)
    try:
        options.output_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="cfgc-package-") as work:
            build_packages(formats, options.arch, Path(work), options.output_dir)
    except (subprocess.CalledProcessError, Failure, OSError) as error:
        say(f"error: {error}")
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
