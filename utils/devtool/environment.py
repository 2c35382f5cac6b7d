"""Conda environments: made on first use in the user's cache, and activated without a shell."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from .support import ROOT, Failure, locked, say

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "cfgc"

MICROMAMBA_RELEASE = "2.9.0-0"
MICROMAMBA_SHA256 = "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3"
MICROMAMBA_URL = (
    "https://github.com/mamba-org/micromamba-releases/releases/download/"
    f"{MICROMAMBA_RELEASE}/micromamba-linux-64"
)

#: The environments are written for Linux on x86-64. For each machine, the packages that it takes
#: in place of some of theirs; an empty name leaves one out.
MACHINE = f"{sys.platform}-{os.uname().machine}"
REPLACEMENTS: dict[str, dict[str, str]] = {
    "linux-x86_64": {},
    "linux-aarch64": {
        "gxx_linux-64": "gxx_linux-aarch64=14",
        "sysroot_linux-64": "sysroot_linux-aarch64=2.28",
    },
    "darwin-arm64": {
        "gxx_linux-64": "clangxx_osx-arm64=22",
        "sysroot_linux-64": "",
        "re2": "re2<2023",  # Later versions need Abseil.
    },
}

ACTIVATE = """
for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do
  [ -e "$script" ] && . "$script" >&2
done
env -0
"""
SHELL_VARIABLES = {"PATH", "PWD", "OLDPWD", "SHLVL", "_"}


class Environment(NamedTuple):
    prefix: Path
    #: The caller's variables, with this environment activated.
    variables: dict[str, str]


def main_environment() -> Environment:
    """The compilers, libraries, test tools and linters."""
    return _provide("dev", ROOT / "utils/environment.yml")


def peer_environment() -> Environment:
    """protobuf itself, which the benchmarks and differential tests compare with."""
    return _provide("peer", ROOT / "utils/bench/environment.yml")


def onnx_environment() -> Environment:
    """The onnx package, which the benchmark compares with."""
    return _provide("onnx", ROOT / "utils/bench/onnx-environment.yml")


def bazel_environment() -> Environment:
    """Bazel, in which rules_cfgc is tested."""
    return _provide("bazel", ROOT / "utils/bazel/environment.yml")


def packaging_environment() -> Environment:
    """The builder of conda packages."""
    return _provide("packaging", ROOT / "utils/packaging/environment.yml")


def editors_environment() -> Environment:
    """Node.js, which builds the VS Code extension, and Neovim."""
    return _provide("editors", ROOT / "utils/editors/environment.yml")


def code_server_environment() -> Environment:
    """VS Code for a browser."""
    return _provide("code-server", ROOT / "utils/editors/code-server-environment.yml")


def cross_environment(target: str) -> Environment:
    """The compiler for another machine."""
    return _provide(target, ROOT / f"utils/cross/{target}.yml")


def adapt(specification: str, machine: str) -> str:
    """The text of an environment file, with the packages of `machine`."""
    if machine not in REPLACEMENTS:
        raise Failure(f"there is no pinned environment for {machine}; run CMake itself")
    for old, new in REPLACEMENTS[machine].items():
        specification = re.sub(f"  - {old}=.*\n", f"  - {new}\n" if new else "", specification)
    return specification


def find_conda() -> str:
    """The path of micromamba, mamba or conda. With none installed, fetches micromamba."""
    for name in ("micromamba", "mamba", "conda"):
        if path := shutil.which(name):
            return path
    if MACHINE != "linux-x86_64":
        raise Failure("put micromamba, mamba or conda on PATH")
    directory = CACHE / f"micromamba-{MICROMAMBA_RELEASE}"
    program = directory / "micromamba"
    with locked(directory / "lock"):
        if not program.exists():
            _download_micromamba(program)
    return str(program)


def _download_micromamba(program: Path) -> None:
    # Importing this takes as long as all else that an up-to-date `run` does.
    from urllib.request import urlopen

    say(f"downloading {MICROMAMBA_URL}")
    try:
        with urlopen(MICROMAMBA_URL, timeout=60) as response:
            data = response.read()
    except OSError as error:
        raise Failure(
            f"cannot download micromamba ({error}); put micromamba, mamba or conda on PATH"
        ) from error
    if hashlib.sha256(data).hexdigest() != MICROMAMBA_SHA256:
        raise Failure(f"the download's SHA-256 is not {MICROMAMBA_SHA256}")
    _write_atomically(program, data, mode=0o755)


def _provide(name: str, specification: Path) -> Environment:
    text = adapt(specification.read_text(), MACHINE)
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    prefix = CACHE / f"{name}-{digest}"
    # Written last, so it also tells a whole environment from an interrupted one.
    activation = prefix / "activation.json"
    if not activation.exists():
        with locked(prefix.with_suffix(".lock")) as lock:
            if not activation.exists():
                say(f"installing {specification.relative_to(ROOT)} in {prefix}; this happens once")
                _create(prefix, text, lock)
                _write_atomically(activation, json.dumps(_activate(prefix)).encode(), mode=0o644)
    variables = {**os.environ, **json.loads(activation.read_bytes())}
    variables["PATH"] = os.pathsep.join([str(prefix / "bin"), *os.get_exec_path()])
    return Environment(prefix, variables)


def _create(prefix: Path, text: str, lock: int) -> None:
    conda = find_conda()
    specification = prefix.with_suffix(".yml")
    specification.write_text(text)
    if prefix.exists():
        shutil.rmtree(prefix)
    # The installer shares the lock, so it still holds if only this process is killed.
    subprocess.run(
        [conda, "env", "create", "--yes", "--quiet", "--prefix", prefix, "--file", specification],
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        pass_fds=[lock],
        check=True,
    )


def _activate(prefix: Path) -> dict[str, str]:
    """What the activation scripts export. They start clean, as every caller shares the result."""
    listing = subprocess.check_output(
        ["bash", "-c", ACTIVATE],
        env={"CONDA_PREFIX": str(prefix), "PATH": f"{prefix}/bin:{os.defpath}"},
        stdin=subprocess.DEVNULL,
        text=True,
    )
    pairs = (entry.split("=", 1) for entry in listing.split("\0") if entry)
    return {name: value for name, value in pairs if name not in SHELL_VARIABLES}


def _write_atomically(path: Path, data: bytes, mode: int) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.chmod(mode)
    partial.replace(path)
