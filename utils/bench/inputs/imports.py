"""A schema spread over many imported files, and a small config for it."""

from pathlib import Path
from random import Random

from bench.inputs.words import ENGLISH, sentence

_HEADER = 'syntax = "proto3";\npackage service;\n'
_TYPES = ["int32", "string", "bool", "double", "repeated string", "map<string, int64>"]


def _message(rng: Random, name: str, others: list[str]) -> str:
    fields = "".join(
        f"  // {sentence(rng, ENGLISH)}\n"
        f"  {rng.choice(_TYPES + others)} {word}_option = {number};\n"
        for number, word in enumerate(rng.sample(ENGLISH, rng.randint(4, 12)), 2)
    )
    return f"message {name} {{\n  string name = 1;\n{fields}}}\n"


def _imports(parts: list[int]) -> str:
    return "".join(f'import "part{part}.proto";\n' for part in parts)


def write_schema(rng: Random, directory: Path, files: int) -> None:
    """root.proto, which imports the rest, and config.txtpb, a `service.Root`."""
    directory.mkdir()
    for part in range(files):
        used = rng.sample(range(part), min(part, 2))
        fields = "".join(f"  Part{other} part{other} = {other + 2};\n" for other in used)
        names = [f"Part{part}Detail{i}" for i in range(4)]
        (directory / f"part{part}.proto").write_text(
            f"{_HEADER}{_imports(used)}"
            f"message Part{part} {{\n  string name = 1;\n{fields}}}\n"
            + "".join(_message(rng, name, names[:i]) for i, name in enumerate(names))
        )
    parts = list(range(files))
    fields = "".join(f"  Part{part} part{part} = {part + 1};\n" for part in parts)
    (directory / "root.proto").write_text(
        f"{_HEADER}{_imports(parts)}message Root {{\n{fields}}}\n"
    )
    (directory / "config.txtpb").write_text(
        "".join(f'part{i} {{ name: "{rng.choice(ENGLISH)}" }}\n' for i in parts[::3])
    )
