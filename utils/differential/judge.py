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
    """What cfgc made of one config."""

    json: bytes | None = None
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


def _compare_json(ours: bytes, theirs: str) -> Finding:
    try:
        difference = first_difference(parse_json(ours), parse_json(theirs.encode()))
    except ValueError as error:
        return Finding("DISAGREED", "the output is not JSON", str(error))
    if difference:
        return Finding("DISAGREED", "the values differ", difference)
    return Finding("agreed", "both accept, with the same value")


def _judge_refusal(text: bytes, schema: Schema, ours: Answer, theirs: Reference) -> Finding:
    """cfgc refuses a config that protoc's parser accepts."""
    flaws = set(theirs.detail.split()) if theirs.verdict == "flawed" else set()
    rules = ours.rules - flaws
    if not rules:
        return Finding("documented", _FLAWS[min(ours.rules)])
    if rules == {"no-json-form"} and theirs.verdict in ("no-json", "opaque"):
        return Finding("agreed", "both accept, with no JSON to compare")
    if kind := differences.why_only_cfgc_refuses(text, rules, schema):
        return Finding("documented", kind)
    return Finding("DISAGREED", f"only cfgc refuses [{min(rules)}]")


def judge(text: bytes, schema: Schema, ours: Answer, theirs: Reference) -> Finding:
    if ours.crash:
        return Finding("DISAGREED", "cfgc crashes or hangs", ours.crash)
    if (ours.json is None) != bool(ours.rules):
        return Finding("DISAGREED", "cfgc gives both or neither of output and errors")

    if theirs.verdict == "refused":
        if ours.rules - {"no-json-form"}:
            return Finding("agreed", "both refuse")
        if kind := differences.why_only_protoc_refuses(text, theirs.detail, schema):
            return Finding("documented", kind)
        return Finding("DISAGREED", "only protoc refuses")
    if ours.json is None:
        return _judge_refusal(text, schema, ours, theirs)
    if theirs.verdict == "flawed":
        return Finding("DISAGREED", f"cfgc does not report [{theirs.detail}]")
    if theirs.verdict == "no-json":
        return Finding("DISAGREED", "only cfgc finds a JSON form")
    if theirs.verdict == "opaque":
        return Finding("agreed", "both accept, with no JSON to compare")

    finding = _compare_json(ours.json, theirs.detail)
    if not finding.is_disagreement and (kind := differences.what_was_mended(text)):
        return Finding("documented", kind)
    return finding
