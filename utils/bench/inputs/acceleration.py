"""Acceleration lists with the mix of patterns of TFLite's NNAPI list, and test ids."""

# Long lists of words read better as text.
# ruff: noqa: SIM905

from collections.abc import Iterator
from itertools import count, product
from random import Random

_OPERATORS = """
Add Mul Sub Div Conv DepthwiseConv Pad Pool Reshape Resize Softmax Split Slice StridedSlice
Gather Concat Lstm Svdf Transpose Reduce Select Cast Pack Tile
""".split()
_SUITES = [
    f"{kind}{operator}Op{suffix}"
    for suffix, kind, operator in product(["Test", "Model"], ["", "Float", "Quantized"], _OPERATORS)
]
_WORDS = "Simple Const Dynamic Broadcast Batched Axis Stride Padded Large Fused".split()
_TYPES = ["", "Float32", "Uint8", "Int8", "Int16", "Int32"]


def _test_name(rng: Random) -> str:
    return "".join(rng.sample(_WORDS, 2)) + rng.choice(_TYPES)


def rules(rng: Random) -> Iterator[str]:
    """One piece a rule. In each suite a deny rule comes first and the widest last."""
    for index in count():
        lap, position = divmod(index, len(_SUITES))
        suite = f"{_SUITES[position]}{lap or ''}"
        first, second, third = rng.sample(_WORDS, 3)
        deny = rng.choice([".*Int16.*", ".+Int32", _test_name(rng)])
        narrow = rng.choice(
            [f"{first}{second}{rng.choice(_TYPES[1:4])}"] * 4
            + [f"{first}(.+nt8)?/\\d+", f"({first}|{second}){third}[1-4]D"]
        )
        last = rng.choice([".+", ".+", f"{third}.*", f"{third}{first}"])
        yield f"\n# {suite.lower()}_test\n-{suite}/{deny}\n"
        for pattern in (narrow, last):
            yield f"{suite}/{pattern}{rng.choice(['', ',29', ',30'])}\n"


def test_ids(rng: Random) -> Iterator[str]:
    """The first 300 rules name 100 of these 144 suites."""
    while True:
        parameter = f"/{rng.randrange(12)}" if rng.random() < 0.3 else ""
        yield f"{rng.choice(_SUITES)}/{_test_name(rng)}{parameter}\n"
