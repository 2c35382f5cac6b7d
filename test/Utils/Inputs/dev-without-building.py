"""Runs utils/dev with this interpreter for its environment, and fails where it would build."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "utils"))
from devtool import build, commands, environment  # noqa: E402

commands.main_environment = lambda: environment.Environment(Path(sys.prefix), dict(os.environ))
commands.find_conda = lambda: "conda"
commands._become = lambda command, _: os.execv(sys.executable, [sys.executable, "-B", *command[1:]])
build.Build.make = lambda *_: sys.exit("would build")
sys.exit(commands.main(sys.argv[1:]))
