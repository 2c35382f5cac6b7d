"""Scalar values in every spelling. A spelling is a list of tokens.

Here a `str` stands for bytes, one character each, so that it can hold bad UTF-8.
"""

# Long lists of words read better as text.
# ruff: noqa: SIM905

import struct
from random import Random

from differential.schema import INTEGER_RANGES, Enum

_FLOATS = """0 0.0 1 1. .5 0.1 1e3 1E+3 1.5e-3 2f 2.5F 1e2f .1e1 0e0 0f 100000 1e21 1e-7
inf INF Infinity infinity nan NaN 1e999 1e-999 16777217 9007199254740993 1e23 5e-324
3.4028235e38 3.4028236e38 3.40282356e38 3.5e38 1e-45 7e-46 1.17549435e-38
1.7976931348623157e308 1.7976931348623159e308 2.2250738585072011e-308
18446744073709551616 123456789012345678901234567890 1.00000005960464477539062501
""".split()
_BOOLS = "true True t false False f 0 1 0x0 0x1 00 01".split()
_PIECES = [
    *"abc /models/1 x # // { } < > [ ] , ; : ${NAME} ? %".split(),
    *r"\a \b \f \n \r \t \v \\ \? \' \" \0- \12- \101 \177 \x41- \X7f- \x9-".split(),
    *r"\u0000 \u00e9 \u2028 \uffff \U0001F600 \U0010ffff \ud83d\ude00".split(),
    *r"\303\251 \xe6\x97\xa5 \501 \U0011AbCd".split(),
    *(text.encode().decode("latin-1") for text in ["é", "日本", "🙂", "\ue000", "“"]),
    *(" ", "\t", "\r", "\x01", "\x7f", "a run of more than sixteen plain bytes"),
]
# Each with the other kind, which needs no escape inside it.
_QUOTES = [('"', "'"), ('"', "'"), ("'", '"')]
_NOT_UTF8 = [*r"\377 \xc3- \xc0\x80 \ud800 \udc00 \xf4\x90\x80\x80".split(), "\xe9"]

# Each is wrong for most fields, and some for all.
ODD_VALUES = r"""08 09.5 01.5 0x 0xG 0x1p3 1e 1e+ 1.2.3 1_000 10s 1ff +1 . 1.0 1e3 2f 2 010
0x10 -0 -1 --1 2147483648 -2147483649 0xFFFFFFFF 4294967296 9223372036854775808
-9223372036854775809 18446744073709551616 0x10000000000000000 TRUE T yes null -true inf -nan
infinit "1" "true" '' "\q" "\8" "\x" "\u12" "\U00200000" "\U1234" "open 'mixed" -"a"
Unknown ml.Kind1 [] [1] [1,] [,] [[1]] {} <> {> ${NAME}""".split()


def _integer(rng: Random, number: int) -> list[str]:
    size = abs(number)
    spellings = [str(size)] * 5 + [f"0x{size:x}", f"0X00{size:X}", f"0{size:o}"]
    return ["-"] * (number < 0) + [rng.choice(spellings)]


def _float(rng: Random) -> list[str]:
    (single,) = struct.unpack("<f", rng.randbytes(4))
    (double,) = struct.unpack("<d", rng.randbytes(8))
    decimal = rng.random() * 10 ** rng.randint(-3, 9)
    spellings = [f"{abs(single):.9g}", repr(abs(double)), rng.choice(_FLOATS)]
    spellings += [f"{decimal:.{rng.randint(0, 12)}f}", f"{decimal:.{rng.randint(1, 9)}g}"]
    return ["-"] * (rng.random() < 0.3) + [rng.choice(spellings)]


def string(rng: Random, any_bytes: bool) -> list[str]:
    pieces = _PIECES + _NOT_UTF8 * 3 if any_bytes else _PIECES
    if not any_bytes and rng.random() < 0.02:
        return [r'"\xc3"', r"'\xa9'"]  # UTF-8 only once joined.
    return [
        quote + "".join(rng.choices([*pieces, other], k=rng.randint(0, 4))) + quote
        for quote, other in rng.choices(_QUOTES, k=rng.choice([1, 1, 1, 2, 3]))
    ]


def scalar(rng: Random, kind: str | Enum) -> list[str]:
    """A valid value of that type."""
    if isinstance(kind, Enum):
        name, number = rng.choice(kind.values)
        if rng.random() < 0.7:
            return [name]
        return _integer(rng, number if kind.closed else rng.choice([number] * 4 + [77, -5]))
    if kind in INTEGER_RANGES:
        low, high = INTEGER_RANGES[kind]
        wide = rng.randint(low, high) >> rng.randrange(high.bit_length())
        return _integer(rng, rng.choice([low, high, 0, 1, rng.randrange(100), wide, wide]))
    if kind == "bool":
        return [rng.choice(_BOOLS)]
    if kind in ("float", "double"):
        return _float(rng)
    return string(rng, any_bytes=kind == "bytes")
