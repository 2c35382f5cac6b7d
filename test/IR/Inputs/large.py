"""Writes a large demo.Job and its canonical JSON."""

import json
import random
import sys
from pathlib import Path

rng = random.Random(7)
lines, quota, shards, dims, stages = [], {}, {}, [], []
PREFIXES = ["", "a", "k" * 19, "k" * 20, "shared/" * 9, "\0" * 21]
LETTERS = 'ab\0"é\ufb01\U0001f600'


def quote(text):
    return '"' + "".join(chr(b) if 97 <= b <= 122 else f"\\{b:03o}" for b in text.encode()) + '"'


for index in range(30000):
    kind = rng.random()
    if kind < 0.5:
        key = rng.choice(PREFIXES) + "".join(rng.choices(LETTERS, k=rng.randrange(6)))
        quota[key] = index
        lines.append(f"quota {{ key: {quote(key)} value: {index} }}")
    elif kind < 0.7:
        number = rng.choice([-1, 1]) * rng.getrandbits(rng.randrange(1, 64))
        shards[str(number)] = {"workers": index}
        lines.append(f"shards {{ key: {number} value {{ workers: {index} }} }}")
    else:
        run = [rng.randrange(-(2**40), 2**40) for _ in range(rng.choice([1] * 400 + [700]))]
        dims += run
        lines.append(f"dims: {run}" + " " * rng.choice([0, 0, 300]))

inner = "stage { name: 's' }" * 70000
name = "n\n" * 40000
lines.append(f"fallback {{ {inner} }} name: {quote(name)}")


def ordered(entries):
    return dict(sorted(entries.items(), key=lambda entry: entry[0].encode("utf-16-be")))


job = {
    "dims": dims,
    "fallback": {"stage": [{"name": "s"}] * 70000},
    "name": name,
    "quota": ordered(quota),
    "shards": ordered(shards),
}
Path(sys.argv[1]).write_text("\n".join(lines))
text = json.dumps(job, ensure_ascii=False, separators=(",", ":"))
Path(sys.argv[2]).write_bytes(text.encode() + b"\n")
