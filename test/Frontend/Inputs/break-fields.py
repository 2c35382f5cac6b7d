"""Breaks one field at a time in sample configs. No rule may then find what it did not before.

usage: break-fields.py SCRATCH MUTANTS_PER_CONFIG PATH...
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

FIELD = re.compile(r"""#.*|(?P<name>\b[a-z]\w+)"?\s*(?:: *(?P<value>"[^"\n]*"|[-\w.]+)|[:{\[])""")
NAMES = {".pbtxt": "config.pbtxt", ".prototxt": "net.prototxt", ".optest": "bench.optest"}

# Each of these rules would fire where a value is lost.
REQUIREMENTS = {
    "ModelConfig": ["name != ''", "max_batch_size > 0", "size(input) > 0",
                    "input.all(i, i.dims != [])",
                    "parameters.all(k, k != '' && parameters[k].string_value != '')"],
    "ModelInput": ["has(data_type)", "root.backend != '' || root.platform != ''", "size(dims) > 1"],
    "ModelEnsembling": ["step.map(s, s.model_name).all(n, n != '')", "step.distinct() == step"],
    "ModelDynamicBatching": ["size(preferred_batch_size) > 0"],
    "LayerParameter": ["size(top) > 0", "root.layer.exists(l, l.name != '' && l.name == name)"],
    "optest.Input": ["has(dtype)", "size(dims) > 0"],
    "optest.ConfigList": ["configs.exists(c, c.repeat > 1)"],
}  # fmt: skip


def project():
    yield 'files { glob: "**/config.json" schema: "triton" }'
    for number, (message, conditions) in enumerate(REQUIREMENTS.items()):
        for index, condition in enumerate(conditions):
            yield f'rule {{ id: "own-{number}-{index}" type: "{message}" require: "{condition}" }}'


def with_json(configs):
    for name, text in configs:
        yield name, text
        if name == "config.pbtxt":
            command = ["cfgc", "--schema=triton", "--no-lint", "-"]
            if converted := subprocess.run(
                command, input=text.encode(), capture_output=True
            ).stdout:
                yield "config.json", converted.decode()


def samples(roots):
    """Each config's schema and text, with a test cut into the parts that split-file makes."""
    for path in sorted(path for root in map(Path, roots) for path in [root, *root.rglob("*")]):
        if path.suffix not in (*NAMES, ".test") or not path.is_file():
            continue
        head, *parts = re.split(r"(?m)^(?:#|//)--- (.*)\n", path.read_text(errors="replace"))
        for name, text in zip([path.name, *parts[::2]], [head, *parts[1::2]]):
            if len(text) < 20_000 and Path(name).suffix in NAMES:
                yield NAMES[Path(name).suffix], text


def mutants(text):
    """Wrong names and values, and lost values and punctuation. The lines stay in place."""
    for field in FIELD.finditer(text):
        if name := field["name"]:
            for wrong in (name + name[-1], name[:-1], name[: len(name) // 2]):
                yield text[: field.start("name")] + wrong + text[field.end("name") :]
        if value := field["value"]:
            for wrong in ("1" if value[0] == '"' else '"x"', "", "?"):
                yield text[: field.start("value")] + wrong + text[field.end("value") :]
            yield text[: field.end("name")] + text[field.end("value") :]
    for mark in re.finditer(r'(?m)[,:"]', text):
        yield text[: mark.start()] + text[mark.end() :]


scratch, most, *roots = sys.argv[1:]
rng = random.Random(1)
families = []
for number, (name, text) in enumerate(with_json(samples(roots))):
    broken = list(mutants(text))
    families.append([])
    for index, each in enumerate([text, *rng.sample(broken, min(len(broken), int(most)))]):
        path = Path(scratch, f"{number}-{index}", "x", name)
        path.parent.mkdir(parents=True)
        path.write_text(each)
        families[-1].append(str(path))
Path(scratch, "cfgc.txtpb").write_text("\n".join(project()))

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


def is_rule(name):
    """Some of the op-tester's findings are those of its reader."""
    return re.match(
        "triton-|caffe-|own-|optest-(no-|unused|duplicate-input|lod$|repeat|bool)", name
    )


def split(path):
    """Whether the file has an error outside the rules, and the findings of those."""
    own = {finding for finding in found[path] if is_rule(finding[0])}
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
