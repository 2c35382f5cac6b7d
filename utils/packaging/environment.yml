# What builds the conda package. `utils/dev package` installs it on first use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build=0.63.0
