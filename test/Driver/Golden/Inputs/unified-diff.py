import random
import re
import subprocess
from pathlib import Path

rng = random.Random(1)


def make_lines(count, kinds):
    return [f"{rng.randrange(kinds)}," for _ in range(count)]


def diff(old, numbers):
    """The new lines, and the hunks from `old` to them. A selection has no changed paths."""
    new = ["[", *(f"  {number}" for number in numbers), "  0", "]"]
    Path("golden").write_text("".join(f"{line}\n" for line in old(new)))
    Path("in").write_text(f"a: [{''.join(numbers)} 0]")
    command = ["cfgc", "--schema=infer", "--select=a", "--golden=golden", "in"]
    return new, subprocess.run(command, stderr=subprocess.PIPE, text=True).stderr.splitlines()[3:-1]


def mutate(lines):
    lines = lines.copy()
    for _ in range(rng.randint(1, 6)):
        start = rng.randint(0, len(lines))
        added = [f"  {line}" for line in make_lines(rng.randrange(3), 3)]
        lines[start : start + rng.randrange(3)] = added
    return lines


def apply(old, hunks):
    new, position = [], 0
    for line in hunks:
        if header := re.fullmatch(r"@@ -(\d+)(,\d+)? \+(\d+)(,\d+)? @@", line):
            start = int(header[1]) - (header[2] != ",0")
            assert start >= position
            new += old[position:start]
            position = start
            assert len(new) == int(header[3]) - (header[4] != ",0")
            continue
        if line[0] != "+":
            assert old[position] == line[1:]
            position += 1
        if line[0] != "-":
            new.append(line[1:])
    return new + old[position:]


def distance(old, new):
    row = list(range(len(new) + 1))
    for line in old:
        above, row = row, [row[0] + 1]
        for index, other in enumerate(new):
            row.append(above[index] if line == other else 1 + min(row[-1], above[index + 1]))
    return row[-1]


for _ in range(40):
    new, hunks = diff(mutate, make_lines(rng.randrange(60), 3))
    old = Path("golden").read_text().splitlines()
    assert apply(old, hunks) == new, (old, hunks)
    assert sum(line[0] in "+-" for line in hunks) == distance(old, new), (old, hunks)

_, hunks = diff(lambda new: ["other"] * 20_000, make_lines(20_000, 10))
assert hunks[-1] == "(more differences follow)" and len(hunks) < 2000
