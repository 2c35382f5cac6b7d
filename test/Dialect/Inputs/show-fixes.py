"""usage: show-fixes.py LANGUAGE < CASES

Each line is an input, with `\\n`, `\\r` and `<U+XXXX>` as escapes. Prints it as the fix of its
one diagnostic leaves it, which must be clean.
"""

import json
import re
import subprocess
import sys


def check(data):
    command = ["cfgc", "check", "--diagnostics-format=json", "-x", sys.argv[1], "-"]
    return json.loads(subprocess.run(command, input=data, capture_output=True).stderr)


for case in sys.stdin.read().splitlines():
    text = re.sub(r"<U\+(\w+)>", lambda match: chr(int(match[1], 16)), case)
    data = text.replace("\\n", "\n").replace("\\r", "\r").encode()
    diagnostics = check(data)
    assert len(diagnostics) == 1, (case, diagnostics)
    edits = diagnostics[0].get("edits", [])
    for edit in reversed(edits):
        start = edit["offset"]
        data = data[:start] + edit["text"].encode() + data[start + edit["length"] :]
    assert not edits or not check(data), (case, data, check(data))
    fixed = data.decode().replace("\n", "\\n").replace("\r", "\\r")
    result = f"{diagnostics[0]['applicability']}: {fixed}" if edits else "no fix"
    print(f"{case}  ==>  {diagnostics[0]['rule']}, {result}")
