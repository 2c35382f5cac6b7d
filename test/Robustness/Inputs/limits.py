"""usage: limits.py SCHEMA_OPTION..."""

import os
import sys
from pathlib import Path

from capped import MIB, numbered, run

job = sys.argv[1:]
as_schema = [os.devnull, "--message", "M", "--proto"]


def attempt(title, name, content, *options, memory=128 * MIB):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    print(f"{title}:", *run(*options, name, memory=memory))
    Path(name).unlink()


def nest_binary(depth):
    """The field `fallback`, each length padded to three bytes."""
    sizes = (4 * level for level in reversed(range(depth)))
    return b"".join(bytes([0x6A, n & 127 | 128, n >> 7 & 127 | 128, n >> 14]) for n in sizes)


with open("sparse", "wb") as sparse:
    sparse.truncate(1024 * MIB + 1)
print("file:", *run(*job, "sparse", memory=64 * MIB))
print("schema file:", *run(*as_schema, "sparse", memory=64 * MIB))
os.remove("sparse")
print("endless input:", *run(*job, "/dev/zero", memory=64 * MIB))

deep = 100_000
attempt("text of 100", "a.txtpb", "fallback {" * 100 + "}" * 100, *job)
attempt("text", "a.txtpb", "fallback {" * deep + "}" * deep, *job)
attempt("inferred", "a.txtpb", "a {" * deep + "}" * deep, "--schema=infer")
attempt("json", "a.json", '{"fallback":' * deep + "{}" + "}" * deep, *job)
attempt("json lists", "a.json", "[" * deep + "]" * deep, "--emit=ast")
attempt("binary", "a.binpb", nest_binary(deep), *job)
attempt("proto", "a.proto", "message M {" * deep + "}" * deep, *as_schema)
attempt("full name", "a.proto", "message " + "M" * deep + " {}", *as_schema)
values = "enum E {" + numbered("V@=@;", 1_000_001) + "}"
attempt("declarations", "a.proto", values, *as_schema, memory=1024 * MIB)

tree = "".join(
    f"message M{level or ''} {{ M{level + 1} a = 1; M{level + 1} b = 2; }}" for level in range(60)
)
tree = 'syntax = "proto3"; message M60 {}' + tree
attempt("defaults", "a.proto", tree, "--defaults=all", *as_schema)
attempt("pattern", "a.accel", "a" * deep)
attempt("deep groups within it", "a.accel", "(" * 20_000 + "a" + ")" * 20_000)
attempt("header", "a.txtpb", numbered("a { f@: 1 }", 10_000), "--schema=infer", "--emit=cpp")
flattened = ["--schema=infer", "--select=a", "--flatten", "--emit=cpp"]
attempt("flattened header", "a.txtpb", numbered("a { f@: 1 }", 10_000), *flattened)
entries = numbered('a { m { key: "k@" value: 1 } }', 10_000)
Path("map.proto").write_text("message M { repeated M a = 1; map<string, int32> m = 2; }")
attempt("flattened keys", "a.txtpb", entries, "--proto=map.proto", "--message=M", *flattened[1:])
fields = "".join(f"optional int32 f{number} = {number + 10**8};" for number in range(2000))
attempt(
    "header with large numbers",
    "a.proto",
    f"message M {{ {fields} }}",
    "--emit=cpp",
    "--set=f1=1",
    *as_schema,
)
names = numbered("f@:1 ", 1_000_001)
attempt("inferred fields", "a.txtpb", names, "--schema=infer", memory=1024 * MIB)

Path("many").mkdir()
for number in range(200):
    Path(f"many/{number}.txtpb").write_text(f"workers: {number}")
for size in (24, 600):
    print(f"many inputs in {size} MiB:", *run("check", *job, "-j64", "many", memory=size * MIB))
