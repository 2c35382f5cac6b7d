"""usage: nest.py message|any|group COUNT. Prints a `wire.All` that nests so."""

import sys


def record(tag, content):
    size, length = len(content), b""
    while size > 127:
        length += bytes([size & 127 | 128])
        size >>= 7
    return tag + length + bytes([size]) + content


kind, count = sys.argv[1], int(sys.argv[2])
message = b""
if kind == "group":
    message = b"\xfb\x07" * count + b"\xfc\x07" * count
else:
    for _ in range(count):
        if kind == "any":
            message = record(b"\x0a", b"x/wire.All") + record(b"\x12", message)
        message = record(b"\x92\x01" if kind == "any" else b"\x4a", message)
sys.stdout.buffer.write(message)
