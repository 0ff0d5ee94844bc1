"""A Word file of 600 paragraphs, merged with few corrections and with many."""

import docx

import turnto
from benchmarks.measuring import TURNTO, cost, head, row
from long_books import long_book

PARAGRAPHS, GOAL = 600, 10


def run(folder):
    story = folder / "story.turn"
    story.write_text(long_book(PARAGRAPHS), encoding="utf-8")
    (sent,) = turnto.build(story, to="docx", out=folder)
    # The author's new paragraph changes every number.
    story.write_text(long_book(PARAGRAPHS) + "== late\nIt is late.\n! end\n", encoding="utf-8")
    head(f"Corrected paragraphs, of {PARAGRAPHS}", "Time", "Memory", "Goal")
    for count in (0, PARAGRAPHS // 10, PARAGRAPHS):
        file = docx.Document(sent)
        prose = [each for each in file.paragraphs if each.text[:1].islower() and " " in each.text]
        for each in prose[:count]:
            words = each.text.split(" ")
            each.text = " ".join([*words[:5], "corrected", *words[6:]])
        file.save(folder / "returned.docx")
        its = cost(TURNTO, "merge", story, folder / "returned.docx", "--dry-run")
        row(count, f"{its.seconds:.1f} s", f"{its.megabytes:,.0f} MB", f"{GOAL} s")
