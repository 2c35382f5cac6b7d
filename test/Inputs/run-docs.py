"""Runs the commands of each page, in order, in a fresh repository that holds the examples.

In a block, a line `...` stands for any lines. With CFGC_UPDATE_DOCS=1, the output of a command that
has no such line is written to its page.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


root, scratch = map(Path, sys.argv[1:])
faults, commands = [], 0
for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
    text = page.read_text()
    prose = re.sub(r"`[^`\n]*`", "", text)
    for link, anchor in re.findall(r"\]\(([^):#\s]*)(?:#([^)]*))?\)", prose):
        target = page.parent / link if link else page
        if not target.exists():
            faults.append(f"{page.name}: no file {link}")
        elif anchor and anchor not in anchors_of(target):
            faults.append(f"{page.name}: no heading {link}#{anchor}")

    blocks = re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    if not blocks:
        continue
    directory = scratch / page.stem
    shutil.copytree(root / "examples", directory / "examples")
    subprocess.run(["git", "init", "-q"], cwd=directory, check=True)
    for step in re.split(r"^\$ ", "".join(blocks), flags=re.MULTILINE)[1:]:
        command, expected = re.split(r"(?<!\\)\n", step, maxsplit=1)
        printed = subprocess.run(
            ["bash", "-c", command],
            cwd=directory,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        pattern = "".join(
            r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + r"\n"
            for line in expected.rstrip("\n").splitlines()
        )
        commands += 1
        if re.fullmatch(pattern, printed):
            continue
        if os.environ.get("CFGC_UPDATE_DOCS") == "1" and ".*" not in pattern.replace("\\.\\*", ""):
            page.write_text(page.read_text().replace(f"$ {step}", f"$ {command}\n{printed}"))
        else:
            faults.append(f"{page.name}: $ {command}\n{printed}--- the page shows:\n{expected}")
print("\n".join(faults))
sys.exit(bool(faults) or commands == 0)
