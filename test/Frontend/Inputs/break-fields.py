"""Breaks one field at a time in sample configs. No rule may then find what it did not before.

usage: break-fields.py SCRATCH MUTANTS_PER_CONFIG PATH...
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

FIELD = re.compile(r"""#.*|(?P<name>\b[a-z]\w+)\s*(?:: *(?P<value>"[^"\n]*"|[-\w.]+)|[:{\[])""")


def samples(roots):
    """Each config's schema and text, with a test cut into the parts that split-file makes."""
    for path in sorted(path for root in map(Path, roots) for path in [root, *root.rglob("*")]):
        if path.suffix not in (".pbtxt", ".prototxt", ".test") or not path.is_file():
            continue
        head, *parts = re.split(r"(?m)^(?:#|//)--- (.*)\n", path.read_text(errors="replace"))
        for name, text in zip([path.name, *parts[::2]], [head, *parts[1::2]]):
            if len(text) < 20_000 and name.endswith((".pbtxt", ".prototxt")):
                yield "config.pbtxt" if name.endswith(".pbtxt") else "net.prototxt", text


def mutants(text):
    """Misspelt and half-typed names, and wrong and missing values. The lines stay in place."""
    for field in FIELD.finditer(text):
        if name := field["name"]:
            for wrong in (name + name[-1], name[:-1], name[: len(name) // 2]):
                yield text[: field.start("name")] + wrong + text[field.end("name") :]
        if value := field["value"]:
            for wrong in ("1" if value[0] == '"' else '"x"', "", "?"):
                yield text[: field.start("value")] + wrong + text[field.end("value") :]
            yield text[: field.end("name")] + text[field.end("value") :]


scratch, most, *roots = sys.argv[1:]
rng = random.Random(1)
families = []
for number, (name, text) in enumerate(samples(roots)):
    broken = list(mutants(text))
    families.append([])
    for index, each in enumerate([text, *rng.sample(broken, min(len(broken), int(most)))]):
        path = Path(scratch, f"{number}-{index}", "x", name)
        path.parent.mkdir(parents=True)
        path.write_text(each)
        families[-1].append(str(path))

found = {path: set() for family in families for path in family}
noted = set()
paths = list(found)
for start in range(0, len(paths), 2000):
    command = ["cfgc", "check", "--diagnostics-format=json", "--error-limit=0"]
    run = subprocess.run(command + paths[start : start + 2000], capture_output=True)
    assert run.returncode in (0, 1), run
    for diagnostic in json.loads(run.stderr):
        found[diagnostic["file"]].add(tuple(map(diagnostic.get, ("rule", "severity", "line"))))
        noted |= {(diagnostic["file"], note.get("line")) for note in diagnostic["notes"]}


def split(path):
    """Whether the file has an error outside the dialect's rules, and the findings of those."""
    own = {finding for finding in found[path] if finding[0].startswith(("triton-", "caffe-"))}
    return any(severity == "error" for _, severity, _ in found[path] - own), own


kept = before = 0
for original, *broken in families:
    has_errors, expected = split(original)
    for path in [] if has_errors else broken:
        has_errors, findings = split(path)
        if has_errors:
            before += len(expected)
            kept += len(findings & expected)
            # A mistake with two ends may now be reported at the other.
            for rule, severity, line in findings - expected:
                if (original, line) not in noted:
                    print("noise:", original, path, rule, severity, line)
print(f"kept {100 * kept // before}% of the findings")
