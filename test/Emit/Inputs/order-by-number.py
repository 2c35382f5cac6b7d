"""Converts messages with this many fields, whose numbers do not follow their names."""

import random
import subprocess
import sys
from pathlib import Path


def convert(emit, source):
    command = ["cfgc", "--proto=wide.proto", "--message=Root", f"--emit={emit}", source]
    return subprocess.check_output(command)


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def record(number, content):
    return varint(number << 3 | 2) + varint(len(content)) + content


for count in map(int, sys.argv[1:]):
    rng = random.Random(count)
    numbers = rng.sample(range(1, count + 9), count)
    fields = "".join(f"repeated string f{i} = {number};\n" for i, number in enumerate(numbers))
    Path("wide.proto").write_text(
        f"message Root {{ optional Wide wide = 1; }}\nmessage Wide {{\n{fields}}}\n"
    )
    values = [(i, f"{i}.{n}") for i in range(count) for n in range(rng.randint(1, 2))]
    rng.shuffle(values)
    ordered = sorted(values, key=lambda value: numbers[value[0]])
    given, expected = (
        "wide {\n" + "".join(f'  f{i}: "{text}"\n' for i, text in each) + "}\n"
        for each in (values, ordered)
    )
    Path("wide.txtpb").write_text(given)
    binary = convert("binpb", "wide.txtpb")
    assert binary == record(1, b"".join(record(numbers[i], text.encode()) for i, text in ordered))
    Path("wide.binpb").write_bytes(binary)
    assert convert("textproto", "wide.binpb").decode() == expected
