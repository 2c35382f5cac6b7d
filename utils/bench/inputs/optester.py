"""Paddle op-tester configs in the usual layout."""

from collections.abc import Iterator
from random import Random

_OPERATORS = ["elementwise_add", "gather", "matmul", "layer_norm", "conv2d", "sequence_pool"]
_ATTRIBUTES = ["axis: -1", "data_format: NCHW", "epsilon: 0.00001", "pooltype: MAX"]


def _input(rng: Random, name: str) -> str:
    dims = rng.choices([3, 8, 32, 64, 224, 1024], k=rng.randint(1, 4))
    text = f"name: {name}; dims: {'x'.join(map(str, dims))};"
    if rng.random() < 0.4:
        text += f" dtype: {rng.choice(['fp32', 'float', 'fp64', 'int64'])};"
    if rng.random() < 0.15:
        text += f" initializer: file; filename {name}.txt;"
    if rng.random() < 0.15:
        text += f" lod: {{{{0, {rng.randrange(1, dims[0])}, {dims[0]}}}}}"
    return f"input: {{ {text} }}"


def configs(rng: Random) -> Iterator[str]:
    while True:
        lines = [f"op_type: {rng.choice(_OPERATORS)}"]
        lines += [_input(rng, name) for name in ["X", "Y", "Bias"][: rng.randint(1, 3)]]
        if attributes := rng.sample(_ATTRIBUTES, rng.randint(0, 2)):
            lines.append(f"attrs: {{ {'; '.join(attributes)}; }}")
        lines.append(f"device_id: {rng.randint(-1, 1)}")
        lines.append(f"repeat: {rng.choice([10, 100, 1000])}")
        if rng.random() < 0.3:
            lines.append("profile: 1")
        yield "{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"
