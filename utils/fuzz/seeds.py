"""The fuzz targets, and what each starts from: the project's own tests and examples."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

#: Stands between the two parts of an input; see Fuzzer.cpp.
SEPARATOR = b"\n====\n"
RICH = ("--proto", str(HERE / "rich.proto"), "--message=fuzz.Rich")
DESCRIPTORS = ("--proto=google/protobuf/descriptor.proto", "--message=FileDescriptorSet")


class Target(NamedTuple):
    #: Takes the cfgc that converts seeds to other languages.
    seeds: Callable[[Path], Iterable[bytes]]
    #: The grammars and schemas whose words make the dictionary, as globs.
    vocabulary: tuple[str, ...]


@cache
def _samples() -> list[tuple[str, bytes]]:
    """Each file's name and text, with a test cut into the parts that split-file makes."""
    samples = []
    for path in sorted([*ROOT.glob("test/**/*"), *ROOT.glob("examples/**/*")]):
        if path.is_file():
            head, *parts = re.split(rb"(?m)^(?:#|//)--- (.*)\n", path.read_bytes())
            names = [path.name, *(name.decode() for name in parts[::2])]
            for name, text in zip(names, [head, *parts[1::2]]):
                text = re.sub(rb"(?m)^(#|//) [A-Z][A-Z0-9-]+:.*\n", b"", text)
                samples.append((f"{path.parent.relative_to(ROOT)}/{name}", text))
    return samples


def _named(pattern: str) -> list[bytes]:
    return [text for name, text in _samples() if re.search(pattern, name, re.IGNORECASE)]


def _configs(pattern: str) -> list[bytes]:
    """The samples alone, then a few side by side for --overlay and diff."""
    return _with_pairs(_named(pattern))


def _with_pairs(texts: list[bytes]) -> list[bytes]:
    return texts + [SEPARATOR.join(pair) for pair in pairwise(texts[:30])]


def _converted(cfgc: Path, texts: Iterable[bytes], *options: str) -> list[bytes]:
    command = [str(cfgc), "--no-lint", *options, "-"]
    runs = (subprocess.run(command, input=text, capture_output=True) for text in texts)
    return [run.stdout for run in runs if run.returncode == 0]


def _rich_lines() -> list[bytes]:
    return (HERE / "rich.txtpb").read_bytes().splitlines()[1:]


def _text(_: Path) -> list[bytes]:
    return _with_pairs(_rich_lines()) + _named(r"\.txtpb$")


def _json(cfgc: Path) -> list[bytes]:
    return _with_pairs(_converted(cfgc, _rich_lines(), *RICH, "--compact")) + _named(r"\.json$")


def _binary(cfgc: Path) -> list[bytes]:
    return _with_pairs(_converted(cfgc, _rich_lines(), *RICH, "--emit=binpb"))


def _protos(_: Path) -> list[bytes]:
    return [*_named(r"\.proto$"), (HERE / "rich.proto").read_bytes()]


def _descriptor_sets(cfgc: Path) -> list[bytes]:
    texts = [text for text in _named(r"\.txtpb$") if re.search(rb"(?m)^file ?\{", text)]
    return _converted(cfgc, texts, *DESCRIPTORS, "--emit=binpb")


def _paths(cfgc: Path) -> list[bytes]:
    (flat,) = _converted(cfgc, [b"\n".join(_rich_lines())], *RICH, "--flatten")
    paths = [key.encode() for key in json.loads(flat)]
    for test in _named(r"\.test$"):
        paths += re.findall(rb"(?:--select|--set| get)[ =]'?([^' \n]+)", test)
    paths += [b"named[name=a].size", b"children[*].name", b'by_name["k"]', b"ints[-1]"]
    values = [b"", b"=1", b"=[]", b'={ name: "n" }']
    return [path + values[index % len(values)] for index, path in enumerate(paths * 3)]


def _edits(cfgc: Path) -> list[bytes]:
    """Each path, with the lines of the config that have its first field."""
    seeds = []
    for path in _paths(cfgc):
        name = re.split(rb"\W|__", path)[0]
        lines = [line for line in _rich_lines() if line.startswith(name)][:4]
        seeds.append(b"  # note\n".join(lines) + SEPARATOR + path)
    return seeds


def _onnx_models(_: Path) -> list[bytes]:
    script = ROOT / "test/Dialect/Triton/Inputs/write-onnx.py"
    models = []
    for description in _named(r"Triton/models\.txt$"):
        with TemporaryDirectory() as directory:
            Path(directory, "models.txt").write_bytes(description)
            subprocess.run([sys.executable, script, "models.txt"], cwd=directory, check=True)
            paths = sorted(Path(directory).rglob("*.onnx"))
            models += [path.read_bytes() for path in paths if path.is_file()]
    return models


def _served_models(cfgc: Path) -> list[bytes]:
    """Each model alone, and beside the config that is written from it."""
    models = _onnx_models(cfgc)
    return models + [
        model + SEPARATOR + config
        for model in models
        for config in _converted(cfgc, [model], "-x", "onnx", "--emit=textproto")
    ]


