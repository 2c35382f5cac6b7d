# zig brings Clang with the headers of macOS and libc++. utils/dev installs it on first use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - zig=0.15.2
