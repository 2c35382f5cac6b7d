"""Compares many random pairs at once, as the entries of one map."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

PAIRS = 800
DURATIONS = ["{}", "{seconds: 0}", "{seconds: 1}", "{nanos: 0 seconds: 1}", "{nanos: 1}"]
FLOATS = ["0", "0.0", "-0", "nan", "-nan", "inf", "0.1", "1e-1", "0.10000000001"]
SHARD = {"bytes": ["0", "1", "0x1", "18446744073709551615"], "cold": ["false", "f", "true"]}
TIER = {"name": ['""', '"a"', "'a'", '"b"', '"c"'], "share": FLOATS}
TIER |= {"tier*": TIER, "hints*": {"key": ['""', '"k"'], "value": ['""', '"v"']}}
# A list holds the spellings of a value, a dict is a message, and `*` repeats a field.
CACHE = {
    "host": ['""', '"h"', '"\\150"'],
    "weight": ["0", "1"],
    "policy": ["LRU", "0", "LFU", "5", "6"],
    "load": FLOATS,
    "ttl": DURATIONS,
    "primary": SHARD,
    "shard*": SHARD,
    "by_id*": {"key": ["0", "-1", "9", "10"], "value": SHARD},
    "retries*": DURATIONS,
    "fallbacks*": ["LRU", "0", "LFU"],
    "tier*": TIER,
    "extra": [
        "{}",
        "{[x/ops.Shard] {}}",
        "{[y/ops.Shard] {}}",
        "{[x/ops.Shard] {bytes: 0}}",
        "{[x/ops.Shard] {bytes: 1}}",
        '{type_url: "x/ops.Shard"}',
        '{type_url: "x/ops.Shard" value: "\\010\\001"}',
    ],
    "notes": [
        "{}",
        '{fields {key: "k"}}',
        '{fields {key: "k" value {null_value: NULL_VALUE}}}',
        '{fields {key: "k" value {number_value: 0}}}',
    ],
}
rng = random.Random(1)


def make(shape, depth):
    if isinstance(shape, list):
        return rng.choice(shape)
    return {name: make_field(name, inner, depth) for name, inner in shape.items()}


def make_field(name, shape, depth):
    most = 1 if not name.endswith("*") else max(0, 3 - depth)
    count = 1 if name == "name" else rng.randint(0, most)
    return [make(shape, depth + 1) for _ in range(count)]


def mutate(message, shape, depth):
    name = rng.choice(list(shape))
    values = list(message[name])
    if values and isinstance(shape[name], dict) and rng.random() < 0.6:
        index = rng.randrange(len(values))
        values[index] = mutate(values[index], shape[name], depth + 1)
    elif len(values) > 1 and rng.random() < 0.5:
        rng.shuffle(values)
    else:
        values = make_field(name, shape[name], depth)
    return message | {name: values}


def to_text(value):
    if isinstance(value, str):
        return value
    fields = []
    for name, values in rng.sample(list(value.items()), len(value)):
        if name.endswith("*") and rng.random() < 0.5:
            fields.append(f"{name[:-1]}: [{', '.join(map(to_text, values))}]")
        else:
            fields += [f"{name.rstrip('*')}: {to_text(element)}" for element in values]
    return "{" + " ".join(fields) + "}"


schema, directory = map(Path, sys.argv[1:])
proto = directory / "cases.proto"
proto.write_text(schema.read_text() + "message Cases { map<int32, Cache> case = 1; }")
olds = [make(CACHE, 0) for _ in range(PAIRS)]
news = [mutate(old, CACHE, 0) for old in olds]
files = [directory / "old.txtpb", directory / "new.txtpb"]
for file, cases in zip(files, (olds, news), strict=True):
    file.write_text("".join(f"case {{key: {i} value {to_text(c)}}}\n" for i, c in enumerate(cases)))


def cfgc(*arguments, status):
    command = ["cfgc", *arguments, "-w", "--compact", "--proto", proto, "--message", "Cases"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    # Numbers stay text, since Python takes -0 for 0.
    return json.loads(done.stdout, parse_int=str, parse_float=str)


for options in ([], ["--defaults"]):
    old, new = (cfgc(*options, file, status=0)["case"] for file in files)
    differing = {key for key in old if old[key] != new[key]}
    assert PAIRS / 4 < len(differing) < PAIRS * 3 / 4, len(differing)
    changes = cfgc("diff", "--emit=json", *options, *files, status=1)
    reported = {re.match(r'case\["(\d+)"\]', change["path"])[1] for change in changes}
    assert reported == differing, f"{options}: wrong about {sorted(reported ^ differing)}"
    assert all(change.get("old", ...) != change.get("new", ...) for change in changes)
