"""usage: expect.py TEST [ARGUMENT...]

Runs `cfgc eval` on each line of TEST that has one of these forms:

    EXPR  =>  JSON          The compact result.
    EXPR  !N  TEXT          The exit status N, and one error that holds TEXT.
"""

import re
import subprocess
import sys
from pathlib import Path

test, *arguments = sys.argv[1:]
cases = re.findall(r"(?m)^(.+?)\s+(=>|![12])  (.*)$", Path(test).read_text(encoding="utf-8"))
failures = 0
for expression, mark, expected in cases:
    run = subprocess.run(
        ["cfgc", "eval", "--compact", "-w", "--", expression, *arguments],
        capture_output=True,
        encoding="utf-8",
    )
    if mark == "=>":
        holds = (run.returncode, run.stdout, run.stderr) == (0, expected + "\n", "")
    else:
        holds = (run.returncode, run.stdout, run.stderr.count("error: ")) == (int(mark[1]), "", 1)
        holds &= expected in run.stderr
    if not holds:
        failures += 1
        print(f"{expression}  {mark}  {expected}\ngot {run.returncode}: {run.stdout}{run.stderr}")
sys.exit(failures > 0 or not cases)
