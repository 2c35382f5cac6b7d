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
