"""Tests the Python module, in an empty working directory."""

import os
import pickle
import subprocess
import unittest
from pathlib import Path
from unittest import mock

import cfgc

SCHEMA = {"proto": Path("all.proto"), "message": "All"}
Path("all.proto").write_text("""
syntax = "proto3";
message All {
  string text = 1; bytes blob = 2; repeated double real = 3; int64 count = 4; bool flag = 5;
  enum Kind { NONE = 0; SOME = 1; }
  Kind kind = 6; map<int32, All> child = 7;
}""")
Path("models/bert/1").mkdir(parents=True)
MODEL = Path("models/bert/config.pbtxt")
MODEL.write_text('backend: "python"\nmax_batch_size: 4\n')


class Loading(unittest.TestCase):
    def test_passes(self):
        config = cfgc.load(MODEL, set={"max_batch_size": 8, "instance_group": [{"count": 2}]})
        expected = {"backend": "python", "max_batch_size": 8, "instance_group": [{"count": 2}]}
        self.assertEqual(config, expected)
        self.assertEqual(cfgc.load(MODEL, select="max_batch_size", defaults=None), 4)
        self.assertEqual(cfgc.load(MODEL, defaults=True)["input"], [])

    def test_templates(self):
        text = 'text: "${a}" count: ${b} flag: ${c}'
        config = cfgc.loads(text, define={"a": '"=\n', "b": -3, "c": True}, **SCHEMA)
        self.assertEqual(config, {"text": '"=\n', "count": -3, "flag": True})

    def test_bytes(self):
        self.assertEqual(cfgc.loads(b"\x20\x07", lang="binpb", **SCHEMA), {"count": 7})

    def test_a_name_is_a_file(self):
        for name in ("-", "--help", "check", "help", os.fsdecode(b"\xff")):
            Path(name).write_text("count: 1")
            self.assertEqual(cfgc.load(name, **SCHEMA), {"count": 1})
            self.assertEqual(cfgc.check(name, **SCHEMA), [])

    def test_a_value_stays_that_value(self):
        for text in ("8", '"a"', "'", "[a]", "a\0\n\\", "${x}", "é😀", " # b", "-o"):
            self.assertEqual(cfgc.loads("", set={"text": text}, **SCHEMA), {"text": text})
            self.assertEqual(
                cfgc.loads(cfgc.dumps({"text": text}, **SCHEMA), **SCHEMA)["text"], text
            )
        values = {"blob": b"\xff", "real": (0.1, float("-inf")), "kind": "SOME", "child": {1: {}}}
        expected = {"blob": "/w==", "real": [0.1, "-Infinity"], "kind": "SOME", "child": {"1": {}}}
        self.assertEqual(cfgc.loads("", set=values, **SCHEMA), expected)
        self.assertEqual(cfgc.loads(cfgc.dumps(values, **SCHEMA), **SCHEMA), expected)
        for wrong in ({"text": 8}, {"text": None}, {"count": True}, {"count": 1.5}):
            self.assertRaises(cfgc.Error, cfgc.loads, "", set=wrong, **SCHEMA)

    def test_dumps(self):
        self.assertEqual(
            cfgc.dumps(cfgc.load(MODEL), schema="triton"), 'max_batch_size: 4\nbackend: "python"\n'
        )
        with self.assertRaisesRegex(cfgc.Error, "did you mean 'backend'"):
            cfgc.dumps({"backnd": "python"}, schema="triton")


class Diagnosing(unittest.TestCase):
    def test_errors(self):
        with self.assertRaises(cfgc.Error) as caught:
            cfgc.loads("\ncuont: 1", stdin_filename="a.txtpb", **SCHEMA)
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertRegex(str(error), r"^a.txtpb:2:1: error: .* \[unknown-field\]$")
        (found,) = error.diagnostics
        self.assertEqual((found.file, found.line, found.rule), ("a.txtpb", 2, "unknown-field"))
        self.assertEqual([(edit.offset, edit.text) for edit in found.edits], [(1, "count")])

    def test_warnings(self):
        with self.assertWarns(cfgc.ConfigWarning) as caught:
            self.assertEqual(cfgc.loads("count: 010", **SCHEMA), {"count": 8})
        self.assertEqual(caught.warning.diagnostic.rule, "octal-number")
        self.assertEqual(caught.filename, __file__)
        self.assertRaises(cfgc.Error, cfgc.loads, "count: 010", warnings="error", **SCHEMA)

    def test_check_gives_every_finding(self):
        self.assertEqual(cfgc.check("models"), [])
        Path("many.txtpb").write_text("".join(f"field{n}: 1\n" for n in range(30)))
        self.assertEqual([one.line for one in cfgc.check("many.txtpb", **SCHEMA)], [*range(1, 31)])

    def test_check_does_not_pass_what_it_could_not_read(self):
        with self.assertRaises(cfgc.Error) as caught:
            cfgc.check("missing.txtpb")
        self.assertEqual(caught.exception.diagnostics[0].rule, "io")

    def test_bad_keywords(self):
        self.assertRaises(TypeError, cfgc.load, MODEL, output="a.json")
        self.assertRaises(TypeError, cfgc.load, MODEL, set={"name": object()})
        self.assertRaises(TypeError, cfgc.load, MODEL, define={"name": None})
        self.assertRaises(ValueError, cfgc.load, MODEL, include="")
        self.assertRaisesRegex(
            cfgc.Error, "did you mean 'triton'", cfgc.load, MODEL, schema="tritn"
        )

    def test_a_program_that_says_nothing(self):
        with mock.patch.dict(os.environ, CFGC="false"):
            self.assertRaisesRegex(cfgc.Error, "status 1", cfgc.check, "models")

    def test_every_keyword_is_an_option(self):
        text = subprocess.check_output([cfgc.executable(), "help", "compile"], text=True)
        for keyword in cfgc.Options.__annotations__.keys() - {"include", "define", "warnings"}:
            self.assertRegex(text, rf" --{keyword.replace('_', '-')}[ \[]")


unittest.main()
