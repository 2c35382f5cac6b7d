# What `utils/dev bazel` runs. It installs this on first use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - bazel=7.7.1 # brings protoc
  - buildifier=8.5.1
