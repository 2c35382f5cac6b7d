"""usage: round-trip.py DIRECTORY SCHEMA_COUNT"""

import subprocess
import sys
from pathlib import Path
from random import Random

from differential.configs import ConfigWriter
from differential.runner import write_schema
from differential.schemas import ROOT_FILE, random_schema

CONFIGS_PER_SCHEMA = 40


def convert(inputs, schema, output_format, directory, statuses=(0,)):
    """Converts files that lie side by side, and gives the results in order."""
    root = directory.parent
    command = ["cfgc", "-w", f"-I{root}", f"--proto={root / ROOT_FILE}"]
    command += [f"--message={schema.root.name}", f"--emit={output_format}"]
    command += [f"--output-dir={directory}", *(path.name for path in inputs)]
    done = subprocess.run(command, cwd=inputs[0].parent, capture_output=True, check=False)
    assert done.returncode in statuses, (command, done.stderr.decode())
    return sorted(directory.glob("*"))


def expect_same(expected, actual):
    for left, right in zip(expected, actual, strict=True):
        assert left.read_bytes() == right.read_bytes(), f"{left} and {right} differ"


def check(seed, directory):
    rng = Random(seed)
    schema = random_schema(rng)
    write_schema(schema, directory)
    written = [directory / f"{index}.txtpb" for index in range(CONFIGS_PER_SCHEMA)]
    for path in written:
        tokens = ConfigWriter(rng, schema, slip_rate=0, budget=25).body(schema.root)
        path.write_bytes(" ".join(tokens).encode("latin-1"))

    # A few configs have no JSON form, such as those with a time out of range.
    json = convert(written, schema, "json", directory / "json", statuses=(0, 1))
    text = convert(json, schema, "textproto", directory / "text")
    binary = convert(text, schema, "binpb", directory / "binary")
    expect_same(json, convert(binary, schema, "json", directory / "json-again"))
    expect_same(text, convert(binary, schema, "textproto", directory / "text-again"))
    expect_same(binary, convert(binary, schema, "binpb", directory / "binary-again"))
    return len(json)


work, count = Path(sys.argv[1]).resolve(), int(sys.argv[2])
checked = sum(check(seed, work / str(seed)) for seed in range(count))
print(f"{checked} configs of {count} schemas")
assert checked > count * CONFIGS_PER_SCHEMA / 2, "too few configs were valid"
