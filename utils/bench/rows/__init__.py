"""The matrix. Each module lists the rows of one subject.

Beside libprotobuf, which knows no Caffe or Triton rules, cfgc runs with
--no-lint; the rows named `rules/...` run with them.
"""

from bench.row import Row
from bench.rows import (
    commands,
    conversions,
    custom,
    dialects,
    editing,
    editor,
    headers,
    languages,
    many,
    models,
    passes,
    projects,
    python,
    review,
    small,
)
from bench.workspace import Workspace

# The rows of docs/performance.md, in its order.
SUMMARY = (
    "text-to-json/graph",
    "text-to-json/frozen-graph",
    "text-to-json/nested",
    "text-to-json/float-heavy",
    "text-to-json/string-heavy",
    "text-to-json/map-heavy",
    "binary-to-json/graph",
    "json-to-binary/graph",
    "json-to-binary/frozen-graph",
    "binary-to-text/graph",
    "one-config/proto-file",
    "large-schema/proto-files",
    "large-schema/descriptor-set",
    "many-configs/check-project",
    "many-configs/to-files",
    "compile-header/whole",
    "diff/nested",
    "fmt/nested",
    "custom/ten-rules",
    "onnx/check",
)


def all_rows(space: Workspace) -> list[Row]:
    modules = (
        conversions,
        small,
        many,
        headers,
        projects,
        custom,
        passes,
        editing,
        commands,
        review,
        dialects,
        models,
        languages,
        editor,
        python,
    )
    return [row for module in modules for row in module.rows(space)]
