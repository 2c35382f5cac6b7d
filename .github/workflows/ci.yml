name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache@v5
        with:
          path: ~/.cache/cfgc
          key: environment-${{ hashFiles('utils/environment.yml') }}
      - run: .ci/run

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    # macOS is not yet a supported system; see docs/install.md.
    continue-on-error: true
    steps:
      - uses: actions/checkout@v6
      - run: brew install micromamba
      - run: utils/dev test test/Syntax test/Schema test/Sema test/Passes test/Dialect test/Python
