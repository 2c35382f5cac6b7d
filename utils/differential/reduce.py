"""Cuts a disagreement's config down while the disagreement stays the same."""

from differential.differences import lexeme_starts
from differential.runner import Runner, Trial

_MAX_ROUNDS = 30
_MAX_CANDIDATES = 300


def _cuts(text: bytes) -> list[bytes]:
    """The text less each run of tokens whose brackets balance, shortest first."""
    starts = [*lexeme_starts(text), len(text)]
    cuts = set()
    for first, start in enumerate(starts[:-1]):
        depth = 0
        for last in range(first, len(starts) - 1):
            token = text[starts[last]]
            depth += (token in b"{<[") - (token in b"}>]")
            if depth < 0:
                break
            ends_here = last - first < 4 or token in b"}>]" or last == len(starts) - 2
            if depth == 0 and ends_here:
                cuts.add(text[:start] + text[starts[last + 1] :])
    return sorted(cuts, key=lambda cut: (len(cut), cut))


def reduce(runner: Runner, trial: Trial) -> Trial:
    for _ in range(_MAX_ROUNDS):
        cuts = _cuts(trial.text)
        if not cuts:
            break
        sample = cuts[:: 1 + len(cuts) // _MAX_CANDIDATES]
        smaller = [
            candidate
            for candidate in runner.run(trial.schema, sample)
            if candidate.finding.kind == trial.finding.kind
        ]
        if not smaller:
            break
        trial = smaller[0]
    return trial
