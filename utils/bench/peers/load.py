"""Reads a Caffe net into a dict, with cfgc's module or with protobuf's.

usage: load.py cfgc|protobuf NET COUNT [JSON]
"""

import importlib
import sys
from pathlib import Path


def with_cfgc(net: Path) -> object:
    import cfgc

    return cfgc.load(net, schema="caffe", no_lint=True, json_style="protojson")


def with_protobuf(net: Path) -> object:
    from google.protobuf import json_format, text_format

    message = importlib.import_module("caffe_pb2").NetParameter()
    return json_format.MessageToDict(text_format.Parse(net.read_text(), message))


load = {"cfgc": with_cfgc, "protobuf": with_protobuf}[sys.argv[1]]
for _ in range(int(sys.argv[3])):
    config = load(Path(sys.argv[2]))
if len(sys.argv) > 4:
    import json

    Path(sys.argv[4]).write_text(json.dumps(config))
