"""Writes random nets to DIR, with the diagnostics that a simple model of Caffe expects."""

import sys
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random
from types import SimpleNamespace

rng = Random(7)
PHASES = ["TRAIN", "TEST"]
UNKNOWN_BOTTOM = "error {{[caffe-unknown-bottom]}}"
DUPLICATE_TOP = "error {{[caffe-duplicate-top]}}"
CONDITIONS = {
    "phase": PHASES,
    "stage": ['"s"', '"t"'],
    "not_stage": ['"s"', '"u"'],
    "min_level": [-1, 1, 2],
    "max_level": [0, 1],
}


def random_layer(keys):
    rules = [
        [(key, rng.choice(CONDITIONS[key])) for key in dict.fromkeys(rng.choices(keys, k=2))]
        for _ in range(rng.choice([0, 0, 1, 2]))
    ]
    return SimpleNamespace(
        name=rng.choice("ABCDEFGH"),
        bottoms=rng.choices("abcd", k=rng.randint(0, 2)),
        tops=rng.choices("abcd", k=rng.randint(1, 2)),
        weight=rng.choice([0, 0, 0, 1]),
        kind=rng.choice(["include", "exclude"]),
        rules=rules,
    )


def includes(state, layer):
    phase, stages, level = state
    holds = {
        "phase": lambda value: value == phase,
        "stage": lambda value: value in stages,
        "not_stage": lambda value: value not in stages,
        "min_level": lambda value: level >= value,
        "max_level": lambda value: level <= value,
    }
    is_met = any(all(holds[key](value) for key, value in rule) for rule in layer.rules)
    return not layer.rules or is_met == (layer.kind == "include")


def failures(layers, state):
    readers, names = {}, set()
    for index, layer in enumerate(layers):
        if not includes(state, layer):
            continue
        if layer.name in names:
            yield index, 0, "warning {{[caffe-duplicate-layer]}}"
        names.add(layer.name)
        for port, bottom in enumerate(layer.bottoms):
            if bottom not in readers:
                yield index, port, UNKNOWN_BOTTOM
        in_place = [
            p for p, (b, t) in enumerate(zip(layer.bottoms, layer.tops, strict=False)) if b == t
        ]
        for port in sorted(range(len(layer.bottoms)), key=in_place.__contains__):
            if (bottom := layer.bottoms[port]) in readers:
                if port in in_place and readers[bottom]:
                    yield index, port, "error {{[caffe-in-place]}}"
                readers[bottom] += 1
        for port, top in enumerate(layer.tops):
            if top in readers and port not in in_place:
                yield index, port, DUPLICATE_TOP
            readers[top] = layer.weight


def expectations(layers):
    pairs = [pair for layer in layers for rule in layer.rules for pair in rule]
    stages = {(), *((value,) for key, value in pairs if key.endswith("stage"))}
    levels = {0, *(value for key, value in pairs if key.endswith("level"))}
    states = list(product(PHASES, stages, levels))
    sources = [layer for layer in layers if not layer.bottoms]
    states = [s for s in states if any(includes(s, layer) for layer in sources)] or states
    needs_all = any(key != "phase" for key, _ in pairs)
    counts = Counter(failure for state in states for failure in failures(layers, state))
    # A missing blob is reported once, and so are the tops of one layer.
    missing, rewriters = set(), set()
    for index, port, text in sorted(counts, key=lambda f: (f[0], f[2] == DUPLICATE_TOP, f[1])):
        layer = layers[index]
        if needs_all and counts[index, port, text] != sum(includes(s, layer) for s in states):
            continue
        if text == UNKNOWN_BOTTOM:
            if layer.bottoms[port] in missing:
                continue
            missing.add(layer.bottoms[port])
        elif text == DUPLICATE_TOP:
            if layer.tops[port] in missing or index in rewriters:
                continue
            rewriters.add(index)
        yield index, text


def to_text(layer):
    rules = "".join(
        f" {layer.kind} {{ {' '.join(f'{key}: {value}' for key, value in rule)} }}"
        for rule in layer.rules
    )
    return (
        f'layer {{ name: "{layer.name}" type: "Python" bottom: {layer.bottoms} top: {layer.tops}'
        f" loss_weight: {[layer.weight] * len(layer.tops)}{rules} }} #"
    )


for number in range(200):
    keys = list(CONDITIONS) if number % 2 else ["phase"]
    net = [random_layer(keys) for _ in range(rng.randint(1, 8))]
    lines = [to_text(layer) for layer in net]
    for line, expected in expectations(net):
        lines[line] += f" expected-{expected}"
    Path(sys.argv[1], f"{number}.prototxt").write_text("\n".join(lines) + "\n")
