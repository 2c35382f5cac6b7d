import os
import subprocess
from pathlib import Path

Path("overlay").touch()
Path("Makefile").write_text("out:\n\ttrue\ninclude out.d\n")
Path("build.ninja").write_text("rule r\n  command = true\n  depfile = out.d\nbuild out: r\n")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True)


def compile_file(name):
    Path(name).touch()
    return run("cfgc", "--schema=infer", name, "--overlay=overlay", "-o", "out", "--depfile=out.d")


def stale_for():
    return run("make", "-q").returncode == 1, "no work" not in run("ninja", "-n").stdout


for name in ["a b", "a#b", "$(a)b", "a:b", "a\\ b", "a\\b", "lr=0.1", "100%", "模型"]:
    assert compile_file(name).returncode == 0, name
    for path in (name, "overlay"):
        os.utime(path, (1000, 1000))
    run("ninja").check_returncode()
    assert stale_for() == (False, False), name
    os.utime(name, (2**32, 2**32))
    assert stale_for() == (True, True), name

for name in ["a\nb", "a\tb", "a;b", "a|b", "a!=b", "a\\"]:
    result = compile_file(name)
    assert result.returncode == 2 and "a depfile cannot name" in result.stderr, name
