"""ONNX models, written in the wire format so that their weights can be holes in the file."""

from collections.abc import Sequence
from math import isqrt
from pathlib import Path
from random import Random

FLOAT = 1
_LAYERS = 160


def _varint(number: int) -> bytes:
    number %= 1 << 64
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number >> 7)


def header(number: int, size: int) -> bytes:
    """What stands before the `size` bytes of a string or message."""
    return _varint(number << 3 | 2) + _varint(size)


def field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    content = value.encode() if isinstance(value, str) else value
    return header(number, len(content)) + content


def tensor_type(element_type: int, shape: Sequence[int | str] | None) -> bytes:
    """A TypeProto. A dimension is a size or a name."""
    dims = (field(1, field(1 if isinstance(dim, int) else 2, dim)) for dim in shape or ())
    return field(1, field(1, element_type) + (b"" if shape is None else field(2, b"".join(dims))))


def model_start(ir_version: int = 8) -> bytes:
    """All of a ModelProto but its graph."""
    return field(1, ir_version) + field(8, field(2, 17))


def write_repository(_: Random, directory: Path, size: int) -> None:
    """One model of about `size` bytes: a chain of square MatMuls, whatever its size."""
    width = isqrt(size // (4 * _LAYERS))
    weight_bytes = 4 * width * width
    nodes, initializers = b"", []
    for layer in range(_LAYERS):
        inputs = field(1, f"hidden{layer}") + field(1, f"weight{layer}")
        nodes += field(1, inputs + field(2, f"hidden{layer + 1}") + field(4, "MatMul"))
        start = field(1, width) * 2 + field(2, FLOAT) + field(8, f"weight{layer}")
        start += header(9, weight_bytes)
        initializers.append(header(5, len(start) + weight_bytes) + start)
    rows = field(2, tensor_type(FLOAT, ["batch", width]))
    ends = field(11, field(1, "hidden0") + rows) + field(12, field(1, f"hidden{_LAYERS}") + rows)
    graph_bytes = len(nodes + b"".join(initializers) + ends) + _LAYERS * weight_bytes

    (directory / "chain/1").mkdir(parents=True)
    with (directory / "chain/1/model.onnx").open("wb") as file:
        file.write(model_start() + header(7, graph_bytes) + nodes)
        for start in initializers:
            file.write(start)
            file.seek(weight_bytes, 1)
        file.write(ends)
    (directory / "chain/config.pbtxt").write_text(
        'backend: "onnxruntime"\nmax_batch_size: 8\n'
        f'input {{ name: "hidden0" data_type: TYPE_FP32 dims: {width} }}\n'
        f'output {{ name: "hidden{_LAYERS}" data_type: TYPE_FP32 dims: {width} }}\n'
    )
