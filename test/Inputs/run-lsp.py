"""Plays the lines of a test that start with `> ` against `cfgc lsp`, in the working directory.

Each line is a method of Editor and its argument. Its name prints, and then its answer.
In a text, `^` places the cursor and backslash escapes are Python's. Positions print from 1.
"""

import json
import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "utils"))

from editors.client import FULL_CAPABILITIES, Client, frame

CAPABILITIES = {
    "full": FULL_CAPABILITIES,
    "plain": {},
    "utf-8": {**FULL_CAPABILITIES, "general": {"positionEncodings": ["utf-16", "utf-8"]}},
}


def unescape(text):
    return text.encode("latin-1", "backslashreplace").decode("unicode_escape")


def uri_of(name):
    return Path(name).absolute().as_uri()


def name_of(uri):
    return os.path.relpath(unquote(uri.removeprefix("file://")))


def show_range(span):
    return "-".join(f"{span[e]['line'] + 1}:{span[e]['character'] + 1}" for e in ("start", "end"))


class Editor:
    client = None

    def start(self, arguments="full"):
        """Takes a key of CAPABILITIES, or `silent` not to initialize, and options of cfgc."""
        self.stop()
        kind, *options = arguments.split()
        self.client = Client(["cfgc", "lsp", *options])
        self.encoding, self.unit = ("utf-8", 1) if kind == "utf-8" else ("utf-16-le", 2)
        self.texts, self.version = {}, 0
        if kind != "silent":
            self.client.initialize(CAPABILITIES[kind])

    def stop(self):
        assert not self.client or self.client.stop() == 0

    def _position(self, offset):
        *lines, last = re.split(r"\r\n|\r|\n", self.texts[self.uri][:offset])
        return {"line": len(lines), "character": len(last.encode(self.encoding)) // self.unit}

    def _offset(self, position):
        offsets = range(len(self.texts[self.uri]) + 1)
        return max(offset for offset in offsets if self._position(offset) == position)

    def _replace(self, begin, end, new):
        span = {"start": self._position(begin), "end": self._position(end)}
        self.version += 1
        self.client.change(self.uri, self.version, {"range": span, "text": new})
        old = self.texts[self.uri]
        self.texts[self.uri] = old[:begin] + new + old[end:]

    def _apply(self, edits):
        for edit in reversed(edits):
            span = edit["range"]
            self._replace(self._offset(span["start"]), self._offset(span["end"]), edit["newText"])
        self.show()

    def _ask(self, method, **parameters):
        parameters |= {"textDocument": {"uri": self.uri}, "position": self._position(self.cursor)}
        return self.client.request(f"textDocument/{method}", parameters)

    def open(self, name):
        """Also goes back to a file that is open."""
        self.uri, self.cursor = uri_of(name), 0
        if self.uri not in self.texts:
            self.texts[self.uri] = Path(name).read_bytes().decode() if Path(name).is_file() else ""
            self.client.open(self.uri, self.texts[self.uri])

    def close(self):
        del self.texts[self.uri]
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def save(self):
        Path(name_of(self.uri)).write_bytes(self.texts[self.uri].encode())
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.uri}})

    def write(self, arguments):
        """Another program writes a file, unnoticed."""
        name, text = arguments.split(" ", 1)
        self._settle()
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(unescape(text))

    def move(self, arguments):
        self._settle()
        os.rename(*arguments.split())

    def notice(self, name):
        changes = [{"uri": uri_of(name), "type": 2}]
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def text(self, text):
        self.cursor = max(unescape(text).find("^"), 0)
        self._replace(0, len(self.texts[self.uri]), unescape(text).replace("^", ""))

    def edit(self, arguments):
        old, new = map(unescape, arguments.split(" => "))
        begin = self.texts[self.uri].index(old)
        self.cursor = begin + max(new.find("^"), 0)
        self._replace(begin, begin + len(old), new.replace("^", ""))

    def at(self, context):
        context = unescape(context)
        self.cursor = self.texts[self.uri].index(context.replace("^", "")) + context.index("^")

    def show(self):
        print(json.dumps(self.texts[self.uri]))

    def _settle(self):
        """The diagnostics of an edit come after the next reply at the latest."""
        return [m for _ in range(2) for m in self.client.exchange("test/wait")[:-1]]

    def diagnostics(self):
        self._settle()
        for uri, published in sorted(self.client.published.items()):
            for found in published["diagnostics"]:
                severity = ["error", "warning", "note"][found["severity"] - 1]
                place = f"{name_of(uri)}:{show_range(found['range'])}"
                print(f"{place}: {severity}: {found['message']} [{found['code']}]", end="")
                print(" (struck out)" if found.get("tags") == [2] else "")
                for note in found.get("relatedInformation", []):
                    uri_of_note, span = note["location"]["uri"], note["location"]["range"]
                    print(f"  {name_of(uri_of_note)}:{show_range(span)}: {note['message']}")

    def _completions(self, text):
        if text:
            self.text(text)
        return self._ask("completion")

    def complete(self, text=""):
        found = self._completions(text)
        labels = [item["label"] for item in sorted(found["items"], key=lambda i: i["sortText"])]
        print(f"({' '.join(labels)})" + (" and more" if found["isIncomplete"] else ""))

    def _item(self, label):
        (item,) = (item for item in self._completions("")["items"] if item["label"] == label)
        return item

    def item(self, label):
        print(json.dumps(self._item(label)))

    def accept(self, label):
        self._apply([self._item(label)["textEdit"]])

    def hover(self, context):
        self.at(context)
        found = self._ask("hover")
        print(found and f"{show_range(found['range'])} {json.dumps(found['contents']['value'])}")

    def definition(self, context):
        self.at(context)
        if not (found := self._ask("definition")):
            return print(None)
        name = name_of(found["uri"])
        line = Path(name).read_text().splitlines()[found["range"]["start"]["line"]]
        return print(f"{name}:{show_range(found['range'])}: {line.strip()}")

    def _actions(self, only=""):
        span = {"start": self._position(self.cursor), "end": self._position(self.cursor)}
        context = {"diagnostics": []} | ({"only": [only]} if only else {})
        return self._ask("codeAction", range=span, context=context)

    def actions(self, only=""):
        for action in self._actions(only):
            print(f"{action['kind']}{' preferred' * action['isPreferred']}: {action['title']}")

    def apply(self, title):
        (action,) = (action for action in self._actions() if action["title"] == title)
        self._apply(action["edit"]["changes"][self.uri])

    def format(self):
        edits = self._ask("formatting", options={"tabSize": 8, "insertSpaces": False})
        print("edits:", [show_range(edit["range"]) for edit in edits])
        self._apply(edits)

    def symbols(self):
        def show(symbols, indent):
            for symbol in symbols:
                spans = map(show_range, (symbol["range"], symbol["selectionRange"]))
                print(f"{indent}{symbol['name']}", *spans)
                show(symbol["children"], indent + "- ")

        show(self._ask("documentSymbol"), "")

    def folds(self):
        for fold in self._ask("foldingRange"):
            print(f"{fold['startLine'] + 1}-{fold['endLine'] + 1} {fold.get('kind', '')}")

    def raw(self, body):
        """Sends bytes as one message, and prints all that comes of it. `@` is the directory."""
        body = re.sub(r"<(\d+)\*(.)>", lambda match: int(match[1]) * match[2], body)
        self.client.write(frame(unescape(body.replace("@", uri_of("."))).encode("latin-1")))
        for message in self._settle():
            print(json.dumps(message))


editor = Editor()
for line in re.findall(r"(?m)^> (.*)", Path(sys.argv[1]).read_text()):
    command, _, argument = line.partition(" ")
    if not editor.client and command != "start":
        editor.start()
    print(f"-- {command}")
    getattr(editor, command)(*([argument] if argument else []))
print("-- end")
editor.stop()
