import os
import pty
import subprocess


def has_color(open_channel, *options, **variables):
    reader, writer = open_channel()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    subprocess.run(["cfgc", *options, "absent.txtpb"], stderr=writer, env=environment)
    return b"\x1b[" in os.read(reader, 4096)


assert has_color(pty.openpty)
assert not has_color(pty.openpty, NO_COLOR="1")
assert not has_color(pty.openpty, TERM="dumb")
assert not has_color(pty.openpty, "--color=never")
assert not has_color(os.pipe)
assert has_color(os.pipe, "--color=always", NO_COLOR="1")
