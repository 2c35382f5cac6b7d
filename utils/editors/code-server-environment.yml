# VS Code for a browser. `utils/dev editors --vscode` installs it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - code-server=4.114.0
