"""Graphs as TensorFlow prints them, with and without their weights."""

import struct
from collections.abc import Iterator
from itertools import count
from random import Random
from textwrap import indent

_NAMED = {ord(byte): f"\\{name}" for byte, name in zip("\n\r\t\"'\\", "nrt\"'\\", strict=True)}
_SPELLINGS = [
    _NAMED.get(byte) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}") for byte in range(256)
]


def escape(data: bytes) -> str:
    """The inside of a string literal, as protobuf writes it."""
    return data.decode("latin-1").translate(_SPELLINGS)


def _block(name: str, body: str) -> str:
    return f"{name} {{\n{indent(body, '  ')}}}\n"


def _node(name: str, op: str, inputs: list[str], attributes: dict[str, str]) -> str:
    lines = [f'name: "{name}"\n', f'op: "{op}"\n', *(f'input: "{each}"\n' for each in inputs)]
    lines += [
        _block("attr", f'key: "{key}"\n' + _block("value", value))
        for key, value in attributes.items()
    ]
    return _block("node", "".join(lines))


def _constant(name: str, dtype: str, dimensions: list[int], content: bytes) -> str:
    shape = "".join(_block("dim", f"size: {size}\n") for size in dimensions)
    tensor = f'dtype: {dtype}\n{_block("tensor_shape", shape)}tensor_content: "{escape(content)}"\n'
    return _node(
        name, "Const", [], {"dtype": f"type: {dtype}\n", "value": _block("tensor", tensor)}
    )


def _layer(rng: Random, index: int) -> str:
    scope = f"FeatureExtractor/expanded_conv_{index}/{rng.choice(['expand', 'project'])}"
    stride = rng.choice([1, 2])
    floats = {"T": "type: DT_FLOAT\n"}
    convolution = floats | {
        "data_format": 's: "NHWC"\n',
        "padding": 's: "SAME"\n',
        "strides": _block("list", "".join(f"i: {n}\n" for n in (1, stride, stride, 1))),
        "use_cudnn_on_gpu": "b: true\n",
    }
    statistics = [f"{scope}/BatchNorm/{part}" for part in ("gamma", "beta", "mean", "variance")]
    nodes = [
        _node(f"{scope}/Conv2D", "Conv2D", [f"act_{index}", f"weights_{index}"], convolution),
        _node(
            f"{scope}/BatchNorm",
            "FusedBatchNorm",
            [f"{scope}/Conv2D", *statistics],
            {"epsilon": "f: 0.001\n"},
        ),
        _node(f"act_{index + 1}", "Relu6", [f"{scope}/BatchNorm"], floats),
    ]
    if rng.random() < 0.2:
        sizes = struct.pack("<2i", -1, rng.randrange(2048))
        nodes.append(_constant(f"{scope}/shape", "DT_INT32", [2], sizes))
    return "".join(nodes)


def graph(rng: Random) -> Iterator[str]:
    """Long names and a small map in each node."""
    return (_layer(rng, index) for index in count())


def frozen_graph(rng: Random) -> Iterator[str]:
    """Nearly all of it is the escaped bytes of weights; small tensors come first."""
    for index in count():
        dimensions = [min(2**index, rng.choice([32, 64, 256])), rng.choice([16, 64, 128])]
        weights = [rng.gauss(0, 0.05) for _ in range(dimensions[0] * dimensions[1])]
        content = struct.pack(f"<{len(weights)}f", *weights)
        yield _constant(f"weights_{index}", "DT_FLOAT", dimensions, content) + _layer(rng, index)
