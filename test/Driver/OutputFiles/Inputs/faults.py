"""Each test makes one thing go wrong around a write, in a directory of its own."""

import json
import os
import resource
import signal
import tempfile
import unittest
from pathlib import Path
from subprocess import PIPE, Popen, run

CFGC = ["cfgc", "--schema=infer"]
LONG_TEXT = "x" * 300_000  # Longer than a pipe and every buffer.


class Case(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        os.chdir(directory.name)
        Path("in").write_text(f'a: "{LONG_TEXT}"')
        Path("out").write_text("same\nold\n")

    def assert_output(self, text):
        self.assertEqual(Path("out").read_text(), text)
        self.assertEqual(sorted(os.listdir()), ["in", "out"])

    def start(self, command, **options):
        process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, **options)
        self.addCleanup(process.__exit__, None, None, None)
        return process

    def start_writing(self, *lines, **options):
        """A process that has written `lines` to `out`, and waits for more."""
        process = self.start(["test-write-lines", "out"], **options)
        for line in lines:
            print(line, file=process.stdin, flush=True)
            self.assertEqual(process.stdout.readline(), "written\n")
        return process


class Signals(Case):
    def test_catchable(self):
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            for more in ("", "more\n"):
                writer = self.start_writing(
                    "same", "new", preexec_fn=lambda n=number: signal.signal(n, signal.SIG_DFL)
                )
                self.assertEqual(len(os.listdir()), 3)
                writer.send_signal(number)
                writer.communicate(more)
                self.assertEqual(writer.returncode, -number)
                self.assert_output("same\nold\n")

    def test_ignored(self):
        writer = self.start_writing(
            "new", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
        )
        writer.send_signal(signal.SIGHUP)
        writer.communicate()
        self.assertEqual(writer.returncode, 0)
        self.assert_output("new\n")

    def test_giving_up(self):
        writer = self.start_writing("new")
        writer.communicate("give up\n")
        self.assertEqual(writer.returncode, 3)
        self.assert_output("same\nold\n")

    def test_kill(self):
        writer = self.start_writing("same", "new")
        writer.kill()
        writer.wait()
        self.assertEqual(Path("out").read_text(), "same\nold\n")


class Races(Case):
    def test_two_writers(self):
        first, second = self.start_writing("same"), self.start_writing("other", "run")
        second.communicate()
        self.assertEqual(Path("out").read_text(), "other\nrun\n")
        first.communicate("first\n")
        self.assertEqual((first.returncode, second.returncode), (0, 0))
        self.assert_output("same\nfirst\n")

    def test_output_changes_in_place(self):
        writer = self.start_writing("same")
        Path("out").write_text("someone else's\n")
        self.assertIn("another program is writing it [io]", writer.communicate("new\n")[1])
        self.assert_output("someone else's\n")

    def test_input_shrinks(self):
        cfgc = self.start([*CFGC, "in"])
        start = cfgc.stdout.read(1)
        os.truncate("in", 0)
        self.assertEqual(json.loads(start + cfgc.stdout.read()), {"a": LONG_TEXT})


class Space(Case):
    def test_file_cannot_grow(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        cfgc = self.start([*CFGC, "in", "-o", "out"], preexec_fn=limit)
        self.assertIn("out: error: cannot write the file: File too large", cfgc.communicate()[1])
        self.assertEqual(cfgc.returncode, 2)
        self.assert_output("same\nold\n")

    def test_full_disk(self):
        with open("/dev/full", "w") as full:
            result = run([*CFGC, "in"], stdout=full, stderr=PIPE, text=True)
        self.assertIn("standard output: No space left on device [io]", result.stderr)
        self.assertEqual(result.returncode, 2)

    def test_full_standard_error(self):
        with open("/dev/full", "w") as full:
            self.assertEqual(run([*CFGC, "absent"], stderr=full).returncode, 2)


class Pipes(Case):
    def test_closed(self):
        cfgc = self.start([*CFGC, "in"])
        cfgc.stdout.close()
        self.assertIn("standard output: Broken pipe [io]", cfgc.stderr.read())
        self.assertEqual(cfgc.wait(), 2)

    def test_non_blocking(self):
        cfgc = self.start([*CFGC, "in"], preexec_fn=lambda: os.set_blocking(1, False))
        self.assertEqual(json.loads(cfgc.communicate()[0]), {"a": LONG_TEXT})


class Comparison(Case):
    def test_old_file_departs_anywhere(self):
        new = run([*CFGC, "in"], stdout=PIPE, text=True).stdout
        for size in (0, 1, 16384, 65536, 200_001, len(new) - 1, len(new)):
            for old in (new[:size], new[:size] + "?" + new[size + 1 :]):
                Path("out").write_text(old)
                inode = os.stat("out").st_ino
                run([*CFGC, "in", "-o", "out"], check=True)
                self.assert_output(new)
                self.assertEqual(os.stat("out").st_ino == inode, old == new)


unittest.main()
