# The benchmark's peer and the differential tester's reference. cfgc itself
# needs none of this.
name: cfgc-peer
channels:
  - conda-forge
dependencies:
  - libprotobuf=7.35.1 # libprotobuf and protoc 35.1
  - protobuf=7.35.1
  - python=3.12
