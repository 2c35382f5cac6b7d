"""Asks utils/dev for its environment from N threads at once, with a stand-in installer."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

inputs = Path(__file__).resolve().parent
os.environ["PATH"] = f"{inputs / 'installer'}:{os.defpath}"
sys.path.insert(0, str(inputs.parents[2] / "utils"))
from devtool.environment import main_environment  # noqa: E402

with ThreadPoolExecutor() as pool:
    for request in [pool.submit(main_environment) for _ in range(int(sys.argv[1]))]:
        print(request.result().variables["ACTIVATED"])
