"""Checking and packaging the VS Code extension."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from devtool.environment import editors_environment
from devtool.support import ROOT
from devtool.wheel import VERSION

SOURCE = ROOT / "editors/vscode"
PACKAGING = SOURCE / "packaging"
TARGETS = {"x86_64": "linux-x64", "aarch64": "linux-arm64", "arm64": "darwin-arm64"}


def _run(*command: str | Path, cwd: Path = SOURCE) -> str:
    variables = editors_environment().variables
    result = subprocess.run(command, cwd=cwd, env=variables, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        print(result.stdout, end="", file=sys.stderr)
    result.check_returncode()
    return result.stdout


def check_extension() -> None:
    """Runs the type checker and the linter."""
    _run("npm", "ci", "--ignore-scripts")
    _run("npm", "run", "check")


def _copy_licenses(directory: Path) -> None:
    """Those of the executable's libraries, and of the packages in the bundle."""
    shutil.copytree(ROOT / "licenses", directory)
    listing = _run("npm", "ls", "--all", "--parseable", "--omit=dev")
    for package in map(Path, listing.splitlines()[1:]):
        (text,) = package.glob("[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*")
        shutil.copyfile(text, directory / f"{package.name}.txt")


def write_vsix(cfgc: Path, machine: str, output: Path) -> Path:
    """Packs the extension with the executable `cfgc`, into the directory `output`."""
    for directory in (SOURCE, PACKAGING):
        _run("npm", "ci", "--ignore-scripts", cwd=directory)
    tools = PACKAGING / "node_modules/.bin"
    vsix = output.absolute() / f"cfgc-{VERSION}-{TARGETS[machine]}.vsix"
    with tempfile.TemporaryDirectory(prefix="cfgc-vsix-") as work:
        stage = Path(work, "extension")
        shutil.copytree(SOURCE, stage, ignore=shutil.ignore_patterns("node_modules"))
        (stage / "bin").mkdir()
        shutil.copy(cfgc, stage / "bin/cfgc")
        for name in ("LICENSE", "NOTICE"):
            shutil.copy(ROOT / name, stage)
        _copy_licenses(stage / "licenses")
        options = [
            "--bundle",
            "--minify",
            "--platform=node",
            "--target=node18",
            "--external:vscode",
        ]
        _run(tools / "esbuild", "src/extension.ts", *options, f"--outdir={stage}/out")
        options = ["--no-git-tag-version", "--no-dependencies", "--allow-missing-repository"]
        options += ["--target", TARGETS[machine], "--out", str(vsix)]
        _run(tools / "vsce", "package", VERSION, *options, cwd=stage)
    return vsix
