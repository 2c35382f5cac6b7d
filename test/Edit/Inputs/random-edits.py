"""Makes random edits to configs in random layouts. Arguments: a seed, a count and the schema.

The edited file must have the message that the same edit gives in a compile, and must keep each
line that has nothing to do with the edit.
"""

import random
import subprocess
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
SCALARS = {
    "name": ['"a"', "'b'", '"c" "d"', '"#e"'],
    "workers": ["1", "0x2", "-3"],
    "rate": ["0.5", "1e3", "inf"],
    "mode": ["FAST", "SAFE"],
    "[demo.priority]": ["7", "8"],
    "cpus": ["4", "5"],
    "gpu": ['"t4"', '"a10"'],
}
ONEOF = ("cpus", "gpu")


class Writer:
    """Keeps, for each line, the paths of the fields that have something on it."""

    def __init__(self):
        self.lines = [["", set()]]
        self.unit = rng.choice(["  ", "    ", "\t"])
        self.fields = [()]  # The paths of the messages.
        self.lists = []  # The paths of the lists, with their sizes.

    def put(self, text, path):
        self.lines[-1][0] += text
        self.lines[-1][1].add(path)

    def gap(self, depth, is_inline, before, after):
        if is_inline:
            self.lines[-1][0] += " "
            return
        if rng.random() < 0.2:
            self.put(f"  # after {len(self.lines)}", before)
        if rng.random() < 0.1:
            self.lines.append(["", set()])
        if rng.random() < 0.2:
            self.lines.append([f"{self.unit * depth}# above {len(self.lines)}", {after}])
        self.lines.append([self.unit * depth, set()])

    def block(self, brackets, items, path, depth, is_inline, separator):
        """Each item is its path and a function that writes it."""
        is_inline = is_inline or (bool(brackets) and rng.random() < 0.3)
        inner = depth + bool(brackets)
        has_last = brackets != "[]" and rng.random() < 0.5
        self.put(brackets[:1], path)
        before = path
        for index, (own, write) in enumerate(items):
            self.gap(inner, is_inline, before, own)
            write(inner, is_inline)
            self.put(separator if has_last or index + 1 < len(items) else "", own)
            before = own
        self.gap(depth, is_inline, before, path)
        self.put(brackets[1:], path)

    def scalar(self, path, text):
        return path, lambda *_: self.put(text, path)

    def nested(self, path, prefix, brackets, make_items):
        def write(depth, is_inline):
            self.put(prefix, path)
            separator = "," if brackets == "[]" else rng.choice(["", "", ",", ";"])
            self.block(brackets, make_items(), path, depth, is_inline, separator)

        return path, write

    def job(self, path, prefix):
        self.fields.append(path)
        return self.nested(path, prefix, rng.choice(["{}", "{}", "<>"]), lambda: self.items(path))

    def repeated(self, path, element):
        size = rng.randrange(4)
        self.lists.append((path, size))
        if rng.random() < 0.5:
            return [element((*path, index), f"{path[-1]}: ") for index in range(size)]
        elements = [element((*path, index), "") for index in range(size)]
        return [self.nested(path, f"{path[-1]}: ", "[]", lambda: elements)]

    def items(self, path):
        names = rng.sample(sorted(set(SCALARS) - {rng.choice(ONEOF)}), rng.randrange(4))
        groups = [[self.scalar((*path, n), f"{n}: {rng.choice(SCALARS[n])}")] for n in names]
        if rng.random() < 0.5:
            groups.append(
                self.repeated((*path, "dims"), lambda at, name: self.scalar(at, f"{name}{at[-1]}"))
            )
        if rng.random() < 0.3:
            entry = 'quota {{ key: "{}" value: 1 }}'
            groups += [
                [self.scalar((*path, "quota"), entry.format(k))] for k in "abb"[: len(names)]
            ]
        if len(path) < 4 and rng.random() < 0.5:
            groups.append(self.repeated((*path, "job"), self.job))
        if len(path) < 4 and rng.random() < 0.3:
            groups.append([self.job((*path, "fallback"), rng.choice(["fallback ", "fallback: "]))])
        rng.shuffle(groups)
        return [item for group in groups for item in group]


def choose_edit(writer):
    """The option, the path of its field, and what follows that path."""
    parent = rng.choice(writer.fields)
    name = rng.choice(sorted(SCALARS))
    message = rng.choice(["{}", "{ workers: 9 }", "{ dims: [1, 2] fallback { name: 'x' } }"])
    choices = [
        ("--set", (*parent, name), "=" + rng.choice(SCALARS[name])),
        ("--unset", (*parent, rng.choice([name, "dims", "job", "fallback", "quota"])), ""),
        ("--set", (*parent, "fallback"), rng.choice([".workers=6", "=" + message])),
        ("--set", (*parent, "plugin"), ".[demo.Job].workers=6"),
        ("--set", (*parent, "dims"), rng.choice(["=[]", "=[0, 5, 1]", "=[1]", "=[9, 0, 1, 2]"])),
        ("--set", (*parent, "quota"), f'["{rng.choice("abc")}"]=2'),
        ("--unset", (*parent, "quota"), f'["{rng.choice("abc")}"]'),
        ("--append", (*parent, "dims"), "=8"),
        ("--append", (*parent, "job"), "=" + message),
    ]
    for path, size in rng.sample(writer.lists, min(2, len(writer.lists))):
        value = "=4" if path[-1] == "dims" else "=" + message
        choices.append(("--unset", path, f"[{rng.choice(['*', 0, -1, 1])}]"))
        choices.append(("--set", path, f"[{rng.randrange(size + 1)}]{value}"))
    return rng.choice(choices)


def may_change(owner, field):
    """A line may change if it holds the field, or a neighbour that may need a separator."""
    parent = field[:-1]
    rest = [step for step in owner[len(parent) :] if isinstance(step, str)]
    return owner[: len(parent)] == parent and (len(rest) <= 1 or rest[0] == field[-1])


def cfgc(*arguments):
    result = subprocess.run(["cfgc", "-w", *sys.argv[3:], *arguments], capture_output=True)
    assert result.returncode == 0, (arguments, result.stderr.decode())
    return result.stdout


file = Path("config.txtpb")
changed = 0
for _ in range(int(sys.argv[2])):
    writer = Writer()
    writer.block("", writer.items(()), (), 0, False, rng.choice(["", "", ","]))
    ending = rng.choice(["\n", "\n", "\r\n"])
    old = ending.join(text for text, _ in writer.lines).encode()
    old = rng.choice([old, old, old.rstrip()])
    Path("old.txtpb").write_bytes(old)
    file.write_bytes(old)
    option, field, rest = choose_edit(writer)
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in field)
    edit = [option, path[1:] + rest]

    wanted = cfgc(*edit, file)
    cfgc("edit", *edit, file)
    assert cfgc(file) == wanted, edit
    new = file.read_bytes()
    changed += new != old
    assert b"\r" not in old or new.count(b"\n") == new.count(b"\r\n"), edit
    new_lines = iter(new.decode().splitlines())
    for text, owners in writer.lines:
        if text.strip() and not any(may_change(owner, field) for owner in owners):
            assert text in new_lines, (edit, text)
assert changed > int(sys.argv[2]) / 2
