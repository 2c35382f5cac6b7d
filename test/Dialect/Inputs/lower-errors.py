"""Runs the invalid configs of the tests in DIR with all errors of DIALECT lowered."""

import re
import subprocess
import sys
from pathlib import Path

dialect, directory = sys.argv[1:]
listed = subprocess.check_output(["cfgc", "--list-rules"], text=True)
lowered = [f"-Wno-error={rule}" for rule in re.findall(rf"^{dialect}-\S+", listed, re.MULTILINE)]
name = {"triton": "config.pbtxt", "caffe": "net.prototxt"}[dialect]


def run(*arguments):
    return subprocess.run(["cfgc", *arguments, name], capture_output=True, text=True, check=False)


count = 0
for test in sorted(Path(directory).glob("*.*")):
    for config in re.split(r"^#--- .*\n", test.read_text(), flags=re.MULTILINE):
        if not re.search(rf"expected-error.*\[{dialect}-", config):
            continue
        Path(name).write_text(config)
        checked = run("check", *lowered)
        assert checked.returncode in (0, 1), (config, checked.stderr)
        if checked.returncode == 1:
            assert not re.search(rf"error: .*\[{dialect}-", checked.stderr), checked.stderr
            continue
        count += 1
        is_solver = dialect == "caffe" and not re.search(r"^layers? ", config, re.MULTILINE)
        for command in ["--defaults"] + ([] if is_solver else ["summary", "--emit=dot"]):
            done = run(command, *lowered)
            assert done.returncode == 0, (command, config, done.stderr)
            assert done.stdout, (command, config)
assert count >= 20, count
