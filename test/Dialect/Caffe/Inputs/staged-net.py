"""Prints a net with STAGES stages and LEVELS levels, whose last layer has an error."""

import sys

stages, levels = map(int, sys.argv[1:])
print('layer { type: "Input" top: "x" }')
for name, index in [*((f"l{i}", i) for i in range(stages)), ("last", stages - 1)]:
    rule = f'include {{ stage: "s{index}" min_level: {index % levels} }}'
    print(f'layer {{ name: "{name}" type: "ReLU" bottom: "x" top: "y" {rule} }}')
