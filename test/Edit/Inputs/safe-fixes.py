"""usage: safe-fixes.py EXAMPLES [FILES_PER_CONFIG [SEED]]"""

import random
import re
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(sys.argv[1])
COUNT = int(sys.argv[2]) if len(sys.argv) > 2 else 60
rng = random.Random(int(sys.argv[3]) if len(sys.argv) > 3 else 1)

DECOY = "a = [1 2,] // \u201cb\u201d /* c */\u00a0;;"
TRITON_DECOY = f'parameters {{ key: "note" value {{ string_value: "{DECOY}" }} }}'
CONFIGS = [
    ("triton/config.pbtxt", "triton", TRITON_DECOY),
    ("triton/models/classify/config.pbtxt", "triton", TRITON_DECOY),
    ("caffe/net.prototxt", "caffe", f'layer {{ name: "{DECOY}" type: "DummyData" top: "x" }}'),
]
# A pattern, and what becomes of it.
HABITS = [
    (r":", " ="),
    (r":", ""),
    (r"(?<=\d), ", " "),
    (r" ?\]", r",\g<0>"),
    (r'"(\w+)"', "\u201c\\1\u201d"),
    (r"(?<=: )(?:\d+$|[A-Z]\w+)", r'"\g<0>"'),
    (r" ", "\u00a0"),
    (r"$", " // why"),
    (r"$", " /* why */"),
]
MISTAKES = [*HABITS, (r'[{}\[\]"]', ""), (r"(\S)(.)", r"\2\1"), (r"\w", ""), (r"$", " some words")]


def damage(lines, mistakes):
    """Makes one mistake in each of a few lines."""
    lines = list(lines)
    candidates = [at for at, line in enumerate(lines) if "#" not in line and DECOY not in line]
    for at in rng.sample(candidates, 4):
        pattern, replacement = rng.choice(mistakes)
        if matches := list(re.finditer(pattern, lines[at])):
            match = rng.choice(matches)
            lines[at] = match.string[: match.start()] + match.expand(replacement)
            lines[at] += match.string[match.end() :]
    return lines


def fix_all(mutants, options):
    paths = [Path(f"{index}.txtpb") for index in range(len(mutants))]
    for path, lines in zip(paths, mutants, strict=True):
        path.write_text("\n".join(lines), encoding="utf-8")
    run = subprocess.run(["cfgc", "check", "--fix", *options, *paths], capture_output=True)
    assert run.returncode in (0, 1), run
    return paths


restored = changed = 0
for name, schema, decoy in CONFIGS:
    options = [f"--schema={schema}", "--no-lint"]
    original = [f"# {DECOY}", *(EXAMPLES / name).read_text().splitlines(), decoy, ""]
    paths = fix_all([original, *(damage(original, HABITS) for _ in range(COUNT))], options)
    subprocess.run(["cfgc", "--output-dir=out", *options, *paths], check=True)
    for path in paths[1:]:
        text = path.read_text(encoding="utf-8")
        assert Path("out", path.stem + ".json").read_bytes() == Path("out/0.json").read_bytes(), (
            text
        )
        assert text.count(DECOY) == 2, text
        restored += 1

    mutants = [damage(original, MISTAKES) for _ in range(COUNT)]
    for mutant, path in zip(mutants, fix_all(mutants, options), strict=True):
        fixed = path.read_text(encoding="utf-8").split("\n")
        for was, wrong, now in zip(original, mutant, fixed, strict=True):
            assert wrong != was or now == was, "\n".join([*mutant, f"'{was}' became '{now}'"])
        changed += fixed != mutant
print(
    f"{restored} files are restored, and {changed} of {restored} others are changed only where "
    "they are wrong"
)
