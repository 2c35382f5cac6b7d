"""From keywords and Python values to a command line."""

from __future__ import annotations

import base64
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypedDict, Union

StrPath = Union[str, "os.PathLike[str]"]


class Options(TypedDict, total=False):
    """The options of `cfgc help compile`, with `_` for `-`. None and False leave one out."""

    lang: str | None
    stdin_filename: StrPath | None
    project: StrPath | None
    env: str | None
    no_project: bool
    proto: StrPath | Sequence[StrPath] | None
    include: StrPath | Sequence[StrPath] | None  #: -I
    descriptor_set: StrPath | Sequence[StrPath] | None
    message: str | None
    schema: str | None
    ignore_unknown: bool
    define: Mapping[str, str | int | float | bool] | None  #: -D
    overlay: StrPath | Sequence[StrPath] | None
    set: Mapping[str, object] | None  #: From each path to a value, as `load` would give it.
    unset: str | Sequence[str] | None
    no_lint: bool
    defaults: bool | Literal["declared", "all"] | None
    select: str | None
    flatten: bool | Literal["path", "leaf", "attrs", "leaf-attrs"] | None
    keep: str | Sequence[str] | None
    json_style: str | None
    jobs: int | None
    warnings: str | Sequence[str] | None  #: -W, as in ["error", "no-octal-number"]
    error_limit: int | None


_PREFIXES = {"include": "-I", "define": "-D", "warnings": "-W", "set": "--set-json="}


def spell_options(options: Mapping[str, Any]) -> Iterator[str]:
    """Each value is joined to its option, so none can be taken for an option itself."""
    for keyword, value in options.items():
        if keyword not in Options.__annotations__:
            raise TypeError(f"cfgc has no option '{keyword}'")
        name = "--" + keyword.replace("_", "-")
        if value is True:
            yield name
        elif value is not None and value is not False:
            prefix = _PREFIXES.get(keyword, name + "=")
            yield from (prefix + text for text in _spell_values(keyword, value))


def _spell_values(keyword: str, value: Any) -> list[str]:
    if keyword == "set":
        return [f"{path}={to_json(item)}" for path, item in value.items()]
    if keyword == "define":
        return [f"{name}={_to_source(item)}" for name, item in value.items()]
    if isinstance(value, int):
        return [str(value)]
    is_one = isinstance(value, (str, bytes, os.PathLike))
    texts = [os.fsdecode(item) for item in ([value] if is_one else value)]
    # A short option with nothing joined to it would take the next argument.
    if not all(texts):
        raise ValueError(f"'{keyword}' cannot be an empty string")
    return texts


def _to_source(value: object) -> str:
    if value is None:
        raise TypeError("a value of 'define' cannot be None")
    return str(value).lower() if isinstance(value, bool) else str(value)


def to_json(value: object) -> str:
    """ProtoJSON, in which bytes are base64 and a number that is not finite is a string."""
    try:
        return json.dumps(value, default=_to_plain, allow_nan=False)
    except ValueError:
        return json.dumps(json.loads(json.dumps(value, default=_to_plain), parse_constant=str))


def _to_plain(value: object) -> object:
    if isinstance(value, (bytes, bytearray)):
        return base64.b64encode(value).decode()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a config cannot hold a value of type '{type(value).__name__}'")
