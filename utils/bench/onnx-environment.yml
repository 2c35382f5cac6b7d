# The peer of the ONNX rows. It is apart from environment.yml because onnx is
# built against another libprotobuf.
name: cfgc-onnx
channels:
  - conda-forge
dependencies:
  - onnx=1.21.0
  - python=3.12
