"""The shapes of text-format input, each with its schema."""

from dataclasses import dataclass
from pathlib import Path

from bench.inputs import Generator, caffe, graphs, shapes
from bench.row import Case, Command, Row
from bench.workspace import Schema, Workspace

CAFFE = Schema("caffe", "caffe.NetParameter")
TRITON = Schema("triton", "inference.ModelConfig")
_CHECKPOINT = Schema("shapes", "bench.Checkpoint")
_CORPUS = Schema("shapes", "bench.Corpus")
_REGISTRY = Schema("shapes", "bench.Registry")
_GRAPH = Schema("shapes", "bench.Graph")

# The JSON that libprotobuf prints.
PROTOJSON = ("--json-style=protojson", "--compact")


@dataclass(frozen=True)
class Shape:
    generate: Generator
    schema: Schema
    end: str = ""

    @property
    def name(self) -> str:
        return self.generate.__name__.replace("_", "-")

    def text(self, space: Workspace, size: int) -> Path:
        return space.sized(self.generate, size, ".txtpb", self.end)

    def cfgc(self, space: Workspace, *arguments: str | Path, status: int = 0) -> Command:
        """A call with this shape's schema and no dialect rules."""
        options = space.schema_options(self.schema)
        return space.cfgc(*arguments, *options, "--no-lint", status=status)

    def row(self, space: Workspace, name: str, *arguments: str) -> Row:
        """A row without a peer: cfgc with these arguments and this input."""

        def prepare(size: int) -> Case:
            text = self.text(space, size)
            return Case(self.cfgc(space, *arguments, text), [text])

        return Row(name, prepare)


NESTED = Shape(caffe.nested, CAFFE)
STRING_HEAVY = Shape(shapes.string_heavy, _CORPUS)
MAP_HEAVY = Shape(shapes.map_heavy, _REGISTRY)
MAIN_SHAPES = [NESTED, Shape(shapes.float_heavy, _CHECKPOINT), STRING_HEAVY, MAP_HEAVY]
# In the likeness of the largest real files.
FROZEN_GRAPH = Shape(graphs.frozen_graph, _GRAPH)
GRAPHS = [Shape(graphs.graph, _GRAPH), FROZEN_GRAPH]
OTHER_SHAPES = [
    Shape(shapes.deep, Schema("shapes", "bench.Forest")),
    Shape(shapes.wide, Schema("wide", "bench.Table")),
    Shape(caffe.minified, CAFFE),
    Shape(caffe.comment_heavy, CAFFE),
    Shape(caffe.out_of_order, CAFFE),
    Shape(shapes.long_list, Schema("shapes", "bench.Samples"), end="]\n"),
    Shape(shapes.non_ascii, _CORPUS),
    Shape(shapes.nine_digit_floats, _CHECKPOINT),
    Shape(shapes.seventeen_digit_floats, _CHECKPOINT),
    Shape(shapes.exponents, _CHECKPOINT),
    Shape(shapes.escaped_bytes, _CORPUS),
    Shape(shapes.long_map_keys, _REGISTRY),
    Shape(shapes.integer_keys, _REGISTRY),
]
