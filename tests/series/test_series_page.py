"""The examples in `docs/writers/series.md`. A fence that names a file is saved as that file."""

import re
from pathlib import Path

import pytest

from books import ROOT, outline
from turnto import load
from turnto.cli.main import run
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document

PAGE = (ROOT / "docs/writers/series.md").read_text(encoding="utf-8")


@pytest.mark.printing
def test_the_examples_hold(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"(?ms)^```\w+ (\S+)\n(.*?)^```", PAGE):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    assert run(["test", "shores", "--strict"]) == 0
    capsys.readouterr()
    [(command, output)] = re.findall(r"(?ms)^\$ turnto (.*?)\n(.*?)^```", PAGE)
    assert (run(command.split()), capsys.readouterr().out) == (0, output)

    table = PAGE.partition("| On paper |")[2].partition("\n\n")[0]
    rows = re.findall(r"\| `(.*)` \| (.*) \|", table)
    assert rows
    for line, wording in rows:
        Path("shores/coast/z.turn").write_text(f"== 99\n{line}", encoding="utf-8")
        book = load("shores")
        printed = make_document(book, number_paragraphs(book)).sections[-1]
        assert " ".join(outline(printed.blocks)) == wording.replace("*", "")
