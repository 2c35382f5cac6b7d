# ruff: noqa: E402
"""round-trip.py CXX DIRECTORY [SEED [SCHEMAS]]

Turns random configs into headers, and compiles a program that walks each header
and prints it in text format, as `to_string` does too. Both texts must give the config's own JSON.
"""

import subprocess
import sys
from pathlib import Path
from random import Random

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[4] / "utils"))

from compilers import build_and_run, find_compilers
from differential.configs import ConfigWriter
from differential.schema import (
    ANY,
    KEY_TYPES,
    WELL_KNOWN,
    Enum,
    Field,
    Message,
    Schema,
    map_entry,
)
from differential.schemas import ROOT_FILE, random_schema

CONFIGS_PER_SCHEMA = 12
END_OF_CONFIG = "#end\n"


def kitchen_sink():
    """Every type of value in every kind of field."""
    root, leaf = Message("sink.Root"), Message("sink.Leaf", [Field("id", "int32")])
    level = Enum("sink.Level", [("LOW", 0), ("NONE", -(2**31)), ("OFF", -(2**31))], closed=True)
    well_known = [message for messages in WELL_KNOWN.values() for message in messages]
    types = [*KEY_TYPES, "float", "double", "bytes", level, leaf, root, ANY]
    fields, choices, extensions = [], [], []

    def add(lines, declaration, member):
        root.fields.append(member)
        number = len(root.fields) + 1000 * member.is_extension
        lines.append(f"{declaration} {member.name.removeprefix('sink.')} = {number};")

    for n, kind in enumerate(types):
        name, key = getattr(kind, "name", kind), KEY_TYPES[n % len(KEY_TYPES)]
        add(fields, f"optional {name}", Field(f"one{n}", kind))
        add(fields, f"repeated {name}", Field(f"list{n}", kind, repeated=True))
        add(fields, f"map<{key}, {name}>", Field(f"map{n}", map_entry(key, kind), repeated=True))
        add(choices, name, Field(f"case{n}", kind, oneof="choice"))
        for label in ("optional", "repeated"):
            member = Field(f"sink.{label}{n}", kind, label == "repeated", is_extension=True)
            add(extensions, f"{label} {name}", member)
    for n, kind in enumerate(well_known):
        add(fields, f"optional {kind.name}", Field(f"known{n}", kind))

    lines = [
        'syntax = "proto2"; package sink;',
        *(f'import "google/protobuf/{name}.proto";' for name in WELL_KNOWN),
        "enum Level { option allow_alias = true;",
        *(f"{name} = {number};" for name, number in level.values),
        "} message Leaf { optional int32 id = 1 [default = 7]; }",
        *("message Root {", *fields, "oneof choice {", *choices, "} extensions 1000 to max; }"),
        *("extend Root {", *extensions, "}"),
    ]
    return Schema({ROOT_FILE: "\n".join(lines)}, root, [root, leaf, *well_known], set(), set())


def cpp_name(name):
    return "cfgc::schema::" + name.replace(".", "::")


def cpp_type(message):
    return "cfgc::Any" if message is ANY else cpp_name(message.name)


def reachable(schema):
    found = [schema.root]
    for message in found:
        below = schema.messages if message is ANY else [f.type for f in message.fields]
        found += {m: None for m in below if isinstance(m, Message) and m not in found}
    return [message for message in found if message.name]


def walk_field(message, field):
    if field.is_extension:
        name = cpp_name(field.name)
        put = f'put("[{field.name}]", m.extensions.get({name}));'
        return f"if (m.extensions.contains({name})) {put}"
    member = field.name + "_" * (field.name == "true")
    put = f'put("{field.name}", m.{member});'
    if field.oneof:
        case = f"{cpp_type(message)}::{field.oneof}_case::{member}"
        is_set = f"m.{member}" if isinstance(field.type, Message) else f"m.has.{member}"
        return f"check(bool({is_set}) == (m.{field.oneof} == {case})); if ({is_set}) {put}"
    is_scalar = not field.repeated and not isinstance(field.type, Message)
    has_flag = is_scalar and field.has_presence and not message.name.startswith("google.")
    return f"if (m.has.{member}) {put}" if has_flag else put


def walker(schema, names):
    messages = reachable(schema)
    lines = [f'#include "{name}.h"' for name in names]
    lines += [f"void walk(const {cpp_type(message)} &);" for message in messages]
    lines.append('#include "Walk.inc"')
    for message in messages:
        if message is ANY:
            body = [f"putAny<{cpp_type(held)}>(m);" for held in messages]
        else:
            body = [walk_field(message, field) for field in message.fields]
        lines += [f"void walk([[maybe_unused]] const {cpp_type(message)} &m) {{", *body, "}"]
    configs = ", ".join(f"cfg::{name}" for name in names)
    calls = [f"const auto all = {{{configs}}};", "for (const auto &one : all) show(one, all);"]
    return "\n".join([*lines, "int main() {", *calls, "}\n"])


def round_trip(compilers, directory, schema, rng):
    def convert(emit, output, inputs, check=True):
        options = ["--proto", ROOT_FILE, "--message", schema.root.name, "-w", f"--emit={emit}"]
        command = ["cfgc", *options, "--output-dir", output, *inputs]
        subprocess.run(command, cwd=directory, check=check)

    directory.mkdir(parents=True)
    for name, text in schema.files.items():
        (directory / name).write_text(text)
    names = [f"c{n}" for n in range(CONFIGS_PER_SCHEMA)]
    for name in names:
        tokens = ConfigWriter(rng, schema, slip_rate=0, budget=150).body(schema.root)
        (directory / f"{name}.txtpb").write_text(" ".join(tokens), encoding="latin-1")
    # A few have no JSON form, such as a Value that is not finite.
    convert("json", "expected", [f"{name}.txtpb" for name in names], check=False)
    names = [name for name in names if (directory / f"expected/{name}.json").exists()]
    if not names:
        return 0

    convert("cpp", ".", [f"{name}.txtpb" for name in names])
    source = directory / "walk.cpp"
    source.write_text(walker(schema, names))
    arguments = [f"-I{Path(__file__).parent}", source]
    (printed,) = {build_and_run(cxx, directory / "walk", arguments) for cxx in compilers}
    copies = [f"{name}-{way}" for name in names for way in ("walked", "printed")]
    for copy, text in zip(copies, printed.split(END_OF_CONFIG.encode())):
        (directory / f"{copy}.txtpb").write_bytes(text)
    convert("json", "actual", [f"{copy}.txtpb" for copy in copies])
    for copy in copies:
        expected = directory / f"expected/{copy.split('-')[0]}.json"
        actual = directory / f"actual/{copy}.json"
        assert expected.read_bytes() == actual.read_bytes(), f"{expected} is not {actual}"
    return len(names)


def main(cxx, directory, seed="1", random_schemas="2"):
    rng, compilers = Random(int(seed)), find_compilers(cxx)
    schemas = [kitchen_sink(), *(random_schema(rng) for _ in range(int(random_schemas)))]
    counts = [
        round_trip(compilers, Path(directory, str(n)), schema, rng)
        for n, schema in enumerate(schemas)
    ]
    assert min(counts[0], sum(counts) / len(counts)) >= CONFIGS_PER_SCHEMA / 2, counts
    print(f"{sum(counts)} configs came back")


main(*sys.argv[1:])
