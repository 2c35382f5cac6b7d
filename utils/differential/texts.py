"""Lays configs out as text, and damages some of them."""

from random import Random

from differential.configs import ConfigWriter
from differential.literals import ODD_VALUES
from differential.schema import Schema

_COMMENTS = [" # note\n", "#\n", ' # "unclosed { \xff\x01\n', "# a: 1\r\n"]
_LAYOUTS = [
    *[[" "], [" ", " ", "\n  "], [""], ["", " ", "\r\n"]] * 15,
    *[["", " ", "  ", "\t", "\n", "\v", "\f", *_COMMENTS]] * 24,
    [" ", "\r", " # note\r"],
]
_STRAY_TOKENS = [*"{}<>[]:,;-./=()", "//", "/* c */", "1", "x", *ODD_VALUES]
_STRAY_BYTES = "\0\x01\x7f\x80\xff\n\r\t \"'\\#.-+_0189efxuU/%{}[]:,"
_BYTE_ORDER_MARK = "\xef\xbb\xbf"


def _is_word(character: str) -> bool:
    return character.isalnum() or character in ("_", ".")


def _lay_out(rng: Random, tokens: list[str]) -> str:
    """Tokens may touch wherever they stay two tokens."""
    gaps = rng.choices(rng.choice(_LAYOUTS), k=len(tokens) + 1)
    text = gaps.pop()
    for token, gap in zip(tokens, gaps, strict=True):
        text += " " * (_is_word(text[-1:]) and _is_word(token[:1])) + token + gap
    return _BYTE_ORDER_MARK * (rng.random() < 0.005) + text


def _mutate(rng: Random, items: list[str], strays: list[str]) -> list[str]:
    """Drops, adds, replaces, repeats or swaps tokens or bytes, or cuts them off."""
    at = rng.randint(0, len(items))
    before, after, stray = items[:at], items[at:], rng.choice(strays)
    return before + rng.choice(
        [
            after[1:],
            after[rng.randint(1, 4) :],
            [stray, *after],
            [stray, *after[1:]],
            after[: rng.randint(1, 6)] + after,
            after[1:2] + after[:1] + after[2:],
            [],
        ]
    )


def random_config(rng: Random, schema: Schema) -> bytes:
    """One in five is valid; the others get slips, or a changed token or byte."""
    damage = rng.choice(["none", "slips", "slips", "token", "byte"])
    # In a short config one mistake seldom hides another; a long one fills the parser's buffers.
    budget, slip_rate = rng.choices([(3, 0.06), (20, 0.015), (400, 0.001)], [150, 100, 1])[0]
    writer = ConfigWriter(rng, schema, slip_rate if damage == "slips" else 0, budget)
    tokens = writer.deeply_nested() if rng.random() < 0.004 else writer.body(schema.root)
    if damage == "token":
        tokens = _mutate(rng, tokens, _STRAY_TOKENS)
    text = _lay_out(rng, tokens)
    if damage == "byte":
        text = "".join(_mutate(rng, list(text), list(_STRAY_BYTES)))
    return text.encode("latin-1")
