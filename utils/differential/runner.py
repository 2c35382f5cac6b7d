"""Runs cfgc and the oracle on a batch of configs, one process each."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.programs import Failure, Programs
from bench.workspace import remove

from differential import differences
from differential.judge import Answer, Finding, Reference, judge
from differential.schema import Schema
from differential.schemas import ROOT_FILE

_TIME_LIMIT_SECONDS = 10
_ERROR = re.compile(r"^(\d+)\.txtpb\S* error: .*\[([\w-]+)\]$", re.MULTILINE)


@dataclass(frozen=True)
class Trial:
    schema: Schema
    text: bytes
    ours: Answer
    theirs: Reference
    finding: Finding


def cfgc_options(schema: Schema) -> list[str]:
    return [
        *(f"--proto={ROOT_FILE}", f"--message={schema.root.name}", "--no-lint", "-w"),
        *("--json-style=protojson", "--compact"),
    ]


def write_schema(schema: Schema, folder: Path) -> None:
    remove(folder)
    folder.mkdir(parents=True)
    for name, text in schema.files.items():
        (folder / name).write_text(text)


@dataclass(frozen=True)
class Runner:
    cfgc: Path
    programs: Programs
    folder: Path

    def run(self, schema: Schema, texts: list[bytes]) -> list[Trial]:
        write_schema(schema, self.folder)
        for index, text in enumerate(texts):
            (self.folder / f"{index}.txtpb").write_bytes(text)
        references = self._ask_oracle(schema, texts)
        answers = self._ask_cfgc(schema, range(len(texts)))
        return [
            Trial(schema, text, ours, theirs, judge(text, schema, ours, theirs))
            for text, ours, theirs in zip(texts, answers, references, strict=True)
        ]

    def _ask_oracle(self, schema: Schema, texts: list[bytes]) -> list[Reference]:
        names = []
        for index, text in enumerate(texts):
            mended = differences.mend(text)
            names.append(f"{index}.txtpb" if mended == text else f"{index}.mended")
            if mended != text:
                (self.folder / names[-1]).write_bytes(mended)
        oracle = self.programs.get("oracle")
        done = subprocess.run(
            [oracle, self.programs.protobuf_include, ROOT_FILE, schema.root.name, *names],
            cwd=self.folder,
            capture_output=True,
            check=False,
        )
        if done.returncode != 0:
            raise Failure(f"the oracle failed in {self.folder}: {done.stderr!r}")
        lines = done.stdout.decode(errors="replace").split("\n")[:-1]
        return [Reference(*line.split("\t", 1)) for line in lines]

    def _ask_cfgc(self, schema: Schema, indices: range) -> list[Answer]:
        """After a crash it asks again, by halves, to find the configs that cause it."""
        output = self.folder / "out"
        remove(output)
        names = [f"{index}.txtpb" for index in indices]
        try:
            done = subprocess.run(
                [self.cfgc, *cfgc_options(schema), "--output-dir=out", *names],
                cwd=self.folder,
                capture_output=True,
                timeout=_TIME_LIMIT_SECONDS,
                check=False,
            )
            status, log = done.returncode, done.stderr.decode(errors="replace")
        except subprocess.TimeoutExpired:
            status, log = -1, "out of time"

        if status < 0 and len(indices) == 1:
            return [Answer(crash=f"status {status}\n{log}")]
        if status < 0:
            half = len(indices) // 2
            return self._ask_cfgc(schema, indices[:half]) + self._ask_cfgc(schema, indices[half:])

        answers = {index: Answer() for index in indices}
        errors = list(_ERROR.finditer(log))
        if status != bool(errors):
            raise Failure(f"cfgc exits {status} in {self.folder}:\n{log[:2000]}")
        for error in errors:
            answers[int(error[1])].rules.add(error[2])
            answers[int(error[1])].errors.append(error[0])
        for path in output.glob("*.json"):
            answers[int(path.stem)].json = path.read_bytes()
        return list(answers.values())
