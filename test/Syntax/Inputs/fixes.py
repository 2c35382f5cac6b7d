"""usage: fixes.py safe|all FILE COMMAND...

Runs the command, which is to check FILE, and prints FILE with the fixes of that one run applied.
"""

import json
import subprocess
import sys
from pathlib import Path


def diagnose(command, output="json"):
    done = subprocess.run([*command, f"--diagnostics-format={output}"], capture_output=True)
    assert done.returncode in (0, 1), done
    return json.loads(done.stderr)


def apply(content, edits):
    """Makes `edits`, which must be in order and apart."""
    result, copied = b"", 0
    for edit in edits:
        assert copied <= edit["offset"] <= len(content) - edit["length"], edits
        result += content[copied : edit["offset"]] + edit["text"].encode()
        copied = edit["offset"] + edit["length"]
    return result + content[copied:]


if __name__ == "__main__":
    which, path, *command = sys.argv[1:]
    edits = [
        edit
        for diagnostic in diagnose(command)
        if which == "all" or diagnostic.get("applicability") == "safe"
        for edit in diagnostic.get("edits", [])
    ]
    edits.sort(key=lambda edit: edit["offset"])
    sys.stdout.buffer.write(apply(Path(path).read_bytes(), edits))
