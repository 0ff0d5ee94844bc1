"""Follows each page from top to bottom in an empty folder, as a reader would.

The words after a fence's backticks say what is done with it:

    turn NAME           a whole book, saved as NAME/story.turn; it must have no errors
    turn NAME more      additions to that book; a paragraph replaces one of the same name
    turn NAME mistake   the same, but it must have errors, and lasts for one more example
    rules PATH          a rules file, saved there for the books that follow
    rules PATH more     additions to that file; the last book must still have no errors
    file PATH           any other file, saved there
    holds PATH          lines that the file must have
    printed A B         what those paragraphs of the last book print
    walk NAME           saved beside the last book, and played
    console             a `$ turnto …` line and all that it prints
    sh                  its `turnto` commands must succeed
    python              executed
    toml                a book.toml, which must be accepted
    toml NAME           the book.toml of that book from here on
    text                left alone

In a table whose last column is "Prints", the column before it holds a line that is printed with
the last book's declarations.
"""

import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from PIL import Image

import turnto
from books import ROOT, errors, manual_page, outline
from turnto.cli.main import run
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document
from turnto.paper.document import Option

GUIDES = ("guide", "start", "language", "heroes", "commands", "walks", "python", "bundle")
TOOLS = ("prove", "odds", "playtest", "style", "numbering", "printers")
SYSTEMS = (
    *("rules", "boards", "fabled-lands", "skill-stamina-luck", "skill-stamina-spells"),
    *("luck-numbers", "combat-ratio", "dark-sphere", "changing", "prose"),
)
PAGES = [ROOT / "README.md", *map(manual_page, (*GUIDES, *TOOLS, *SYSTEMS))]

EXAMPLE = re.compile(
    r"^```(?P<info>[^\n]*)\n(?P<body>.*?)^```$|\| Prints \|\n[-|]+\n(?P<rows>(?:\|[^\n]*\n)+)",
    re.MULTILINE | re.DOTALL,
)
ROW = re.compile(r"`(?P<line>[^`]+)` \|(?P<wording>[^|`]*)\|$", re.MULTILINE)


def turnto_says(command):
    program, *arguments = shlex.split(command)
    assert program == "turnto"
    output = io.StringIO()
    with redirect_stdout(output), redirect_stderr(output):
        status = run(arguments)
    return status, output.getvalue()


def merged(story, addition):
    """Declarations and pages go to the top, and paragraphs replace their namesakes."""
    head, paragraphs = "", {}
    for text in (story, addition):
        top, *rest = re.split(r"^(?=== )", text, flags=re.MULTILINE)
        head += top
        paragraphs |= {paragraph.split()[1]: paragraph for paragraph in rest}
    return head + "".join(paragraphs.values())


def section(book, name):
    assert errors(book) == []
    numbers = number_paragraphs(book)
    sections = make_document(book, numbers).sections
    return next(each for each in sections if each.number == numbers[name])


def as_text(printed):
    lines = [str(printed.number) + " ☐" * len(printed.boxes)]
    for block in printed.blocks:
        own = outline([block])
        if isinstance(block, Option):
            bullet = "• ☐" if block.text[0].box else "•"
            own = [f"{bullet} {own[0]}", *(f"  {line}" for line in own[1:])]
        lines += own
    return "\n".join(lines) + "\n"


class Reader:
    def __init__(self):
        self.folder = Path()
        self.story = ""

    def save(self, story):
        self.folder.mkdir(exist_ok=True)
        (self.folder / "story.turn").write_text(story, encoding="utf-8")
        for picture in re.findall(r"!\[.*?\]\((.*?)\)", story):
            Image.new("L", (8, 8)).save(self.folder / picture)

    def turn(self, body, name, mode=None):
        if self.folder != Path(name):
            self.folder, self.story = Path(name), ""
        story = merged(self.story, body) if mode else body
        self.save(story)
        if mode == "mistake":
            assert errors(self.folder)
        else:
            assert errors(self.folder) == []
            self.story = story

    def rules(self, body, name, mode=None):
        path = Path(name)
        path.parent.mkdir(exist_ok=True)
        above = path.read_text(encoding="utf-8") if mode else ""
        path.write_text(above + body, encoding="utf-8")
        if mode:
            assert errors(self.folder) == []

    def file(self, body, name):
        Path(name).write_text(body, encoding="utf-8")

    def holds(self, body, name):
        assert set(body.splitlines()) <= set(Path(name).read_text(encoding="utf-8").splitlines())

    def printed(self, body, *names):
        assert body == self.paragraphs(names)

    def paragraphs(self, names):
        book = turnto.load(self.folder)
        return "\n".join(as_text(section(book, name)) for name in names)

    def wording(self, line):
        self.save(f'{self.story}== example\n! allow dead-end\n{line}\n! end as ""\n')
        book = turnto.load(self.folder)
        self.save(self.story)
        return " ".join(outline(section(book, "example").blocks))

    def walk(self, body, name):
        path = self.folder / f"{name}.walk"
        path.write_text(body, encoding="utf-8")
        status, output = turnto_says(f"turnto test {self.folder} {path}")
        assert status == 0, output

    def console(self, body):
        command, _, expected = body.removeprefix("$ ").partition("\n")
        assert turnto_says(command)[1] == expected

    def sh(self, body):
        for command in re.findall(r"(?:^|&& )(turnto [^\n#&>]*)", body, re.MULTILINE):
            # The editor would serve until it is stopped.
            status, output = turnto_says(command + " --help" * command.startswith("turnto ide"))
            assert status == 0, output

    def python(self, body):
        exec(body, {})

    def toml(self, body, name=None):
        (folder := Path(name or "settings")).mkdir(exist_ok=True)
        if not name:
            (folder / "story.turn").write_text("== a\n! end")
        (folder / "book.toml").write_text(body, encoding="utf-8")
        assert errors(folder) == []

    def text(self, body):
        pass

    def follow(self, example):
        if example["rows"]:
            rows = list(ROW.finditer(example["rows"]))
            assert len(rows) == example["rows"].count("\n")
            for row in rows:
                assert row["wording"].strip() == self.wording(row["line"])
            return
        kind, *words = example["info"].split()
        getattr(self, kind)(example["body"], *words)
        if self.story and kind != "turn":
            self.save(self.story)


def case(page):
    """The pages that begin the manual build a whole book, with its PDF."""
    marks = [pytest.mark.printing] * (page.stem in ("README", "guide", "start"))
    return pytest.param(page, id=page.stem, marks=marks)


@pytest.mark.parametrize("page", [*map(case, PAGES)])
def test_the_examples_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    text = page.read_text(encoding="utf-8")
    reader = Reader()
    for example in EXAMPLE.finditer(text):
        try:
            reader.follow(example)
        except Exception as error:
            line = text.count("\n", 0, example.start()) + 1
            error.add_note(f"The example is in {page}, line {line}.")
            raise
