"""Text-format files for peers/shapes.proto, and a wide message's schema."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from bench.compare import to_float32
from bench.inputs.graphs import escape
from bench.inputs.words import ENGLISH, INTERNATIONAL, sentence


def _list(name: str, values: list[str], indent: str) -> str:
    lines = (", ".join(values[i : i + 8]) for i in range(0, len(values), 8))
    return f"{indent}{name}: [" + f",\n{indent}  ".join(lines) + "]\n"


def _tensors(rng: Random, layout: str) -> Iterator[str]:
    """Small tensors first; half as lists, half with one value a line."""
    for index in count():
        rows, columns = rng.randint(1, min(index + 1, 32)), rng.choice([8, 16, 24])
        spread = rng.choice([0.02, 0.1, 1.0])
        values = [f"{to_float32(rng.gauss(0, spread)):{layout}}" for _ in range(rows * columns)]
        data = (
            _list("data", values, "  ")
            if index % 2
            else "".join(f"  data: {value}\n" for value in values)
        )
        yield (
            f'tensor {{\n  name: "encoder/block_{index}/kernel"\n'
            f"  shape: [{rows}, {columns}]\n  scale: {rng.random()}\n{data}}}\n"
        )


def float_heavy(rng: Random) -> Iterator[str]:
    """Six significant digits, as printf's %g and C++ streams write."""
    return _tensors(rng, ".6g")


def nine_digit_floats(rng: Random) -> Iterator[str]:
    """Nine significant digits, as writers do that must not lose a bit."""
    return _tensors(rng, ".9g")


def seventeen_digit_floats(rng: Random) -> Iterator[str]:
    """Floats that were written as doubles."""
    return _tensors(rng, ".17g")


def exponents(rng: Random) -> Iterator[str]:
    return _tensors(rng, ".6e")


def _paragraph(rng: Random, words: list[str]) -> str:
    """One in four has escapes."""
    sentences = [sentence(rng, words) for _ in range(rng.randint(1, 5))]
    if rng.random() < 0.25:
        return "\\n".join([*sentences, f'\\"{rng.choice(words)}\\"'])
    return " ".join(sentences)


def _documents(rng: Random, words: list[str]) -> Iterator[str]:
    while True:
        checksum = "".join(f"\\{byte:03o}" for byte in rng.randbytes(8))
        fields = [
            ("id", f"{rng.getrandbits(64):016x}"),
            ("title", sentence(rng, words)),
            *(("tag", tag) for tag in rng.sample(words, rng.randint(1, 4))),
            *(("paragraph", _paragraph(rng, words)) for _ in range(rng.randint(1, 4))),
            ("checksum", checksum),
        ]
        body = "".join(f'  {name}: "{text}"\n' for name, text in fields)
        yield f"document {{\n{body}}}\n"


def string_heavy(rng: Random) -> Iterator[str]:
    return _documents(rng, ENGLISH)


def non_ascii(rng: Random) -> Iterator[str]:
    return _documents(rng, INTERNATIONAL)


def escaped_bytes(rng: Random) -> Iterator[str]:
    """Random binary data, in short strings."""
    for index in count():
        data = rng.randbytes(min(64 * (index + 1), 4096))
        yield f'document {{\n  checksum: "{escape(data)}"\n}}\n'


def _entries(rng: Random, prefix: str) -> Iterator[str]:
    """Three maps, interleaved, with distinct keys in no order."""
    for index in count():
        # Multiplying by an odd number permutes the 32-bit integers.
        number = index * 2654435761 % 2**32
        key = f'"{prefix}{rng.choice(ENGLISH)}.{rng.choice(ENGLISH)}.{number:x}"'
        text = " ".join(rng.choices(ENGLISH, k=rng.randint(1, 3)))
        kind = rng.random()
        if kind < 0.5:
            yield f'labels {{ key: {key} value: "{text}" }}\n'
        elif kind < 0.8:
            yield (
                f"features {{\n  key: {key}\n  value {{ buckets: {rng.randrange(5000)}"
                f" weight: {rng.random():.3f} enabled: true }}\n}}\n"
            )
        else:
            yield f'vocabulary {{ key: {number} value: "{text}" }}\n'


def map_heavy(rng: Random) -> Iterator[str]:
    return _entries(rng, "")


def long_map_keys(rng: Random) -> Iterator[str]:
    return _entries(rng, "projects/ranking/locations/europe-west4/features/")


def integer_keys(rng: Random) -> Iterator[str]:
    """One map of tiny entries, in the order of their numbers."""
    for index in count():
        yield f'vocabulary {{ key: {index} value: "{rng.choice(ENGLISH)}" }}\n'


def stumps(rng: Random) -> Iterator[str]:
    """One long list of small messages without names, a line each."""
    while True:
        yield (
            f"tree {{ feature: {rng.randrange(300)} threshold: {rng.random():.4f} "
            f'label: "{rng.choice(ENGLISH)}" }}\n'
        )


def deep(rng: Random) -> Iterator[str]:
    """Trees up to 95 levels deep; not indented, or blanks would be most of it."""
    for index in count():
        depth = min(20 + index, rng.randint(60, 94))
        splits = "".join(
            f"feature: {rng.randrange(300)} threshold: {rng.random():.4f} child {{\n"
            for _ in range(depth)
        )
        yield f'tree {{\n{splits}label: "{rng.choice(ENGLISH)}"\n' + "}\n" * (depth + 1)


def long_list(rng: Random) -> Iterator[str]:
    """One list of token ids, most of them small; it needs a final `]`."""
    yield "token: [0"
    while True:
        yield ",\n  " + ", ".join(str(int(50000 ** rng.random())) for _ in range(16))


_SCALARS: list[tuple[str, Callable[[Random], str]]] = [
    ("int32", lambda rng: str(rng.randint(1, 4096))),
    ("string", lambda rng: f'"{rng.choice(ENGLISH)}"'),
    ("bool", lambda rng: rng.choice(["true", "false"])),
    ("double", lambda rng: f"{rng.random():.3f}"),
    ("int64", lambda rng: str(rng.getrandbits(36))),
]
_WIDE_FIELDS = [
    (f"{ENGLISH[20 + i % 41]}_{ENGLISH[20 + i // 41]}", *_SCALARS[i % len(_SCALARS)])
    for i in range(500)
]
WIDE_PROTO = (
    'syntax = "proto2";\npackage bench;\n'
    "message Table { repeated Options options = 1; }\nmessage Options {\n"
    + "".join(
        f"  optional {kind} {name} = {number};\n"
        for number, (name, kind, _) in enumerate(_WIDE_FIELDS, 1)
    )
    + "}\n"
)


def wide(rng: Random) -> Iterator[str]:
    """Messages that each set another part of 500 fields."""
    for index in count():
        share = rng.uniform(0.3, 0.9) if index else 0.09
        body = "".join(
            f"  {name}: {value(rng)}\n" for name, _, value in _WIDE_FIELDS if rng.random() < share
        )
        yield f"options {{\n{body}}}\n"
