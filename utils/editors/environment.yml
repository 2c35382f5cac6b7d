# What builds the VS Code extension and tests the language server. `utils/dev editors` installs it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=22.22.3
  - nvim=0.11.7
