"""The work directory: cached inputs, schemas and the commands that read them."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random

from bench.inputs import Generator, shapes
from bench.programs import REPOSITORY, SOURCES, Programs, run_step
from bench.row import Command

_SEED = 1
_PROTO_FILES = {
    "caffe": REPOSITORY / "lib/Dialect/Caffe/caffe.proto",
    "triton": REPOSITORY / "lib/Dialect/Triton/model_config.proto",
    "shapes": SOURCES / "shapes.proto",
}
_BUILT_IN = ("caffe", "triton")


@dataclass(frozen=True)
class Schema:
    name: str
    message: str


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def _up_to(size: int, pieces: Iterator[str]) -> Iterator[bytes]:
    while size > 0 and (piece := next(pieces, "").encode()):
        size -= len(piece)
        yield piece


@dataclass
class Workspace:
    cfgc_path: Path
    programs: Programs
    # The prefix of the environment that has the onnx package.
    onnx_env: Path = Path()

    @cached_property
    def scratch(self) -> Path:
        path = self.programs.work_dir / "scratch"
        path.mkdir(parents=True, exist_ok=True)
        return path

    @cached_property
    def cache(self) -> Path:
        """Named for the generators' source, so an edit there starts afresh."""
        sources = sorted(Path(shapes.__file__).parent.glob("*.py"))
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
        path = self.programs.work_dir / f"inputs-{digest.hexdigest()[:8]}"
        for stale in set(self.programs.work_dir.glob("inputs-*")) - {path}:
            remove(stale)
        path.mkdir(parents=True, exist_ok=True)
        return path

    def cached(self, name: str, write: Callable[[Random, Path], object]) -> Path:
        """The file or directory `name`, which `write` makes unless it is there."""
        path = self.cache / name
        if not path.exists():
            partial = self.cache / f"partial-{name}"
            remove(partial)
            write(Random(_SEED), partial)
            partial.rename(path)
        return path

    def sized(self, generate: Generator, size: int, suffix: str, end: str = "") -> Path:
        """A generated file of about `size` bytes."""
        return self.cached(
            f"{generate.__name__}-{size}{suffix}",
            lambda rng, path: path.write_bytes(
                b"".join(_up_to(size, generate(rng))) + end.encode()
            ),
        )

    def counted(self, generate: Generator, pieces: int, suffix: str) -> Path:
        """A generated file of that many layers, rules or ids."""
        return self.cached(
            f"{generate.__name__}-x{pieces}{suffix}",
            lambda rng, path: path.write_text("".join(islice(generate(rng), pieces))),
        )

    def proto(self, schema: Schema) -> Path:
        if schema.name == "wide":
            return self.programs.proto("wide", shapes.WIDE_PROTO)
        return self.programs.proto(schema.name, _PROTO_FILES[schema.name].read_text())

    def descriptor_set(self, proto: Path) -> Path:
        """`proto` and all that it imports, as protoc describes them."""
        path = self.scratch / f"{proto.stem}.binpb"
        run_step(
            self.programs.protoc, f"-o{path}", "--include_imports", proto.name, cwd=proto.parent
        )
        return path

    def proto_options(self, schema: Schema) -> list[str]:
        proto = self.proto(schema)
        return [f"-I{proto.parent}", f"--proto={proto}", f"--message={schema.message}"]

    def schema_options(self, schema: Schema) -> list[str]:
        if schema.name in _BUILT_IN:
            return [f"--schema={schema.name}"]
        return self.proto_options(schema)

    def cfgc(self, *arguments: str | Path, status: int = 0) -> Command:
        return Command([self.cfgc_path, *arguments], status=status)

    def converter(self, schema: Schema, language: str) -> list[str | Path]:
        """The start of a call of peers/Convert.cpp."""
        self.proto(schema)
        return [self.programs.get(f"convert-{schema.name}"), schema.message, language]

    def libprotobuf(self, schema: Schema, language: str, source: Path) -> Command:
        return Command(self.converter(schema, language), stdin=source)

    def upb(self, proto: Path, message: str, source: Path, to: str) -> Command:
        """A call of peers/Upb.cpp."""
        language = "json" if source.suffix == ".json" else "binary"
        schema = self.descriptor_set(proto)
        return Command([self.programs.get("upb"), schema, message, language, to, source])

    def protoc(self, action: str, schema: Schema, source: Path) -> Command:
        proto = self.proto(schema)
        return Command(
            [self.programs.protoc, f"--{action}={schema.message}", proto.name],
            stdin=source,
            cwd=proto.parent,
        )
