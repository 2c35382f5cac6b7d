"""Building for machines other than this one: Linux on aarch64, and macOS."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from .build import RELEASE, Build
from .environment import CACHE, Environment, cross_environment, main_environment
from .support import ROOT, Failure, locked, run_all, say

#: Debian's arm64 packages, and what the build takes from them for `include` and `lib`.
DEBIAN_PACKAGES = ("llvm-22-dev", "libre2-dev")
DEBIAN_FILES = {
    "include": ("include/llvm-22/llvm", "include/llvm-c-22/llvm-c", "include/re2"),
    "lib": (
        "lib/llvm-22/lib/libLLVMSupport*.a",
        "lib/llvm-22/lib/libLLVMDemangle.a",
        "lib/aarch64-linux-gnu/libre2.a",
    ),
}
#: These are the same for every machine, so they come from the main environment.
HEADER_ONLY_LIBRARIES = ("fmt", "xsimd")

MACOS_TARGET = "aarch64-macos"


def make_for_aarch64(*targets: str) -> tuple[Build, Environment]:
    """Brings `targets` up to date in a build directory whose programs run under qemu."""
    main, cross = main_environment(), cross_environment("aarch64")
    RELEASE.make(main, "cfgc-parsergen")
    settings = {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_SYSTEM_PROCESSOR": "aarch64",
        "CMAKE_CROSSCOMPILING_EMULATOR": cross.prefix / "bin/qemu-execve-aarch64",
        # qemu has no shared libraries for the test programs.
        "CMAKE_EXE_LINKER_FLAGS_INIT": "-static",
        # GCC would note each function whose calling convention differs from that of GCC 9.
        "CMAKE_CXX_FLAGS_INIT": "-Wno-psabi",
        "CMAKE_FIND_ROOT_PATH": _aarch64_libraries(main),
        "CMAKE_FIND_ROOT_PATH_MODE_INCLUDE": "ONLY",
        "CMAKE_FIND_ROOT_PATH_MODE_LIBRARY": "ONLY",
        "CFGC_ANTLR": "OFF",
        "CFGC_PARSERGEN": RELEASE.directory / "utils/parsergen/cfgc-parsergen",
    }
    options = tuple(f"-D{name}={value}" for name, value in settings.items())
    tree = Build(ROOT / "build-aarch64", options)
    path = os.pathsep.join([main.variables["PATH"], str(cross.prefix / "bin")])
    environment = Environment(cross.prefix, {**main.variables, **cross.variables, "PATH": path})
    tree.make(environment, *targets)
    return tree, environment


def compile_for_macos() -> bool:
    """Compiles each translation unit of the build, without linking, and says whether all did."""
    main = main_environment()
    RELEASE.make(main, "cfgc-generated")
    compiler = [str(cross_environment("macos").prefix / "bin/zig"), "c++", "-target", MACOS_TARGET]
    units = json.loads((RELEASE.directory / "compile_commands.json").read_bytes())
    say(f"compiling {len(units)} translation units for {MACOS_TARGET}")
    with tempfile.TemporaryDirectory() as work:
        commands = [
            [*compiler, *_portable_flags(unit["command"]), unit["file"], "-o", f"{work}/{index}.o"]
            for index, unit in enumerate(units)
        ]
        # zig would add the flags and directories of the main environment's compiler.
        return run_all(commands, {"ZIG_GLOBAL_CACHE_DIR": work, "ZIG_LOCAL_CACHE_DIR": work})


def _portable_flags(command: str) -> list[str]:
    """Of a command for this machine, the language, the macros and the include directories."""
    flags = ["-c", "-O0", "-g0", "-fno-sanitize=all", "-Werror"]
    words = iter(shlex.split(command))
    for word in words:
        if word == "-isystem":
            flags += [word, next(words)]
        elif word.startswith(("-std=", "-D", "-I", "-W")):
            flags.append(word)
    return flags


def _aarch64_libraries(main: Environment) -> Path:
    """A prefix with the libraries that cfgc links. Only Debian packages them all as archives."""
    prefix = CACHE / f"{main.prefix.name}-aarch64-libraries"
    with locked(prefix.with_suffix(".lock")):
        if prefix.exists():
            return prefix
        say(f"unpacking Debian's {' and '.join(DEBIAN_PACKAGES)} in {prefix}; this happens once")
        with tempfile.TemporaryDirectory(dir=CACHE) as name:
            work = Path(name)
            _unpack_debian_packages(work)
            for directory, patterns in DEBIAN_FILES.items():
                (work / "prefix" / directory).mkdir(parents=True)
                for pattern in patterns:
                    for path in (work / "usr").glob(pattern):
                        shutil.move(path, work / "prefix" / directory)
            for library in HEADER_ONLY_LIBRARIES:
                (work / "prefix/include" / library).symlink_to(main.prefix / "include" / library)
            (work / "prefix").rename(prefix)
    return prefix


def _unpack_debian_packages(work: Path) -> None:
    """Uses the system's sources with lists of its own, so it needs no root and changes nothing."""
    if not shutil.which("apt-get"):
        raise Failure("the libraries for aarch64 come through apt-get, so this needs Debian")
    (work / "lists/partial").mkdir(parents=True)
    (work / "status").touch()
    settings = ["APT::Architecture=arm64", "APT::Architectures=arm64", f"Dir::Cache={work}"]
    settings += [f"Dir::State::Lists={work}/lists", f"Dir::State::status={work}/status"]
    apt = ["apt-get", "-qq", *(f"-o{setting}" for setting in settings)]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "download", *DEBIAN_PACKAGES], cwd=work, check=True)
    for package in work.glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, work], check=True)
