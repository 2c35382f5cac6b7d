"""compilers.py CXX [--refused | --run PROGRAM] ARGUMENT...

Compiles with CXX and, if it is found, a compiler of the other family. Without
`--run` it only checks the syntax. With `--refused` each compiler must fail, and
what they agree on is printed: each `#error`, and the place of each other error.
"""

import re
import shutil
import subprocess
import sys

FLAGS = [
    *("-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fno-exceptions", "-fno-rtti"),
    *("-Wshadow", "-Wconversion", "-Wold-style-cast"),
]


def find_compilers(cxx):
    version = subprocess.check_output([cxx, "--version"], text=True)
    other = shutil.which("g++" if "clang" in version else "clang++")
    return [cxx, other] if other else [cxx]


def build_and_run(compiler, program, arguments):
    subprocess.run([compiler, *FLAGS, *arguments, "-o", program], check=True)
    return subprocess.check_output([program])


def summarize(messages):
    lines = []
    for file, line, text in re.findall(r"^(?:\./)?(\S+?):(\d+):\d+: error: (.*)", messages, re.M):
        if directive := re.search(r'"(cfgc: .*)"', text):
            lines.append(f"{file}: {directive[1]}\n")
        elif file.endswith(".cpp"):
            lines.append(f"{file}:{line}\n")
    return "".join(dict.fromkeys(lines))


def main(cxx, mode, *rest):
    outputs = []
    for compiler in find_compilers(cxx):
        check = [compiler, *FLAGS, "-fsyntax-only", "-fsanitize=undefined"]
        if mode == "--run":
            outputs.append(build_and_run(compiler, rest[0], rest[1:]).decode())
        elif mode == "--refused":
            result = subprocess.run([*check, *rest], capture_output=True, text=True)
            assert result.returncode != 0, f"{compiler} accepts it"
            outputs.append(summarize(result.stderr))
        else:
            subprocess.run([*check, mode, *rest], check=True)
    assert len(set(outputs)) <= 1, outputs
    print(*outputs[:1], end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
