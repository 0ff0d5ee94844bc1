"""From a keystroke to fresh findings, in a real `turnto lsp`, beside a whole `check`."""

import json
import subprocess
import time
from statistics import median

from benchmarks.equivalents import Tale
from benchmarks.measuring import TURNTO, cost, head, row

PARAGRAPHS = 4000
FILES = 40
# Each is typed a letter at a time, in that many paragraphs: the place, the letters and the count.
TYPING = {
    "Prose": ("end of prose", " The rain goes on.", 3),
    "A new line": ("end of prose", "\n\n\n", 6),
    "A choice's words": ("choice", "Quietly ", 4),
    "A link, from `[[` to `]]`": ("end of prose", " [[Run -> p1234]]", 3),
    "A new choice": ("new line", "* (if has Word7) Go -> p321", 2),
    "A command": ("new line", "! gain 2 gold", 3),
    "A heading": ("new line", "== attic", 1),
    "A declaration": ("top", "! flag lit", 1),
}
# Until these letters are in, the line is only prose.
_UNTIMED = {"A heading": 3, "A declaration": 2}


class Editor:
    def __init__(self, folder):
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([TURNTO, "lsp", "--stdio"], stdin=pipe, stdout=pipe)
        self._version = 0
        self._send("initialize", {"rootUri": folder.as_uri(), "capabilities": {}}, id=1)
        self._receive()
        self._send("initialized", {})

    def open(self, path):
        self.lines, self._uri = path.read_text("utf-8").split("\n"), path.as_uri()
        document = {"uri": self._uri, "languageId": "turnto", "version": 0}
        self._send("textDocument/didOpen", {"textDocument": document | {"text": path.read_text()}})
        return self._findings()

    def change(self, start, end, text):
        """The seconds until the findings came, and the findings."""
        self._version += 1
        start, end = ({"line": line, "character": column} for line, column in (start, end))
        change = {"range": {"start": start, "end": end}, "text": text}
        document = {"uri": self._uri, "version": self._version}
        began = time.perf_counter()
        self._send("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        findings = self._findings()
        return time.perf_counter() - began, findings

    def close(self):
        self._send("shutdown", None, id=2)
        self._send("exit", None)
        self._process.communicate(timeout=60)

    def _send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self):
        output = self._process.stdout
        headers = dict(line.split(b": ") for line in iter(output.readline, b"\r\n"))
        return json.loads(output.read(int(headers[b"Content-Length"])))

    def _findings(self):
        while (params := self._receive().get("params", {})).get("uri") != self._uri:
            pass
        return params["diagnostics"]


def _place(lines, where, share):
    if where == "top":
        return 0, 0
    headings = [at for at, each in enumerate(lines[:-4]) if each.startswith("== ")]
    heading = next(at for at in headings[int(len(headings) * share) :] if lines[at + 3][:1] == "*")
    if where == "choice":
        return heading + 3, 2
    return (heading + 1, len(lines[heading + 1])) if where == "end of prose" else (heading + 2, 0)


def _type(editor, kind):
    """The time of each keystroke. What was typed is then deleted."""
    where, letters, count = TYPING[kind]
    seconds = []
    for turn in range(count):
        line, column = start = _place(editor.lines, where, (turn + 1) / (count + 1))
        is_own_line = where in ("new line", "top")
        if is_own_line:
            editor.change(start, start, "\n")
        for index, letter in enumerate(letters):
            taken, _ = editor.change((line, column), (line, column), letter)
            seconds += [taken] * (index >= _UNTIMED.get(kind, 0))
            line, column = (line + 1, 0) if letter == "\n" else (line, column + 1)
        _, findings = editor.change(start, (line + 1, 0) if is_own_line else (line, column), "")
        assert findings == []
    return seconds


def _measure(folder, texts):
    folder.mkdir()
    paths = [folder / f"{index:02}.turn" for index in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    whole = min(cost(TURNTO, "check", folder).seconds for _ in range(2))
    editor = Editor(folder)
    try:
        assert editor.open(paths[len(paths) // 2]) == []
        return whole, {kind: _type(editor, kind) for kind in TYPING}
    finally:
        editor.close()


def run(folder):
    text = Tale(PARAGRAPHS).turn()
    top, *paragraphs = text.split("\n== ")
    size = PARAGRAPHS // FILES
    parts = ["\n== ".join(["", *paragraphs[at : at + size]]) for at in range(0, PARAGRAPHS, size)]
    results = [
        _measure(folder / "one", [text]),
        _measure(folder / "many", [top + parts[0], *parts[1:]]),
    ]
    layouts = ("One file", f"{FILES} files")
    head(
        f"Keystroke, at {PARAGRAPHS:,} paragraphs",
        "Count",
        *(f"{layout}: {figure}, ms" for layout in layouts for figure in ("median", "worst")),
    )
    for kind in TYPING:
        times = [typed[kind] for _, typed in results]
        row(
            kind,
            len(times[0]),
            *(f"{of(each) * 1000:.0f}" for each in times for of in (median, max)),
        )
    row(
        "A whole `turnto check`",
        "",
        *(c for whole, _ in results for c in (f"{whole * 1000:.0f}", "")),
    )
