"""Compares what cfgc and the oracle say of one config."""

from dataclasses import dataclass, field

from bench.compare import first_difference, parse_json

from differential import differences
from differential.schema import Schema

_FLAWS = {"missing-required": "a missing required field", "invalid-utf8": "bad UTF-8"}


@dataclass(frozen=True)
class Reference:
    """One line of Oracle.cpp's output."""

    verdict: str
    detail: str


@dataclass
class Answer:
    """What cfgc made of one config, in one output format."""

    output: bytes | None = None
    rules: set[str] = field(default_factory=set)
    errors: list[str] = field(default_factory=list)
    crash: str = ""


@dataclass(frozen=True)
class Finding:
    # "agreed", "documented" or "DISAGREED".
    group: str
    kind: str
    detail: str = ""

    @property
    def is_disagreement(self) -> bool:
        return self.group == "DISAGREED"


def _judge_refusal(text: bytes, schema: Schema, ours: Answer, theirs: Reference) -> Finding:
    if theirs.verdict == "refused":
        return Finding("agreed", "both refuse")
    flaws = set(theirs.detail.split()) if theirs.verdict == "flawed" else set()
    rules = ours.rules - flaws
    if not rules:
        return Finding("documented", _FLAWS[min(ours.rules)])
    if kind := differences.why_only_cfgc_refuses(text, rules, schema):
        return Finding("documented", kind)
    return Finding("DISAGREED", f"only cfgc refuses [{min(rules)}]")


def _judge_json(schema: Schema, ours: Answer, theirs: Reference) -> Finding:
    """Both accept the config, and the oracle has found cfgc's binary form right."""
    if ours.rules - {"no-json-form"}:
        return Finding("DISAGREED", "cfgc's verdict depends on the output format")
    if theirs.verdict == "opaque" or (theirs.verdict == "lossy" and ours.output is None):
        return Finding("documented", f"the JSON of {theirs.detail}")
    if ours.output is not None and differences.names_unimported_type(theirs.detail, schema):
        return Finding("documented", differences.UNIMPORTED_TYPE)
    if (ours.output is None) != (theirs.verdict != "json"):
        return Finding("DISAGREED", "only one finds a JSON form")
    if ours.output is None:
        return Finding("agreed", "both accept, with the same message and no JSON form")
    try:
        difference = first_difference(parse_json(ours.output), parse_json(theirs.detail.encode()))
    except ValueError as error:
        return Finding("DISAGREED", "the output is not JSON", str(error))
    if difference:
        return Finding("DISAGREED", "the JSON differs", difference)
    return Finding("agreed", "both accept, with the same message and JSON")


def judge(
    text: bytes, schema: Schema, binary: Answer, json: Answer | None, theirs: Reference
) -> Finding:
    """cfgc is asked for `json` only if it has written `binary`."""
    for answer in filter(None, [binary, json]):
        if answer.crash:
            return Finding("DISAGREED", "cfgc crashes or hangs", answer.crash)
        if (answer.output is None) != bool(answer.rules):
            return Finding("DISAGREED", "cfgc gives both or neither of output and errors")
    if json is None:
        return _judge_refusal(text, schema, binary, theirs)

    if theirs.verdict == "refused":
        if kind := differences.why_only_protoc_refuses(text, theirs.detail, schema):
            return Finding("documented", kind)
        return Finding("DISAGREED", "only protoc refuses")
    if theirs.verdict == "flawed":
        # The oracle cannot tell an expanded Any from plain bytes, which only JSON must decode.
        if json.rules == {"no-json-form"} and b"type_url" in text:
            return Finding("documented", "the JSON of an Any whose bytes do not fit its type")
        return Finding("DISAGREED", f"cfgc does not report [{theirs.detail}]")
    if theirs.verdict == "differs":
        return Finding("DISAGREED", "the binary form differs")

    finding = _judge_json(schema, json, theirs)
    if not finding.is_disagreement and (kind := differences.what_was_mended(text)):
        return Finding("documented", kind)
    return finding
