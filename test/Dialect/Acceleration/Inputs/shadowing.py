"""Holds `accel-shadowed` to what RE2 does, on seeded random lists.

Each list first denies all long ids, and LETTERS has one of every kind of character that
the patterns tell apart. So a rule is shadowed exactly if it decides none of IDS.
"""

import itertools
import random
import re
import subprocess
import sys
from pathlib import Path

LETTERS = "abABé"
LONGEST = 4
IDS = [
    "".join(word) for n in range(1, LONGEST + 1) for word in itertools.product(LETTERS, repeat=n)
]
ATOMS = [*"aaabbbA..", "[ab]", "[^a]", "[^bA]", r"\x61", "(?i:ab)", "(?i:[^b])"]
REPEATS = [""] * 9 + ["*", "+", "?", "*?", "{2}", "{0}"]

rng = random.Random(4)
path = Path(sys.argv[1])


def term(depth):
    if rng.random() < 0.03:
        return rng.choice(["^", "$", "(?i)", "(?-i)"])
    atom = f"({choice(depth - 1)})" if depth and rng.random() < 0.25 else rng.choice(ATOMS)
    return atom + rng.choice(REPEATS)


def choice(depth):
    branches = range(rng.choice([1, 1, 1, 2]))
    return "|".join("".join(term(depth) for _ in range(rng.randint(1, 3))) for _ in branches)


def lines_warned(rule, *command):
    run = subprocess.run(["cfgc", *command], input="\n".join(IDS).encode(), capture_output=True)
    assert run.returncode == 0, run.stderr
    return {int(n) for n in re.findall(rf":(\d+):\d+: warning: .*\[{rule}\]", run.stderr.decode())}


shadowed = live = 0
for _ in range(40):
    # Standard input cannot hold the empty id, so the first rule takes that too.
    patterns = dict.fromkeys([f"|.{{{LONGEST}}}.+", *(choice(2) for _ in range(16))])
    path.write_text("\n".join(patterns), encoding="utf-8")
    warned = lines_warned("accel-shadowed", "check", path)
    unused = lines_warned("accel-unused", "match", "--emit=csv", "-Waccel-unused", path, "-") - {1}
    assert warned == unused, f"they differ on lines {sorted(warned ^ unused)} of {path}"
    shadowed += len(warned)
    live += len(patterns) - len(warned)
assert min(shadowed, live) > 150, (shadowed, live)
