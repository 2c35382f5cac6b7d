"""Packs an installed tree as a wheel, in the working directory."""

import platform
import sys
from pathlib import Path

from devtool.wheel import write_wheel

write_wheel(Path(sys.argv[1]), platform.machine(), Path())
