# The benchmark's peer and the differential tester's reference. cfgc itself
# needs none of this.
name: cfgc-peer
channels:
  - conda-forge
dependencies:
  - jq=1.8.2
  - libprotobuf=7.35.1 # libprotobuf and protoc 35.1
  - protobuf=7.35.1
  - python=3.12
