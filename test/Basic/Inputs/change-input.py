"""Shrinks or grows a large input after cfgc has opened it, and prints what cfgc does."""

import os
import subprocess
import sys
from pathlib import Path

stem, change, *cfgc = sys.argv[1:]
config, pipe = Path(f"{stem}.changing.txtpb"), Path(f"{stem}.pipe")
config.write_text("dims: 1\n" * 160000)
pipe.unlink(missing_ok=True)
os.mkfifo(pipe)
process = subprocess.Popen([*cfgc, config, "--overlay", pipe], stderr=subprocess.STDOUT)
with pipe.open("w"), config.open("a") as file:
    if change == "shrink":
        file.truncate(config.stat().st_size - 300000)
    else:
        file.write("dims: 2\n")
    file.flush()
print("exit status", process.wait())
