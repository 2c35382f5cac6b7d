"""Writes a repository with a long loop of steps and a deep nest of ensembles."""

import sys
from pathlib import Path

STEPS = 10_000
DEPTH = 2_000


def write_model(name, text):
    directory = Path(sys.argv[1], name)
    (directory / "1").mkdir(parents=True, exist_ok=True)
    (directory / "config.pbtxt").write_text(text)


def write_ensemble(name, steps, outputs=("out",)):
    lines = ['platform: "ensemble"', 'input { name: "in" data_type: TYPE_FP32 dims: 1 }']
    lines += [f'output {{ name: "{output}" data_type: TYPE_FP32 dims: 1 }}' for output in outputs]
    lines.append("ensemble_scheduling {")
    lines += [
        f'step {{ model_name: "{model}" model_version: -1 input_map {{ key: "in" value: "{read}" }}'
        f' output_map {{ key: "out" value: "{written}" }} }}'
        for model, read, written in steps
    ]
    write_model(name, "\n".join([*lines, "}"]))


loop = [("leaf", f"t{i}", f"t{(i + 1) % STEPS}") for i in range(STEPS)]
write_ensemble("loop", [("leaf", "in", "out"), *loop])

for level in range(DEPTH):
    write_ensemble(f"nest{level}", [(f"nest{level + 1}", "in", "out")])
write_model(f"nest{DEPTH}", 'backend: "python" model_transaction_policy { decoupled: true }')
write_ensemble("top", [("nest0", "in", "out")], outputs=("in", "out"))
