"""Mutates SAMPLE into DIR, and holds the two parsers to the same verdict on each file."""

import subprocess
import sys
from pathlib import Path
from random import Random

PIECES = ["{", "}", ":", ";", " ", "\n", "#", "x", "input", "a:b", "{{0,1}}", ", 2", "é", ""]


def run(*arguments):
    result = subprocess.run(["cfgc", *arguments], capture_output=True, check=False)
    assert result.returncode in (0, 1), result
    return result.returncode, result.stdout


sample = Path(sys.argv[1]).read_text(encoding="utf-8")
rng = Random(4)
statuses = set()
for index in range(30):
    text = sample
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(PIECES) + text[at + rng.randint(0, 2) :]
    path = Path(sys.argv[2], f"{index}.optest")
    path.write_text(text, encoding="utf-8")
    fast = run("--emit=ast", path)
    assert fast == run("--emit=ast", "--parser=antlr", path), path
    statuses.add(fast[0])
assert statuses == {0, 1}
