"""Stand-ins for the modules that Bazel would download.

Bazel 7 has the C++ and protobuf rules built in, so these only offer them under the labels
that the real modules use.
"""

from __future__ import annotations

import shutil
from pathlib import Path

#: Bazel's own module names these, but no target here needs anything of them.
_UNUSED = (
    *("apple_support", "buildozer", "rules_java", "rules_license"),
    *("rules_proto", "rules_python", "zlib"),
)

#: For each module, the built-in names that each of its files exports.
_EXPORTS = {
    "protobuf": {
        "bazel/proto_library.bzl": ["proto_library"],
        "bazel/common/proto_info.bzl": ["ProtoInfo"],
    },
    "rules_cc": {
        "cc/cc_test.bzl": ["cc_test"],
        "cc/defs.bzl": ["cc_library", "cc_toolchain", "cc_toolchain_suite"],
        "cc/common/cc_common.bzl": ["cc_common"],
        "cc/common/cc_info.bzl": ["CcInfo"],
    },
}
_NOT_RULES = {"CcInfo", "ProtoInfo", "cc_common"}


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _export(path: Path, names: list[str]) -> None:
    # A file that defines a name can no longer see the built-in one, so another file passes it on.
    values = (f"{name} = {'' if name in _NOT_RULES else 'native.'}{name}" for name in names)
    _write(path.with_suffix(".builtin.bzl"), f"builtin = struct({', '.join(values)})\n")
    lines = [f'load(":{path.stem}.builtin.bzl", "builtin")']
    _write(path, "\n".join([*lines, *(f"{name} = builtin.{name}" for name in names), ""]))
    _write(path.with_name("BUILD"), "")


def write_modules(directory: Path, prefix: Path) -> list[str]:
    """Returns the options that make Bazel use the stand-ins, and never the network."""
    for module in (*_UNUSED, *_EXPORTS):
        _write(directory / module / "MODULE.bazel", f'module(name = "{module}")\n')
        _write(directory / module / "BUILD", "")
        for file, names in _EXPORTS.get(module, {}).items():
            _export(directory / module / file, names)

    _write(directory / "protobuf/BUILD", 'exports_files(["protoc"])\n')
    _write(directory / "protobuf/protoc", f'#!/bin/sh\nexec "{prefix}/bin/protoc" "$@"\n')
    (directory / "protobuf/protoc").chmod(0o755)

    (platforms,) = prefix.glob("share/bazel/install/*/platforms")
    shutil.copytree(platforms, directory / "platforms")
    _write(
        directory / "platforms/MODULE.bazel",
        'module(name = "platforms")\n'
        'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")\n',
    )

    options = [f"--override_module={path.name}={path}" for path in sorted(directory.iterdir())]
    (directory / "registry").mkdir()
    return [
        *options,
        f"--registry={(directory / 'registry').as_uri()}",
        "--repository_disable_download",
        "--lockfile_mode=off",
        "--noenable_workspace",
        "--proto_compiler=@protobuf//:protoc",
        # The sandbox hides /tmp, where the environment with protoc may lie.
        f"--sandbox_add_mount_pair={prefix}",
    ]
