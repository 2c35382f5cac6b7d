# Everything that builds, tests and lints cfgc. utils/dev installs it on first use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Libraries, and the ANTLR tool
  - antlr=4.13.1
  - antlr-cpp-runtime=4.13.1
  - fmt=12.2.0
  - llvmdev=22.1.0
  - re2=2020.06.01 # the last build with a static library
  - xsimd=14.2.0
  # Building
  - cmake=4.4.4
  - gxx_linux-64=14.4.0
  - lld=22.1.0
  - make=4.4.1
  - ninja=1.13.2
  - sysroot_linux-64=2.28 # the oldest glibc that the binary runs on
  # Sanitisers and fuzzers
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  # Tests
  - jsonschema=4.26.0
  - lit=22.1.1
  - python=3.12.15
  # Linters
  - clang-tools=22.1.0
  - mypy=1.20.0
  - ruff=0.16.9
