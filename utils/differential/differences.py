"""Recognises the documented differences between cfgc and protoc.

Each needs two things: the verdict that the difference gives, and the construct
itself in the config. Anything else is a disagreement.
"""

import re
from collections.abc import Iterator
from itertools import accumulate

from differential.schema import RESERVED_NAME, WELL_KNOWN, Schema

UNIMPORTED_TYPE = "a well-known type in an Any, never imported"

_MAX_DEPTH = 100
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_STRING = rb""" "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*' """
_LEXEME = re.compile(
    _STRING + rb"| \#[^\r\n]* | [\d.]+[eE][+-]\w+ | [\w.]+ | \r\n | \r | \S", re.VERBOSE
)
_ZERO = re.compile(r"""-?0[xX]?0*|[fF]alse|f|KIND\d+_Z|""|''|[0.]+([eE].*|[fF])?""")
_COMMENT_IN_URL = re.compile(rb"""\[[^][{<"']*(?:\s|,[^][{<"']*)/[/*]""")
_DEPTH_CHANGE = {"{": 1, "<": 1, "}": -1, ">": -1}


def mend(text: bytes) -> bytes:
    """The text without what cfgc reads as it was meant and protoc does not."""
    text = text.removeprefix(_BYTE_ORDER_MARK)
    if not re.search(rb"\r(?!\n)", text):
        return text
    return _LEXEME.sub(lambda match: b"\n" if match[0] == b"\r" else match[0], text)


def what_was_mended(text: bytes) -> str | None:
    if text.startswith(_BYTE_ORDER_MARK):
        return "byte order mark"
    return "CR as a line end" if mend(text) != text else None


def lexeme_starts(text: bytes) -> list[int]:
    return [match.start() for match in _LEXEME.finditer(text)]


def _tokens(text: bytes) -> list[str]:
    lexemes = _LEXEME.findall(mend(text))
    return [lexeme.decode("latin-1") for lexeme in lexemes if lexeme[0] not in b"#\r"]


def _is_zero(token: str) -> bool:
    """Also a number so small that it is zero as a `float`."""
    tiny = re.fullmatch(r"[\d.]+[eE]-(\d+)[fF]?", token)
    return bool(_ZERO.fullmatch(token) or (tiny and int(tiny[1]) > 45))


def _repeats_a_zero(tokens: list[str], schema: Schema) -> bool:
    zeros: list[set[str]] = [set()]
    for index, token in enumerate(tokens):
        after = tokens[index + 1 : index + 4]
        if token in ("{", "<"):
            zeros.append(set())
        elif token in ("}", ">"):
            zeros.pop()
        elif token == "[" and zeros[-1] & {"type_url", "value"}:  # An Any is expanded as well.
            return True
        elif token == "]" and "/" in tokens[max(index - 12, 0) : index]:
            zeros[-1].add("value")  # protoc takes a second one only if the payload is empty.
        elif token in schema.without_presence and after[:1] == [":"]:
            if token in zeros[-1]:
                return True
            if _is_zero(after[2] if after[1] == "-" else after[1]):
                zeros[-1].add(token)
    return False


def _dropped_values(tokens: list[str]) -> Iterator[str]:
    """What follows each reserved name, to the end of its value."""
    for start in (i + 1 for i, token in enumerate(tokens) if token == RESERVED_NAME):
        depth, end = 0, start
        for end in range(start, len(tokens)):
            token = tokens[end]
            depth += (token in ("{", "<", "[")) - (token in ("}", ">", "]"))
            if depth <= 0 and token not in (":", "-"):
                break
        yield " ".join(tokens[start : end + 1])


def why_only_cfgc_refuses(text: bytes, rules: set[str], schema: Schema) -> str | None:
    """`rules` are those of cfgc's errors that nothing else explains."""
    tokens = _tokens(text)
    depths = accumulate(_DEPTH_CHANGE.get(token, 0) for token in tokens)
    if rules == {"limit"} and max(depths, default=0) > _MAX_DEPTH:
        return "nesting over 100"
    if rules == {"duplicate-field"} and _repeats_a_zero(tokens, schema):
        return "a field without presence given twice, first as zero"
    if "syntax" in rules and any(
        re.search(r": \[ (?:[^\]]* , )?\[", value) for value in _dropped_values(tokens)
    ):
        return "a list in a list under a reserved name"
    if "syntax" in rules and _COMMENT_IN_URL.search(mend(text)):
        return "// or /* after a blank or a comma in a type URL"
    return None


def names_unimported_type(error: str, schema: Schema) -> bool:
    """Whether libprotobuf's error is that it lacks a well-known type, which cfgc always has."""
    missing = re.search(r"(?i)could not find @?type \S*/([\w.]+)", error)
    return missing is not None and any(
        missing[1] == message.name and f"/{name}.proto" not in "".join(schema.files.values())
        for name, messages in WELL_KNOWN.items()
        for message in messages
    )


def why_only_protoc_refuses(text: bytes, error: str, schema: Schema) -> str | None:
    if names_unimported_type(error, schema):
        return UNIMPORTED_TYPE
    unknown = re.search(r'enumeration value of \\"-?\d+\\" for field \\"(\w+)', error)
    if unknown and unknown[1] in schema.legacy_closed:
        return "an unknown number of an open enum, with legacy_closed_enum"
    dropped = list(_dropped_values(_tokens(text)))
    if "Invalid float number" in error and any(
        re.search(r"- [A-Za-z_]", value) for value in dropped
    ):
        return "-word under a reserved name"
    if r"Expected \"{\", found \"[\"" in error and any(
        re.search(r"(?:^|\w |\] )\[ [{<\]]", value) for value in dropped
    ):
        return "a list without ':' under a reserved name"
    return None
