"""usage: linear-cost.py SCHEMA_OPTION..."""

import os
import sys
from pathlib import Path

from capped import numbered, run

job = sys.argv[1:]
infer = ["--schema=infer"]
wide = ["--proto", "wide.proto", "--message", "M"]
every_error = "--error-limit=0"
MANY = 100_000


def expect(status, words, name, content, *calls):
    Path(name).write_text(content, encoding="utf-8")
    for call in calls:
        got = run(*call, name)
        assert got[0] == status and words in got[1], (content[:60], call, got)


# Diagnostics, all on one line.
unknown = "nme: 1 " * MANY
formats = [f"--diagnostics-format={name}" for name in ("text", "json", "sarif", "github")]
expect(1, "", "a.txtpb", unknown, *([*job, every_error, option] for option in formats))
ignores = "# cfgc: ignore " + numbered("r@,", 3 * MANY) + "\n"
expect(0, "unknown-field", "a.txtpb", ignores + unknown, [*job, "--ignore-unknown"])
expect(0, "duplicate-map-key", "a.txtpb", 'quota { key: "k" }' * MANY, job)

# Many of one thing.
keys = numbered('quota { key: "k@" }', 3 * MANY)
expect(0, "", "a.txtpb", keys, job, [*job, "--overlay", "a.txtpb"], ["diff", *job, "a.txtpb"])
expect(0, "", "a.txtpb", "name: " + '"a" ' * 10 * MANY, job)
expect(0, "", "a.txtpb", 'name: "' + "\u00e9\\n" * 20 * MANY + '"', job, [*job, "--emit=cpp"])
outputs = ["--emit=json", "--emit=cpp", "--emit=textproto", "--flatten"]
expect(0, "", "a.txtpb", numbered("f@: 1\n", MANY), *([*infer, option] for option in outputs))
expect(0, "", "a.txtpb", numbered("a { f@: 1 }\n", MANY), infer)

# A wide type.
fields = "".join(f"required int32 f{number} = {number + 20_000};" for number in range(30_000))
Path("wide.proto").write_text(f"message M {{ map<int32, W> m = 1; }} message W {{ {fields} }}")
expect(1, "missing-required", "a.txtpb", numbered("m { key: @ value {} }", 2 * MANY), wide)
expect(1, "", "a.txtpb", numbered("m { key: @ value { g@: 1 } }", MANY), wide)

# What makes a lexer look far ahead, or a parser lose its place.
expect(1, "syntax", "a.txtpb", "a." * 10 * MANY, job)
expect(1, "syntax", "a.txtpb", 'name: \\"a\\"\n' * 3 * MANY, job)
expect(1, "syntax", "a.txtpb", '\\"\u201c' * 3 * MANY, job)
languages = {
    "a.txtpb": ("", job),
    "a.json": ('{"dims": [', job),
    "a.optest": ("{ op_type: a\n", []),
    "a.log": ('{\n"ArmNN": {\n', ["-x", "armnn-profile"]),
    "a.proto": ("message M {", [os.devnull, "--message", "M", "--proto"]),
}
pieces = ("{", "a {\n", "]\n", "{]", "]}\n", '"a\n', "\u201ca ", "/* ", "{{a ", "a: <<E\n", "1 ")
for name, (start, options) in languages.items():
    for piece in pieces:
        expect(1, "", name, start + piece * 3 * MANY, options)
