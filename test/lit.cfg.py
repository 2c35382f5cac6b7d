# ruff: noqa: F821
"""Every file with one of the suffixes below, outside an `Inputs` directory, is a test."""

import os
import shutil
import sys
from pathlib import Path

import lit.formats

config.name = "cfgc"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".test", ".pbtxt", ".txtpb", ".prototxt", ".proto", ".accel", ".optest"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test")

# conda-forge keeps FileCheck and its companions beside lit's Python, off the PATH.
tools = [Path(config.build_root, "bin"), Path(sys.prefix, "libexec/llvm")]
if config.emulator:
    # The programs of a cross build are called through scripts of the same names.
    scripts = Path(config.build_root, "emulated")
    scripts.mkdir(exist_ok=True)
    for program in [tools[0] / "cfgc", *tools[0].glob("test-*")]:
        script = scripts / program.name
        script.write_text(f'#!/bin/sh\nexec "{config.emulator}" "{program}" "$@"\n')
        script.chmod(0o755)
    tools.insert(0, scripts)
    config.environment["CFGC"] = str(scripts / "cfgc")
config.environment["PATH"] = os.pathsep.join([*map(str, tools), os.environ["PATH"]])
# A sanitiser's report must not pass for a diagnosed error, whose status is 1.
for sanitizer in ("ASAN", "UBSAN", "TSAN"):
    config.environment[f"{sanitizer}_OPTIONS"] = "exitcode=99"
config.environment["CFGC_UPDATE_DOCS"] = os.environ.get("CFGC_UPDATE_DOCS", "")
config.environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

expect_exit = Path(config.test_source_root, "Inputs/expect-exit")
write_onnx = Path(config.test_source_root, "Dialect/Triton/Inputs/write-onnx.py")
config.substitutions += [
    ("%python", f'"{sys.executable}"'),
    ("%lsp", f'"{sys.executable}" "{config.test_source_root}/Inputs/run-lsp.py"'),
    ("%exit", f'"{expect_exit}"'),
    ("%job", f'--proto "{config.test_source_root}/Inputs/job.proto" --message demo.Job'),
    ("%onnx", f'"{sys.executable}" "{write_onnx}"'),
    ("%git", "git -c user.name=Test -c user.email=test@example.com"),
    ("%cxx", f'"{config.cxx}"'),
    ("%root", f'"{config.source_root}"'),
    ("%build", f'"{config.build_root}"'),
]
config.available_features.add("sanitized" if config.is_sanitized else "unsanitized")
config.available_features.add("emulated" if config.emulator else "native")
if config.has_antlr:
    config.available_features.add("antlr")
if shutil.which("git"):
    config.available_features.add("git")
