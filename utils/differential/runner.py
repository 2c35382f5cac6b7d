"""Runs cfgc and the oracle on a batch of configs."""

import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bench.programs import Failure, Programs
from bench.workspace import remove

from differential import differences
from differential.judge import Answer, Finding, Reference, judge
from differential.schema import Schema
from differential.schemas import ROOT_FILE

_TIME_LIMIT_SECONDS = 30
_ERROR = re.compile(r"^(\d+)\.txtpb\S* error: .*\[([\w-]+)\]$", re.MULTILINE)


@dataclass(frozen=True)
class Trial:
    schema: Schema
    text: bytes
    ours: Answer
    theirs: Reference
    finding: Finding


def cfgc_options(schema: Schema, emit: str) -> list[str]:
    return [
        *(f"--proto={ROOT_FILE}", f"--message={schema.root.name}", "--no-lint", "-w"),
        f"--emit={emit}",
        *(["--json-style=protojson", "--compact"] if emit == "json" else []),
    ]


def write_schema(schema: Schema, directory: Path) -> None:
    remove(directory)
    directory.mkdir(parents=True)
    for name, text in schema.files.items():
        (directory / name).write_text(text)


@dataclass(frozen=True)
class Runner:
    cfgc: Path
    programs: Programs
    directory: Path

    def run(self, schema: Schema, texts: list[bytes]) -> list[Trial]:
        write_schema(schema, self.directory)
        for index, text in enumerate(texts):
            (self.directory / f"{index}.txtpb").write_bytes(text)
        # Every message has a binary form, so that run gives the verdict on the text.
        binaries = self._ask_cfgc(schema, "binpb", list(range(len(texts))))
        accepted = [index for index, answer in binaries.items() if answer.output is not None]
        jsons = self._ask_cfgc(schema, "json", accepted)
        trials = []
        for index, theirs in enumerate(self._ask_oracle(schema, texts)):
            text, binary, json = texts[index], binaries[index], jsons.get(index)
            finding = judge(text, schema, binary, json, theirs)
            trials.append(Trial(schema, text, json or binary, theirs, finding))
        return trials

    def _ask_oracle(self, schema: Schema, texts: list[bytes]) -> list[Reference]:
        names = []
        for index, text in enumerate(texts):
            name, mended = f"{index}.txtpb", differences.mend(text)
            if mended != text:
                name = f"{index}.mended"
                (self.directory / name).write_bytes(mended)
            names += [name, f"out/{index}.binpb"]
        oracle = self.programs.get("oracle")
        done = subprocess.run(
            [oracle, self.programs.protobuf_include, ROOT_FILE, schema.root.name, *names],
            cwd=self.directory,
            capture_output=True,
            check=False,
        )
        if done.returncode != 0:
            raise Failure(f"the oracle exits {done.returncode}: {done.stderr!r}")
        lines = done.stdout.decode(errors="replace").split("\n")[:-1]
        return [Reference(*line.split("\t", 1)) for line in lines]

    def _ask_cfgc(self, schema: Schema, emit: str, indices: list[int]) -> dict[int, Answer]:
        """After a crash it asks again, by halves, to find the configs that cause it."""
        if not indices:
            return {}
        names = [f"{index}.txtpb" for index in indices]
        try:
            done = subprocess.run(
                [self.cfgc, *cfgc_options(schema, emit), "--output-dir=out", *names],
                cwd=self.directory,
                capture_output=True,
                timeout=_TIME_LIMIT_SECONDS,
                check=False,
            )
            status, log = done.returncode, done.stderr.decode(errors="replace")
        except subprocess.TimeoutExpired:
            status, log = -1, "out of time"

        if status < 0 and len(indices) == 1:
            return {indices[0]: Answer(crash=f"status {status}\n{log}")}
        if status < 0:
            half = len(indices) // 2
            first = self._ask_cfgc(schema, emit, indices[:half])
            return first | self._ask_cfgc(schema, emit, indices[half:])

        answers = {index: Answer() for index in indices}
        errors = list(_ERROR.finditer(log))
        if status != bool(errors):
            raise Failure(f"cfgc exits {status}:\n{log[:2000]}")
        for error in errors:
            answers[int(error[1])].rules.add(error[2])
            answers[int(error[1])].errors.append(error[0])
        for index, answer in answers.items():
            with suppress(FileNotFoundError):
                answer.output = (self.directory / f"out/{index}.{emit}").read_bytes()
        return answers
