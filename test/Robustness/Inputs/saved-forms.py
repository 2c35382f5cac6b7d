"""usage: saved-forms.py EXAMPLES SCRATCH"""

import os
import re
import subprocess
import sys
from pathlib import Path

examples, scratch = map(Path, sys.argv[1:])
job = examples / "schemas/job.txtpb"
schema = ["--proto", examples / "schemas/job.proto", "--message", "Job"]
FILE = object()

# The file, and the arguments that end in the input.
SAMPLES = [
    ("triton/config.pbtxt", ["--no-lint", FILE]),
    ("schemas/job.txtpb", ["-I", job.parent, FILE]),
    ("schemas/untyped.txtpb", ["--schema=infer", FILE]),
    ("schemas/job.json", [*schema, FILE]),
    ("schemas/job.proto", ["--proto", FILE, job]),
    ("schemas/job.txtpb", ["--overlay", FILE, job]),
    ("acceleration/demo.accel", [FILE]),
    ("op-tester/demo.optest", [FILE]),
    ("armnn-profile/keywords.log", ["-x", "armnn-profile", FILE]),
]

READABLE = {
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "no-newline": lambda text: text.rstrip(),
    "a copy (2) \u65e5\u672c": lambda text: text + b"\n\n",
    os.fsdecode(b"latin-\xe9"): lambda text: text,
}

# By the words that the one error must hold.
UNREADABLE = {
    "UTF-16": lambda text: text.decode().encode("utf-16"),
    "UTF-32": lambda text: text.decode().encode("utf-32-be"),
    "NUL bytes": lambda text: bytes(len(text)),
    "gzip": lambda text: b"\x1f\x8b\x08\x00",
    "zip archive": lambda text: b"PK\x03\x04\x14\x00",
    "rich text": lambda text: b"{\\rtf1\\ansi x}",
    "HTML": lambda text: b"<!doctype html>\n<p>Not found",
}

# A log may hold all of these around its profile.
WRAPPED = {
    "Markdown fence": lambda text: b"```text\n" + text + b"```\n",
    "colour codes": lambda text: b"\x1b[32m" + text + b"\x1b[0m",
    "merge conflict": lambda text: b"<<<<<<< ours\n%b=======\n%b>>>>>>> theirs\n" % (text, text),
}


def run(*arguments, locale="C"):
    environment = {**os.environ, "LC_ALL": locale}
    return subprocess.run(["cfgc", *arguments], capture_output=True, env=environment)


def save(sample, form, change):
    file = scratch / form / Path(sample).name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(change((examples / sample).read_bytes()))
    return file


def call(pattern, file):
    return [file if argument is FILE else argument for argument in pattern]


def results(arguments, clean, locale):
    commands = [arguments, ["check", *arguments], ["diff", *arguments, clean]]
    runs = [run(*command, locale=locale) for command in [*commands, ["--emit=cpp", *arguments]]]
    assert all(done.returncode == 0 for done in runs), runs
    return [done.stdout for done in runs]


for sample, pattern in SAMPLES:
    clean = call(pattern, examples / sample)
    expected = results(clean, clean[-1], "C")
    for form, change in READABLE.items():
        arguments = call(pattern, save(sample, form, change))
        assert results(arguments, clean[-1], "tr_TR.UTF-8") == expected, (sample, form)
    for words, change in (UNREADABLE | ({} if sample.endswith(".log") else WRAPPED)).items():
        done = run(*call(pattern, save(sample, "refused", change)))
        errors = re.findall(r"error: (.*)", done.stderr.decode())
        assert (done.returncode, done.stdout, len(errors)) == (1, b"", 1), (sample, done)
        assert words in errors[0], (sample, done)
