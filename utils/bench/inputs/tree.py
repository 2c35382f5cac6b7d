"""A repository with many `.proto` files, and configs of a tenth as many types."""

import random
from pathlib import Path

_COMMON = """\
syntax = "proto3";
package tree.common;
message Limits { double cpu = 1; int64 memory = 2; }
enum Level { LOW = 0; HIGH = 1; }
"""


def proto_path(index: int) -> str:
    return f"proto/part{index // 50}/module{index}.proto"


def message_name(index: int) -> str:
    return f"tree.module{index}.Settings{index}"


def config_types(files: int) -> dict[str, int]:
    """The path of each config, and the index of the `.proto` file that has its type."""
    types = (number // 10 * 10 for number in range(files))
    return {f"conf/team{index}/job{number}.cfg": index for number, index in enumerate(types)}


def _proto(index: int) -> str:
    # Each file imports its predecessor, in chains of ten.
    previous = index - 1 if index % 10 else index + 9
    imports = "" if index % 10 == 1 else f'import "{proto_path(previous)}";\n'
    parent = "" if index % 10 == 1 else f"  {message_name(previous)} parent = 6;\n"
    options = "".join(f"  int32 option{index}_{n} = {n + 10};\n" for n in range(20))
    return (
        f'syntax = "proto3";\npackage tree.module{index};\nimport "proto/common.proto";\n{imports}'
        f"message Stage{index} {{ string name = 1; tree.common.Level level = 2; }}\n"
        f"message Settings{index} {{\n  string name = 1;\n  tree.common.Limits limits = 2;\n"
        f"  repeated Stage{index} stage = 3;\n{parent}{options}}}\n"
    )


def _config(index: int, rng: random.Random) -> str:
    options = "".join(f"option{index}_{n}: {rng.randrange(99)}\n" for n in rng.sample(range(20), 8))
    stages = "".join(f'stage {{ name: "s{n}" level: HIGH }}\n' for n in range(rng.randrange(30)))
    return f'name: "job"\nlimits {{ cpu: 0.5 memory: {rng.randrange(9999)} }}\n{options}{stages}'


def write_tree(rng: random.Random, directory: Path, files: int) -> None:
    texts = {"proto/common.proto": _COMMON}
    texts |= {proto_path(index): _proto(index) for index in range(files)}
    texts |= {path: _config(index, rng) for path, index in config_types(files).items()}
    for path, text in texts.items():
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).write_text(text)
