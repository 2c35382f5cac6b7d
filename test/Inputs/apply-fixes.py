"""Prints FILE with the edits of the JSON diagnostics on standard input applied."""

import json
import sys
from pathlib import Path

path = sys.argv[1]
text = Path(path).read_bytes()
edits = [e for d in json.load(sys.stdin) if d["file"] == path for e in d.get("edits", [])]
for edit in sorted(edits, key=lambda edit: edit["offset"], reverse=True):
    text = text[: edit["offset"]] + edit["text"].encode() + text[edit["offset"] + edit["length"] :]
sys.stdout.buffer.write(text)
