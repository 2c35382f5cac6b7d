import json
import random
import subprocess
import sys
from itertools import permutations
from pathlib import Path

rng = random.Random(1)
CHECK = ["cfgc", "check", "--verify", "--diagnostics-format=json"]
CHECK += ["--proto", sys.argv[1], "--message=Server", "."]


def make_file(path):
    """Writes unknown fields and directives whose texts overlap; says whether they pair up."""
    errors = [
        (rng.randint(1, 2), "".join(rng.choices("XYZ", k=3))) for _ in range(rng.randint(1, 6))
    ]
    lines = [" ".join(f"{name}: 1" for at, name in errors if at == line) for line in (1, 2)]
    wanted = []
    for line, name in rng.sample(errors, len(errors)):
        if rng.random() < 0.2:
            line, name = rng.choice(errors)
        start = rng.randrange(3)
        place, text = rng.choice([line, "*"]), name[start : start + rng.randrange(3)]
        wanted.append((place, text))
    for place, text in dict.fromkeys(wanted):
        lines.append(f"# expected-error@{place} {wanted.count((place, text))} {{{{{text}}}}}")
    path.write_text("\n".join(lines))
    return any(
        all(place in (line, "*") and text in name for (place, text), (line, name) in pairs)
        for pairs in (zip(wanted, order) for order in permutations(errors))
    )


names = [f"{number}.txtpb" for number in range(400)]
unpairable = {name for name in names if not make_file(Path(name))}
assert 20 < len(unpairable) < 200, len(unpairable)

# Here each error that takes the first directive it fits blocks a later one.
count = 2000
Path("large.txtpb").write_text(
    f"# expected-error@* {count} {{{{'X}}}}\n# expected-error@* {count} {{{{Y'}}}}\n"
    + "XY: 1\n" * count
    + "XZ: 1\n" * count
)

report = json.loads(subprocess.run(CHECK, stderr=subprocess.PIPE).stderr)
failed = {Path(diagnostic["file"]).name for diagnostic in report}
assert failed == unpairable, failed ^ unpairable
