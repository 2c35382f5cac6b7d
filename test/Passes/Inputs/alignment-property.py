"""Edits many random lists at once, as the entries of one map, and replays the changes."""

import json
import random
import re
import subprocess
import sys
from collections import defaultdict
from itertools import count
from pathlib import Path

rng = random.Random(1)
serial = count(1)


def unique():
    return {"host": f"h{next(serial)}", "port": next(serial), "weight": next(serial)}


def common():
    return {"host": rng.choice("ab"), "port": rng.randint(1, 2), "weight": 1}


def edit(old, make, rates):
    """Removes or inserts, but not both, so that each edit is certain to be one change."""
    resize, change = rates
    grows = rng.random() < 0.5
    new, edits = [], 0
    for element in old:
        is_resized = rng.random() < resize
        edits += is_resized
        if is_resized and not grows:
            continue
        if is_resized:
            new.append(make())
        is_changed = rng.random() < change
        edits += is_changed
        new.append(element | {"port": next(serial)} if is_changed else element)
    return new, edits


cases = []
for _ in range(300):
    make = rng.choice([unique, common])
    old = [make() for _ in range(rng.choice([0, 1, 2, 5, 12, 30]))]
    new, edits = edit(old, make, (rng.random() / 2, rng.random()))
    if make is common and rng.random() < 0.5:
        new = [make() for _ in range(rng.randrange(30))]
    cases.append((old, new, edits if make is unique else None))
# Every element of a long list changes; in the second case, too many are new to search among.
old = [unique() for _ in range(600)]
cases.append((old, *edit(old, unique, (0.02, 1))))
cases.append((old, [unique() for _ in range(1500)], None))

for side, name in enumerate(["old.json", "new.json"]):
    routes = {key: {"hop": case[side]} for key, case in enumerate(cases)}
    Path(name).write_text(json.dumps({"by_id": routes}))
command = ["cfgc", "diff", "--emit=json", *sys.argv[1:], "old.json", "new.json"]
changes = defaultdict(list)
for change in json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout):
    key, index, field = re.fullmatch(
        r'by_id\["(\d+)"\].hop\[(\d+)\]\.?(.*)', change["path"]
    ).groups()
    changes[int(key)].append((change, int(index), field))

for key, (old, new, edits) in enumerate(cases):
    removed = {index for change, index, _ in changes[key] if change["change"] == "removed"}
    result = [dict(element) for index, element in enumerate(old) if index not in removed]
    for change, index, field in changes[key]:
        if change["change"] == "added":
            result.insert(index, change["new"])
        elif change["change"] == "changed":
            assert result[index][field] == change["old"], (old, new)
            result[index][field] = change["new"]
    assert result == new, (old, new)
    assert edits in (None, len(changes[key])), (old, new, changes[key])
