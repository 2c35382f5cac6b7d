"""Prints each #include or construct in a checkout that breaks the layering."""

import re
import sys
from pathlib import Path

BASE = ["Basic", "Syntax", "Schema", "IR"]
MAY_USE = {layer: BASE[: index + 1] for index, layer in enumerate(BASE)}
MAY_USE["Onnx"] = ["Basic", "Syntax", "Onnx"]
MAY_USE["Format"] = ["Basic", "Syntax", "Format"]
MAY_USE["Regex"] = ["Basic", "Syntax", "Regex"]
MAY_USE["Sema"] = [*BASE, "Sema"]
MAY_USE["Emit"] = [*BASE, "Emit"]
MAY_USE["Passes"] = [*BASE, "Sema", "Passes"]
MAY_USE["Diff"] = [*MAY_USE["Passes"], "Emit", "Diff"]
MAY_USE["Testing"] = [*MAY_USE["Diff"], "Testing"]
MAY_USE["CEL"] = [*MAY_USE["Emit"], "Regex", "CEL"]
MAY_USE["Custom"] = [*MAY_USE["CEL"], "Custom"]
MAY_USE["Dialect"] = [*MAY_USE["Passes"], "Emit", "Onnx", "Regex", "Dialect"]
MAY_USE["Frontend"] = [*MAY_USE["Dialect"], "CEL", "Custom", "Frontend"]
MAY_USE["Init"] = [*MAY_USE["Frontend"], "Init"]
MAY_USE["Edit"] = [*MAY_USE["Frontend"], "Diff", "Edit"]
MAY_USE["Editor"] = [*MAY_USE["Edit"], "Format", "Editor"]
MAY_USE["LSP"] = [*MAY_USE["Editor"], "LSP"]
MAY_USE["Driver"] = [*MAY_USE["Init"], "Diff", "Edit", "Format", "LSP", "Testing", "Driver"]

# What only some layers may do, by a pattern that finds it.
RESERVED = {
    "use the disk or signals": (
        r"\bfs::(?!UniqueID|file_type)\w|\bsigaction|<unistd|<fcntl",
        ["Driver"],
    ),
    "look at slots": (r"\bSlot\b|\bslots?\(\)", ["IR", "Sema", "Emit"]),
    "prefetch": (r"(?i)prefetch", ["IR", "Emit"]),
    "depend on the operating system": (
        r"__linux__|__APPLE__|\bMADV_|O_TMPFILE|st_mtim|\bpipe2|std::thread",
        [],
    ),
    "use fmt's private API": (r"fmt::detail|format-inl", []),
}

root = Path(sys.argv[1])
violations = []
for top in (root / "lib", root / "include/cfgc"):
    for file in sorted([*top.rglob("*.cpp"), *top.rglob("*.h")]):
        allowed = MAY_USE[file.relative_to(top).parts[0]]
        for name in re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE):
            first, *rest = name.split("/")
            if first == ".." or (first == "cfgc" and rest[0] not in allowed):
                violations.append(f"{file.relative_to(root)} may not include {name}")
        if file.name == "Host.cpp":
            continue
        for what, (pattern, layers) in RESERVED.items():
            if allowed[-1] not in layers and re.search(pattern, file.read_text()):
                violations.append(f"{file.relative_to(root)} may not {what}")
print("\n".join(violations))
sys.exit(bool(violations))
