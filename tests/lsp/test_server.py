"""`turnto lsp` as an editor meets it: a process on standard input and output."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from books import write_files
from forking import Forked

STORY = "! слово Якорь\n== пристань\n* 🔔 Плыть -> море\n! получить Якорь\n"
OTHER = "== море\n! если есть Якорь -> пристань\n! конец\n"


class Editor:
    def __init__(self, folder, encoding, has_root, is_forked):
        self.folder, self.count, self.notices = folder, 0, []
        arguments = ["lsp", "--stdio"]
        if is_forked:
            self.process = Forked(arguments)
        else:
            command = [Path(sys.executable).with_name("turnto"), *arguments]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        capabilities = {"general": {"positionEncodings": [encoding]}}
        watching = {"dynamicRegistration": True, "relativePatternSupport": True}
        capabilities["workspace"] = {"didChangeWatchedFiles": watching}
        root = folder.as_uri() if has_root else None
        self.ask("initialize", processId=None, rootUri=root, capabilities=capabilities)
        self.tell("initialized")

    def document(self, name):
        return {"uri": (self.folder / name).as_uri()}

    def tell(self, method, id=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params} | (
            {"id": id} if id else {}
        )
        body = json.dumps(message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))

    def ask(self, method, **params):
        self.count += 1
        self.tell(method, self.count, **params)
        while (message := self.receive()).get("id") != self.count:
            self.notices.append(message)
        return message.get("error") or message["result"]

    def ask_at(self, method, name, line, character, **params):
        position = {"line": line, "character": character}
        return self.ask(
            f"textDocument/{method}", textDocument=self.document(name), position=position, **params
        )

    def open(self, name):
        text = (self.folder / name).read_bytes().decode()
        self.tell(
            "textDocument/didOpen",
            textDocument=self.document(name) | {"languageId": "turnto", "version": 1, "text": text},
        )

    def findings(self, name):
        while True:
            message = self.notices.pop(0) if self.notices else self.receive()
            if message.get("params", {}).get("uri") == self.document(name)["uri"]:
                return message["params"]["diagnostics"]


@pytest.fixture
def start(tmp_path):
    (folder := tmp_path / "моя книга").mkdir()
    (folder / "a.turn").write_text(STORY + "! конец\n", encoding="utf-8")
    (folder / "b.turn").write_text(OTHER, encoding="utf-8")
    editors = []

    def begin(encoding="utf-16", files=None, has_root=True, is_forked=True):
        write_files(folder, files or {})
        editors.append(editor := Editor(folder, encoding, has_root, is_forked))
        editor.open("a.turn")
        return editor

    yield begin
    for editor in editors:
        editor.ask("shutdown")
        editor.tell("exit")
        with editor.process.stdout:
            editor.process.stdin.close()
            assert editor.process.stdout.read() == b""
        editor.process.wait()


def span(line, first, last):
    return {"start": {"line": line, "character": first}, "end": {"line": line, "character": last}}


@pytest.mark.parametrize(
    ("encoding", "first", "last"), [("utf-16", 14, 18), ("utf-8", 21, 29), ("utf-32", 13, 17)]
)
def test_positions_after_emoji_and_cyrillic(start, encoding, first, last):
    editor = start(encoding)
    (found,) = editor.ask_at("definition", "a.turn", 2, first)
    assert found["uri"] == editor.document("b.turn")["uri"]
    changes = editor.ask_at("rename", "a.turn", 2, last, newName="океан")["changes"]
    assert changes[editor.document("a.turn")["uri"]] == [
        {"range": span(2, first, last), "newText": "океан"}
    ]
    assert len(changes) == 2


def test_findings_follow_typing_and_reach_other_files(start):
    editor = start(is_forked=False)
    assert editor.findings("a.turn") == []
    document = editor.document("a.turn")
    for version, text, end in ((2, "порт", 11), (3, "пристань", 7)):
        change = {"range": span(1, 3, end), "text": text}
        editor.tell(
            "textDocument/didChange",
            textDocument=document | {"version": version},
            contentChanges=[change],
        )
        found = [(each["code"], each["range"]) for each in editor.findings("b.turn")]
        assert found == [("unknown-paragraph", span(1, 21, 29))] * (text == "порт")


def test_every_request_is_answered(start):
    editor = start()
    document = editor.document("a.turn")

    def ask(method, **params):
        return editor.ask(f"textDocument/{method}", textDocument=document, **params)

    assert "Где проверяют: море" in editor.ask_at("hover", "a.turn", 0, 9)["contents"]["value"]
    assert (
        len(editor.ask_at("references", "a.turn", 0, 9, context={"includeDeclaration": False})) == 2
    )
    assert [each["label"] for each in editor.ask_at("completion", "a.turn", 2, 14)] == [
        "пристань",
        "море",
    ]
    assert editor.ask_at("prepareRename", "a.turn", 0, 9) == span(0, 8, 13)
    assert "уже занято" in editor.ask_at("rename", "a.turn", 1, 4, newName="море")["message"]
    assert [each["name"] for each in ask("documentSymbol")] == ["Якорь", "пристань"]
    assert ask("foldingRange") == [{"startLine": 1, "endLine": 4}]
    # "!" and "слово" and "Якорь", each as its distance from the last and its length.
    data = ask("semanticTokens/full")["data"]
    assert [data[at : at + 3] for at in (0, 5, 10)] == [[0, 0, 1], [0, 2, 5], [0, 6, 5]]
    editor.tell(
        "textDocument/didChange",
        textDocument=document | {"version": 2},
        contentChanges=[{"text": STORY + "-> мор"}],
    )
    actions = ask("codeAction", range=span(4, 3, 3), context={"diagnostics": []})
    assert [each["title"] for each in actions] == ["Заменить на «море»", "Создать параграф «мор»"]


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-16", "\n"), ("utf-8", "\r\n"), ("utf-32", "\r")]
)
def test_only_line_feeds_and_returns_end_a_line(start, encoding, end):
    codec, size = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}.get(
        encoding, ("utf-32-le", 4)
    )
    odd = [f"Тут{sign}море 🔔{sign}[[море]]" for sign in "\u2028\u2029\x85\x0b\x0c\x1c\x1e"]
    lines = ["== пристань", *odd, "🔔 тихое море", "-> море\x0c"]
    editor = start(encoding, {"a.turn": end.join(lines)})
    document = editor.document("a.turn")

    def at(line, words):
        return span(line, *[len(words.encode(codec)) // size] * 2)

    changes = [
        {"range": at(8, "🔔 тихое"), "text": f" [[море]]{end}Это"},
        {"range": at(1, "Тут\u2028море 🔔"), "text": "!"},
        # A column past the end of a line stands for that end.
        {"range": span(9, 99, 99), "text": "."},
    ]
    editor.tell(
        "textDocument/didChange", textDocument=document | {"version": 2}, contentChanges=changes
    )
    lines[8:9] = ["🔔 тихое [[море]]", "Это море."]
    lines[1] = lines[1].replace("🔔", "🔔!")
    expected = [re.sub(r"(\[\[|-> )море", r"\1океан", each) for each in lines]
    edits = editor.ask_at("rename", "a.turn", 10, 3, newName="океан")["changes"][document["uri"]]
    for each in edits:
        first, last = each["range"]["start"], each["range"]["end"]
        old = lines[first["line"]].encode(codec)
        before, after = old[: first["character"] * size], old[last["character"] * size :]
        lines[first["line"]] = before.decode(codec) + each["newText"] + after.decode(codec)
    assert lines == expected


@pytest.mark.parametrize("has_root", [True, False])
def test_a_subfolder_is_found_and_watched(start, tmp_path, has_root):
    (tmp_path / "моя книга" / "b.turn").unlink()
    editor = start(files={"часть/b.turn": OTHER}, has_root=has_root)
    patterns = []
    while (message := editor.receive())["method"] == "client/registerCapability":
        (registration,) = message["params"]["registrations"]
        assert registration["method"] == "workspace/didChangeWatchedFiles"
        patterns += [each["globPattern"] for each in registration["registerOptions"]["watchers"]]
    assert message["params"]["diagnostics"] == []
    pattern = "**/*.{turn,rules,walk,toml}"
    beyond_root = {"baseUri": editor.folder.as_uri(), "pattern": pattern}
    assert (pattern if has_root else beyond_root) in patterns

    (editor.folder / "часть/b.turn").write_text("== река\n! конец\n", encoding="utf-8")
    changed = editor.document("часть/b.turn") | {"type": 2}
    editor.tell("workspace/didChangeWatchedFiles", changes=[changed])
    assert "unknown-paragraph" in [each["code"] for each in editor.findings("a.turn")]


def test_selected_words_are_offered_the_command_that_they_state(start):
    text = '! item net "a net"\n== a\n🔔 You may take the net. Rain falls.\n! end\n'
    editor = start("utf-16", {"a.turn": text})

    def actions(start, end):
        asked = {"range": span(2, start, end), "context": {"diagnostics": []}}
        found = editor.ask(
            "textDocument/codeAction", textDocument=editor.document("a.turn"), **asked
        )
        return [each for each in found if each["kind"] == "refactor.rewrite"]

    [action] = actions(10, 23)
    assert action["title"] == "Write as [[(may) take the net ! gain net]]"
    [[edit]] = action["edit"]["changes"].values()
    assert edit == {"range": span(2, 11, 23), "newText": "[[(may) take the net ! gain net]]"}
    assert actions(25, 35) == actions(12, 12) == []


def test_a_fix_may_delete_a_whole_line(start):
    editor = start("utf-16", {"a.turn": "! review\n== 1\n// CHECK: 🔔 Is it so?\n! end\n"})
    asked = {"range": span(2, 0, 0), "context": {"diagnostics": []}}
    [action] = editor.ask(
        "textDocument/codeAction", textDocument=editor.document("a.turn"), **asked
    )
    [[edit]] = action["edit"]["changes"].values()
    assert action["diagnostics"][0]["code"] == "unsettled"
    assert edit == {"range": {**span(2, 0, 0), "end": {"line": 3, "character": 0}}, "newText": ""}
