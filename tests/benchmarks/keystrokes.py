"""From a keystroke to fresh findings, in a real `turnto lsp` and in the IDE in Chromium."""

import json
import subprocess
import time
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.equivalents import Tale
from benchmarks.ide_map import launch_chromium
from benchmarks.measuring import TURNTO, cost, head, row
from ide.window import Served, Window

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

# The list of problems quotes what follows each of these, so every letter changes it.
IN_THE_IDE = {"Prose": ("Turn to ", "765"), "A link": ("[[p7777]]", "654")}
_WATCH = """() => {
  window.shown = new Promise((done) => {
    let began;
    const note = (event) => { began = event.timeStamp; };
    addEventListener("keydown", note, { once: true, capture: true });
    const changes = { subtree: true, childList: true, characterData: true };
    const observer = new MutationObserver(() => {
      if (began) done(performance.now() - began), observer.disconnect();
    });
    observer.observe(document.querySelector("#problems"), changes);
  });
}"""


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


def _in_the_ide(browser, folder):
    served = Served(folder, stderr=subprocess.DEVNULL)
    context = browser.new_context(viewport={"width": 1440, "height": 860}, locale="en-GB")
    try:
        page = Window(context, served).page
        times = {}
        for turn, (kind, (opening, letters)) in enumerate(IN_THE_IDE.items()):
            page.locator(".paragraph-row").nth(5 + turn).click()
            page.locator("#pane-editor .cm-content").focus()
            for key in ("ArrowDown", "Home", "Enter", "ArrowUp"):
                page.keyboard.press(key)
            page.keyboard.insert_text(opening)
            for _ in range(opening.count("]")):
                page.keyboard.press("ArrowLeft")
            page.wait_for_timeout(6000)
            times[kind] = []
            for key in [*letters, *["Backspace"] * len(letters)] * 3:
                page.evaluate(_WATCH)
                page.keyboard.press(key)
                times[kind].append(page.evaluate("shown") / 1000)
                page.wait_for_timeout(100)
        return times
    finally:
        context.close()
        served.kill()


def _rows(results):
    for kind, first in results[0].items():
        figures = (of(each[kind]) for each in results for of in (median, max))
        row(kind, len(first), *(f"{each * 1000:.0f}" for each in figures))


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
    titles = [f"{layout}: {figure}, ms" for layout in layouts for figure in ("median", "worst")]
    head(f"`turnto lsp`, {PARAGRAPHS:,} paragraphs", "Keystrokes", *titles)
    _rows([typed for _, typed in results])
    one, many = (f"{whole * 1000:.0f}" for whole, _ in results)
    row("A whole `turnto check`, as a process", "", one, "", many, "")
    head("The IDE, from the key to a changed list of problems", "Keystrokes", *titles)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        _rows([_in_the_ide(browser, folder / each) for each in ("one", "many")])
