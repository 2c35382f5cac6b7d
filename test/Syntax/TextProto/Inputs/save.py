"""Writes one config in many forms to a directory."""

import sys
from pathlib import Path

CLEAN = b'# a job\nname: "cafe"\nworkers: 4\n'
FORMS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "no-newline": CLEAN.rstrip(),
    "bom": b"\xef\xbb\xbf" + CLEAN,
    "empty": b"",
    "latin1-comment": CLEAN.replace(b"job", b"j\xf6b"),
    "latin1-string": CLEAN.replace(b"cafe", b"caf\xe9"),
    "no-break": CLEAN.replace(b": 4", b":\xc2\xa04"),
    "nul": CLEAN.replace(b"cafe", b"c\0fe"),
    "utf16": CLEAN.decode().encode("utf-16"),
    "html": b"<!DOCTYPE html>\n<html><body>name: 1</body></html>\n",
    "lfs": b"version https://git-lfs.github.com/spec/v1\nsize 12\n",
    "conflict": b"<<<<<<< ours\nworkers: 1\n=======\nworkers: 2\n>>>>>>> theirs\n",
}
directory = Path(sys.argv[1])
directory.mkdir(parents=True, exist_ok=True)
for name, data in FORMS.items():
    (directory / f"{name}.txtpb").write_bytes(data)
