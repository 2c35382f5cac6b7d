"""Runs cfgc under caps on memory and time."""

import re
import resource
import subprocess

MIB = 1 << 20


def run(*arguments, memory=1024 * MIB, **streams):
    """Returns the exit status, and the first error or warning."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    streams.update(stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    done = subprocess.run(["cfgc", *arguments], preexec_fn=cap, **streams)
    first = re.search(rb"(?:error|warning): (.*)", done.stderr)
    return done.returncode, first[1].decode() if first else ""


def numbered(template, count):
    """Repeats the template, with a new number for `@` each time."""
    return "".join(template.replace("@", str(number)) for number in range(count))
