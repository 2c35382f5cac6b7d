# What builds and runs cfgc for Linux on aarch64. utils/dev installs it on first use.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-aarch64=15.2.0
  - qemu-execve-aarch64=10.2.2
  - sysroot_linux-aarch64=2.39 # no older than the glibc of Debian's libraries
