"""Writes schemas at and past each limit into the working directory."""

from pathlib import Path


def write(name, text):
    Path(f"{name}.proto").write_text(text)


for depth in (101, 102, 50000):
    write(f"nested-{depth}", "message M {" * depth + "}" * depth)
write("option", "option (x) = " + "{ a " * 5000 + "{}" + "}" * 5000 + ";")
for link in range(502):
    write(f"chain-{link}", f'import "chain-{link - 1}.proto";' if link else "")
write("long-name", "message " + "M" * 4097 + " { message Inner {} }")

numbers = range(1, 10001)
values = "".join(f"V{n} = {n};" for n in numbers)
fields = "".join(f"optional E f{n} = {n} [default = V{n}];" for n in numbers)
write("wide", f"enum E {{ {values} }} message M {{ {fields} }}")