def _expressions(cfgc: Path) -> list[bytes]:
    cases = b"".join(_named(r"^test/CEL/.*\.test$"))
    (flat,) = _converted(cfgc, [b"\n".join(_rich_lines())], *RICH, "--flatten")
    fields = [key.encode() for key in json.loads(flat)]
    return [*re.findall(rb"(?m)^(.+?)  (?:=>|![12])  ", cases), *fields, b"this"]


def _sessions(cfgc: Path) -> list[bytes]:
    """Configs alone, and a few with the messages of the protocol's test."""
    (test,) = _named(r"LSP/protocol\.test$")
    messages = re.findall(rb"(?m)^> raw (.*)", test.replace(b"@/config.pbtxt", b"@/a.txtpb"))
    sessions = [
        line + SEPARATOR + message.replace(b"@", b"file:///p").replace(rb"\x", b"x")
        for line, message in zip(_rich_lines() * 2, messages)
    ]
    configs = _named(r"\.(pbtxt|prototxt|optest|accel)$")
    return sessions + _rich_lines() + _json(cfgc) + configs


TEXT, JSON = "grammar/TextProto.g4", "grammar/Json.g4"
RICH_NAMES = ("utils/fuzz/rich.proto", "lib/Schema/WellKnown/**/[ast]*.proto")


def _dialect(directory: str, schema: str, pattern: str) -> dict[str, Target]:
    vocabulary = (TEXT, f"lib/Dialect/{directory}/*.proto", f"lib/Dialect/{directory}/*.cpp")
    return {f"{schema}.textproto": Target(lambda _: _configs(pattern), vocabulary)}


def _language(directory: str, name: str, pattern: str, *grammars: str) -> dict[str, Target]:
    """Its own syntax, and text format, which can say things that the syntax cannot."""
    words = f"lib/Dialect/{directory}/*.cpp"
    options = ("-x", name, "--emit=textproto")
    return {
        name: Target(lambda _: _configs(pattern), (words, *(f"grammar/{g}.g4" for g in grammars))),
        f"{name}.textproto": Target(
            lambda cfgc: _with_pairs(_converted(cfgc, _named(pattern), *options)),
            (words, TEXT, f"lib/Dialect/{directory}/*.proto"),
        ),
    }


#: A name is SCHEMA.LANGUAGE, a language with its own schema, or one that Fuzzer.cpp knows.
TARGETS = {
    "rich.textproto": Target(_text, (TEXT, *RICH_NAMES)),
    "rich.json": Target(_json, (JSON, *RICH_NAMES)),
    "rich.binpb": Target(_binary, ()),
    "infer.textproto": Target(_text, (TEXT,)),
    "infer.json": Target(_json, (JSON,)),
    "proto": Target(_protos, ("grammar/Proto.g4", "lib/Schema/*.cpp", "lib/Syntax/Proto/*.cpp")),
    "descriptor-set": Target(_descriptor_sets, ()),
    "tree": Target(lambda _: _named(r"\.(txtpb|json|proto|accel|optest)$"), ("grammar/*.g4",)),
    "fmt": Target(lambda _: _named(r"^test/Format/|\.txtpb$"), (TEXT, "lib/Format/*.cpp")),
    "path": Target(_paths, ("grammar/Path.g4", TEXT, *RICH_NAMES)),
    "edit": Target(_edits, ("grammar/Path.g4", TEXT, *RICH_NAMES)),
    "onnx": Target(_served_models, (TEXT, "lib/Dialect/Triton/*.proto")),
    "expression": Target(_expressions, ("grammar/CEL.g4", "lib/CEL/**/*.cpp", *RICH_NAMES)),
    "lsp": Target(_sessions, (TEXT, "lib/LSP/*.cpp", "lib/Dialect/Triton/*.proto", *RICH_NAMES)),
    **_dialect("Triton", "triton", r"triton.*\.pbtxt$"),
    **_dialect("Caffe", "caffe", r"^(?!.*solver).*\.prototxt$"),
    **_dialect("Caffe", "caffe-solver", r"solver.*\.prototxt$"),
    **_language("Acceleration", "acceleration", r"\.accel$", "Acceleration", "Regex"),
    **_language("OpTester", "op-tester", r"\.optest$", "OpTester"),
    **_language("Profile", "armnn-profile", r"profile/(?!.*\.(test|cfg)$)", "Json"),
}

#: By extension: a grammar's literals, a schema's names, and the words that code looks for.
_WORDS = {".g4": rb"'([^'\\\s]+)'", ".proto": rb"(\w+) = ", ".cpp": rb'"([\w.:]{2,30})"'}


def dictionary(target: Target) -> str:
    """The target's words, in libFuzzer's format."""
    words = {SEPARATOR}
    for pattern in target.vocabulary:
        for path in ROOT.glob(pattern):
            words.update(re.findall(_WORDS[path.suffix], path.read_bytes()))
    return "".join(
        '"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(words)
    )
