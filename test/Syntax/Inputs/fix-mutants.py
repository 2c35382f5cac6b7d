"""usage: fix-mutants.py EXAMPLES [MUTANTS_PER_FILE [SEED]]

Makes one mistake in each copy of the example configs, as text format and as JSON, and applies
each published fix by itself.
"""

import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from fixes import apply, diagnose

EXAMPLES = Path(sys.argv[1])
PER_FILE = int(sys.argv[2]) if len(sys.argv) > 2 else 100
rng = random.Random(int(sys.argv[3]) if len(sys.argv) > 3 else 1)

CONFIGS = {
    "triton/config.pbtxt": "triton",
    "triton/models/resnet50/config.pbtxt": "triton",
    "triton/models/classify/config.pbtxt": "triton",
    "caffe/net.prototxt": "caffe",
}
# A pattern, and what a careless hand makes of it.
MISTAKES = [
    (r"[{}]", ""),
    (r"[\[\]]", ""),
    (r"[\]}]", r"\g<0>\g<0>"),
    (r'"', ""),
    (r":", ""),
    (r",", ""),
    (r"(\S)(.)", r"\2\1"),
    (r"(?<=[a-zA-Z])[a-zA-Z]", ""),
    (r":", " ="),
    (r'"([^"\n]*)"', "\u201c\\1\u201d"),
    (r'"([^"\n]*)"', r"'\1'"),
    (r'"([^"\n]*)"', r"\1"),
    (r'(?<=: ")', r"C:\\models\\"),
    (r"(?<=: )\w+", r'"\g<0>"'),
    (r"(?<=: )\d", r"+\g<0>"),
    (r"\s*[\]}]", r",\g<0>"),
    (r" ", "\u00a0"),
    (r"\n", " // why\n"),
    (r"\n", " /* why\n   not */ "),
]


def mutate(text):
    while True:
        pattern, replacement = rng.choice(MISTAKES)
        if matches := list(re.finditer(pattern, text)):
            match = rng.choice(matches)
            mutant = text[: match.start()] + match.expand(replacement) + text[match.end() :]
            return (mutant.replace("\n", "\r\n") if rng.random() < 0.25 else mutant).encode()


def check_all(contents, suffix, schema, output="json"):
    """Checks each of `contents` as a file of its own, in one run."""
    names = [f"{index}{suffix}" for index in range(len(contents))]
    for name, content in zip(names, contents, strict=True):
        Path(name).write_bytes(content)
    log = diagnose(["cfgc", "check", f"--schema={schema}", *names], output)
    by_file = defaultdict(list)
    if output == "json":
        for diagnostic in log:
            by_file[diagnostic["file"]].append(diagnostic)
    else:
        for result in log["runs"][0]["results"]:
            for fix in result.get("fixes", []):
                (change,) = fix["artifactChanges"]
                by_file[change["artifactLocation"]["uri"]].append(change["replacements"])
    return [by_file[name] for name in names]


def apply_sarif(content, replacements):
    """SARIF's regions count lines, and code points within them."""
    text = content.decode()
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    for replacement in reversed(replacements):
        region = replacement["deletedRegion"]
        begin = starts[region["startLine"] - 1] + region["startColumn"] - 1
        end = starts[region["endLine"] - 1] + region["endColumn"] - 1
        text = text[:begin] + replacement["insertedContent"]["text"] + text[end:]
    return text.encode()


def messages(diagnostics, rule=None):
    return Counter(each["message"] for each in diagnostics if rule in (None, each["rule"]))


def test(text, suffix, schema, tally):
    mutants = [mutate(text) for _ in range(PER_FILE)]
    reports = check_all(mutants, suffix, schema)
    sarif_fixes = check_all(mutants, suffix, schema, "sarif")
    trials = []
    for mutant, report, in_sarif in zip(mutants, reports, sarif_fixes, strict=True):
        fixable = [diagnostic for diagnostic in report if "edits" in diagnostic]
        for diagnostic, replacements in zip(fixable, in_sarif, strict=True):
            fixed = apply(mutant, diagnostic["edits"])
            assert fixed == apply_sarif(mutant, replacements), (mutant, diagnostic)
            trials.append((fixed, diagnostic, report))

    results = check_all([fixed for fixed, _, _ in trials], suffix, schema)
    for (fixed, diagnostic, before), after in zip(trials, results, strict=True):
        evidence = f"{fixed.decode()}\nfix of: {diagnostic}\nthen: {messages(after)}"
        message = diagnostic["message"]
        assert messages(after)[message] < messages(before)[message], evidence
        if diagnostic["applicability"] == "safe":
            assert not messages(after, "syntax") - messages(before, "syntax"), evidence
        tally[diagnostic["applicability"]] += 1


tally = Counter()
for name, schema in CONFIGS.items():
    test((EXAMPLES / name).read_text(), ".txtpb", schema, tally)
    as_json = subprocess.check_output(["cfgc", f"--schema={schema}", EXAMPLES / name], text=True)
    test(as_json, ".json", schema, tally)
print(f"{tally['safe']} safe fixes and {tally['suggestion']} suggestions hold")
