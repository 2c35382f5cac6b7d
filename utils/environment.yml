# Everything that builds, tests and lints cfgc. utils/dev installs it on first use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Libraries, and the ANTLR tool
  - antlr=4.13.1
  - antlr-cpp-runtime=4.13.1
  - fmt=12.2.0
  - llvmdev=21.1.8
  - re2=2020.06.01 # the last build with a static library
  # Building
  - ccache=4.14
  - cmake=4.4.4
  - gxx_linux-64=14.4.0
  - lld=21.1.8
  - make=4.4.1
  - ninja=1.13.2
  - sysroot_linux-64=2.28 # the oldest glibc that the binary runs on
  # Sanitisers and fuzzers
  - clangxx=21.1.8
  - compiler-rt=21.1.8
  # Tests
  - jsonschema=4.26.0
  - lit=22.1.1
  - python=3.12.15
  # Linters
  - clang-tools=21.1.8
  - mypy=1.20.0
  - ruff=0.16.9
