"""The entry point of cfgc-lit, which the build packs into one executable zip file."""

import sys

from cfgc_lit.command import main

sys.exit(main())
