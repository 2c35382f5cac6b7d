"""Writes the ONNX models that a file describes, one on each line that has a `->`.

    PATH: [ir3] INPUT... -> OUTPUT...

A value is `NAME:TYPE[DIM,...]`. A dimension is a size, a name or `?`. Without
brackets there is no shape, and without a type there is none. An input that ends
in `=` has an initializer, and one that ends in `=sparse` has a sparse one.
"""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[4] / "utils"))
from bench.inputs.onnx import field, model_start, tensor_type

TYPES = {"f32": 1, "u8": 2, "i32": 6, "i64": 7, "str": 8, "bool": 9, "complex": 14, "bf16": 16}


def encode(word, list_number):
    name, kind, dims, default = re.fullmatch(r"(\w*):(\w*)(?:\[(.*)\])?(=\w*)?", word).groups()
    shape = None
    if dims is not None:
        shape = [int(d) if d[-1].isdigit() else d.strip("?") for d in dims.split(",") if d]
    declared = field(4, b"") if kind == "sequence" else tensor_type(TYPES.get(kind, 0), shape)
    result = field(list_number, field(1, name) + (field(2, declared) if kind else b""))
    tensor = field(4, b"\0" * 16) + field(8, name)
    return (
        result + {None: b"", "=": field(5, tensor), "=sparse": field(15, field(1, tensor))}[default]
    )


for line in Path(sys.argv[1]).read_text().splitlines():
    if match := re.fullmatch(r"(\S+): (ir3 )?(.*)->(.*)", line):
        path, is_old, inputs, outputs = match.groups()
        graph = b"".join(encode(word, 11) for word in inputs.split())
        graph += b"".join(encode(word, 12) for word in outputs.split())
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(model_start(3 if is_old else 8) + field(7, graph))
