"""Whether cfgc's ProtoJSON and libprotobuf's hold the same values."""

import json
import math
import struct

_FLOAT32_OVERFLOW = 2.0**128 - 2.0**103


def to_float32(number: float) -> float:
    if abs(number) >= _FLOAT32_OVERFLOW:
        return math.copysign(math.inf, number)
    return float(struct.unpack("f", struct.pack("f", number))[0])


def parse_json(text: bytes) -> object:
    """Every number becomes a float, which keeps `-0`; 64-bit integers are strings."""
    return json.loads(text, parse_int=float)


def _same_number(ours: float, theirs: float) -> bool:
    if ours == theirs:
        return math.copysign(1, ours) == math.copysign(1, theirs)
    # libprotobuf gives a `float` six or nine digits, where fewer may do.
    single = to_float32(theirs)
    return (
        to_float32(ours) == single
        and theirs in (float(f"{single:.9g}"), float(f"{single:.6g}"))
        and ours == float(f"{ours:.9g}")
    )


def first_difference(ours: object, theirs: object) -> str | None:
    """The path of the first value that differs and its two versions, if any."""
    if isinstance(ours, float) and isinstance(theirs, float):
        if _same_number(ours, theirs):
            return None
    elif isinstance(ours, dict) and isinstance(theirs, dict):
        if ours.keys() != theirs.keys():
            key = min(ours.keys() ^ theirs.keys())
            return f".{key}: only {'cfgc' if key in ours else 'libprotobuf'} has it"
        for key, value in ours.items():
            if difference := first_difference(value, theirs[key]):
                return f".{key}{difference}"
        return None
    elif isinstance(ours, list) and isinstance(theirs, list):
        if len(ours) != len(theirs):
            return f": cfgc has {len(ours)} elements, libprotobuf {len(theirs)}"
        for index, value in enumerate(ours):
            if difference := first_difference(value, theirs[index]):
                return f"[{index}]{difference}"
        return None
    elif type(ours) is type(theirs) and ours == theirs:
        return None
    return f": cfgc has {ours!r:.80}, libprotobuf {theirs!r:.80}"
