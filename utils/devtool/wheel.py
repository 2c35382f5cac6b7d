"""The wheel, and the build backend (PEP 517) with which pip makes it from a checkout.

The executable comes from the pinned environment, as for every other package, so the backend
needs nothing from a package index.
"""

from __future__ import annotations

import base64
import hashlib
import io
import os
import platform
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from .build import RELEASE
from .environment import main_environment
from .support import ROOT, Failure

VERSION = re.findall(r"project\(cfgc VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
STEM = f"cfgc-{VERSION}"

METADATA = f"""\
Metadata-Version: 2.4
Name: cfgc
Version: {VERSION}
Summary: A compiler for the config files of ML infrastructure
License-Expression: Apache-2.0
License-File: LICENSE
License-File: NOTICE
Requires-Python: >=3.9
Provides-Extra: lit
Requires-Dist: lit; extra == "lit"
Description-Content-Type: text/markdown

""".encode()
ENTRY_POINTS = b"[console_scripts]\ncfgc-lit = cfgc_lit.command:main\n"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # pip isolates this process through PYTHONPATH, which would hide conda's own modules from it.
    os.environ.pop("PYTHONPATH", None)
    try:
        environment = main_environment()
        RELEASE.make(environment, "cfgc", "cfgc-lit")
        with tempfile.TemporaryDirectory() as prefix:
            RELEASE.install(environment, Path(prefix))
            return write_wheel(Path(prefix), platform.machine(), Path(wheel_directory)).name
    except (Failure, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = Path(sdist_directory, f"{STEM}.tar.gz")
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT)
    with tarfile.open(path, "w:gz") as archive:
        for name in filter(None, os.fsdecode(listing).split("\0")):
            archive.add(ROOT / name, f"{STEM}/{name}")
        entry = tarfile.TarInfo(f"{STEM}/PKG-INFO")
        entry.size = len(_describe())
        archive.addfile(entry, io.BytesIO(_describe()))
    return path.name


def write_wheel(prefix: Path, machine: str, directory: Path) -> Path:
    """Packs the tree that is installed under `prefix`, and the Python modules."""
    platforms = _platform_tags(machine)
    info, executable = f"{STEM}.dist-info", (prefix / "bin/cfgc").read_bytes()
    # The command starts without Python. The module has a copy, as it cannot know where an
    # installer puts commands.
    programs = {f"{STEM}.data/scripts/cfgc": executable, "cfgc/bin/cfgc": executable}
    tags = "".join(f"Tag: py3-none-{tag}\n" for tag in platforms)
    files = {
        **programs,
        **_read_tree(ROOT / "python/cfgc", "cfgc"),
        **_read_tree(ROOT / "tools/cfgc-lit/cfgc_lit", "cfgc_lit"),
        **_read_tree(prefix / "share", f"{STEM}.data/data/share"),
        **{f"{info}/licenses/{name}": (ROOT / name).read_bytes() for name in ("LICENSE", "NOTICE")},
        **_read_tree(ROOT / "licenses", f"{info}/licenses/licenses"),
        f"{info}/METADATA": _describe(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\n{tags}".encode(),
        f"{info}/entry_points.txt": ENTRY_POINTS,
    }
    rows = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*rows, f"{info}/RECORD,,\n"]).encode()

    path = directory / f"{STEM}-py3-none-{'.'.join(platforms)}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            # An entry made in this way has a fixed time, so the same tree gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path


def _platform_tags(machine: str) -> list[str]:
    if sys.platform == "darwin":
        return [f"macosx_11_0_{machine}"]
    # A static executable runs beside any C library. Old versions of pip know only the first name.
    return [f"{name}_{machine}" for name in ("manylinux2014", "manylinux_2_17", "musllinux_1_1")]


def _describe() -> bytes:
    return METADATA + (ROOT / "README.md").read_bytes()


def _read_tree(directory: Path, destination: str) -> dict[str, bytes]:
    return {
        f"{destination}/{path.relative_to(directory)}": path.read_bytes()
        for path in sorted(directory.rglob("*"))
        if path.is_file() and "__pycache__" not in path.relative_to(directory).parts
    }


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
