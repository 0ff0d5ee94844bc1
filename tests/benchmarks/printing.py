"""A PDF against bare WeasyPrint and Typst, and a series on two cores against one."""

import json
import os
import sys

from pypdf import PdfReader

import turnto
from benchmarks.equivalents import Tale
from benchmarks.measuring import TURNTO, cost, head, in_turn, row
from benchmarks.plain_pages import FONTS, as_html, as_typst, numbered_texts

PARAGRAPHS, GOAL = 400, 1.2
BOOKS, PARAGRAPHS_IN_EACH, SERIES_GOAL = 6, 200, 0.6
_WEASYPRINT = "import sys, weasyprint; weasyprint.HTML(sys.argv[1]).write_pdf(sys.argv[2])"
_TYPST = """
import sys, typst
typst.compile(sys.argv[1], sys.argv[2], font_paths=[sys.argv[3]], ignore_system_fonts=True)
"""


def run(folder):
    one_book(folder)
    series(folder / "series")


def one_book(folder):
    story, page, source = (folder / f"tale.{each}" for each in ("turn", "html", "typ"))
    story.write_text(Tale(PARAGRAPHS).turn(), encoding="utf-8")
    texts = numbered_texts(turnto.load(story))
    page.write_text(as_html(texts), encoding="utf-8")
    source.write_text(as_typst(texts), encoding="utf-8")
    pdfs = [folder / f"{each}.pdf" for each in ("tale", "weasyprint", "typst")]
    costs = in_turn(
        [TURNTO, "build", story, "--to", "pdf", "--out", folder],
        [sys.executable, "-c", _WEASYPRINT, page, pdfs[1]],
        [sys.executable, "-c", _TYPST, source, pdfs[2], FONTS],
        times=2,
    )
    head(f"PDF of {PARAGRAPHS} paragraphs", "Pages", "Time", "Memory", "Turnto's ratio", "Goal")
    programs = {"Turnto": "", "Bare WeasyPrint": GOAL, "Typst": ""}
    for (name, goal), pdf, its in zip(programs.items(), pdfs, costs, strict=True):
        figures = [f"{its.seconds:.2f} s", f"{its.megabytes:,.0f} MB"]
        ratio = f"{costs[0].seconds / its.seconds:.2f}"
        row(name, len(PdfReader(pdf).pages), *figures, ratio, goal)


def series(folder):
    names = [f"book{each}" for each in range(BOOKS)]
    for seed, name in enumerate(names):
        (folder / name).mkdir(parents=True)
        text = Tale(PARAGRAPHS_IN_EACH, seed).turn()
        (folder / name / "story.turn").write_text(text, encoding="utf-8")
    (folder / "series.toml").write_text(f"books = {json.dumps(names)}\n", encoding="utf-8")
    cores = sorted(os.sched_getaffinity(0))
    build = [TURNTO, "build", folder, "--to", "pdf", "--out", folder / "dist", "--format", "json"]
    one, two = (cost(*build, cores=cores[:count]).seconds for count in (1, 2))
    head("Series", "One core", "Two cores", "Ratio", "Goal")
    times = [f"{one:.1f} s", f"{two:.1f} s", f"{two / one:.2f}"]
    row(f"{BOOKS} books of {PARAGRAPHS_IN_EACH} paragraphs", *times, SERIES_GOAL)
