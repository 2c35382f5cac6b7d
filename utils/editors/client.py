"""A client of the Language Server Protocol, for the tests and the benchmark."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

Json = Any

#: What a modern editor announces, as far as cfgc cares.
FULL_CAPABILITIES = {
    "textDocument": {
        "completion": {
            "completionItem": {"snippetSupport": True, "documentationFormat": ["markdown"]}
        },
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True},
    },
    "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}},
}


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        #: The last that the server has published for each URI.
        self.published: dict[str, Json] = {}
        self._ids = count(1000)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method: str, parameters: Json = None, **members: Json) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": parameters, **members}
        self.write(frame(json.dumps(message).encode()))

    def receive(self) -> Json:
        """Fails on any output that is not a message."""
        output = self.process.stdout
        assert output
        header = output.readline()
        if not header.startswith(b"Content-Length: ") or output.readline() != b"\r\n":
            raise ConnectionError(f"the server wrote {header!r} in place of a header")
        message = json.loads(output.read(int(header.split()[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        return message

    def exchange(self, method: str, parameters: Json = None) -> list[Json]:
        """Sends a request, and gives all that arrives up to its reply."""
        self.notify(method, parameters, id=(number := next(self._ids)))
        messages = [self.receive()]
        while messages[-1].get("id") != number:
            messages.append(self.receive())
        return messages

    def request(self, method: str, parameters: Json = None) -> Json:
        return self.exchange(method, parameters)[-1]["result"]

    def initialize(self, capabilities: Json = FULL_CAPABILITIES) -> None:
        self.request("initialize", {"capabilities": capabilities})
        self.notify("initialized", {})

    def open(self, uri: str, text: str) -> None:
        item = {"uri": uri, "languageId": "textproto", "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri: str, version: int, *changes: Json) -> None:
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def stop(self) -> int:
        """Gives the exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait()
