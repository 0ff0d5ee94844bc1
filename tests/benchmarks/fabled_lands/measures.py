"""What can be measured of the converted series without reading it."""

import re
from collections import Counter
from difflib import SequenceMatcher

import turnto
from benchmarks.fabled_lands.nodes import Node
from benchmarks.measuring import head, row
from books import outline
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document

_MAX_CHOICES = 300


def report_coverage(world, paragraphs):
    head("Book", "Sections", "Wholly enforced", "Share")
    for number in [*(n for n, book in world.books.items() if book.sections), None]:
        own = [each for key, each in paragraphs.items() if number in (None, key.split("/")[0])]
        whole = sum(not each.faults for each in own)
        row(number or "All", f"{len(own):,}", f"{whole:,}", f"{whole / len(own):.2%}")
    head("Not enforced", "Why")
    for key, paragraph in paragraphs.items():
        if paragraph.faults:
            row(key, "; ".join(paragraph.faults))
    print(f"\nSections whose markup was corrected: {len(world.corrected)}.")


def report_findings(series):
    """Returns whether the series can be built."""
    findings = turnto.check(series)
    head("Finding", "Severity", "Count")
    for (code, severity), count in Counter((f.code, f.severity) for f in findings).most_common():
        row(f"`{code}`", severity, count)
    return not any(finding.severity == "error" for finding in findings)


def compare_words(books, series):
    """For each section: the XML's words, those that paper leaves out, and those that it adds."""
    numbers = number_paragraphs(series)
    for book in books.values():
        if not book.sections:
            continue
        (volume,) = [each for each in series.volumes if each.folder == book.name]
        printed = {}
        for section in make_document(series, numbers, volume).sections:
            name = (section.key or "").rpartition("/")[2]
            printed.setdefault(name, []).extend(_words(" ".join(outline(section.blocks))))
        for name, root in book.sections.items():
            written = _words(_spaced_text(root))
            runs = SequenceMatcher(None, written, printed[name], autojunk=False)
            edits = [edit for edit in runs.get_opcodes() if edit[0] != "equal"]
            lost = [word for _, a, b, _, _ in edits for word in written[a:b]]
            added = [word for _, _, _, a, b in edits for word in printed[name][a:b]]
            yield f"{book.number}/{name}", written, lost, added


def report_words(books, series):
    compared = list(compare_words(books, series))
    written, lost, added = (sum(len(each[n]) for each in compared) for n in (1, 2, 3))
    changed = [key for key, _, missing, _ in compared if missing]
    head("Words in the XML", "Printed in their order", "Sections with all", "Words added")
    kept = f"{written - lost:,} ({1 - lost / written:.2%})"
    row(f"{written:,}", kept, f"{len(compared) - len(changed):,}", f"{added:,}")


def report_playtests(books, series, runs):
    visited = set()
    head("Start", "Readers", "Choices", "Died", "Other ending", "Still playing", "Stuck", "Faults")
    troubles = []
    for book in books.values():
        if book.sections:
            played = turnto.playtest(
                series, runs=runs, book=book.name, max_choices=_MAX_CHOICES, jobs=None
            ).to_json()
            endings = [played["endings"][name] for name in ("death", "end", "unfinished", "stuck")]
            figures = (runs, played["choices"], *endings, played["faulted"])
            row(f"Book {book.number}", *(f"{figure:,}" for figure in figures))
            visited |= {name for name, readers in played["visits"].items() if readers}
            troubles += played["stuck"] + played["faults"]
    print(f"\nSections visited: {len(visited):,}.")
    for trouble in troubles:
        print(f"{trouble['paragraph']}: {trouble['message']} Readers: {trouble['runs']}.")


def _spaced_text(node):
    if node.tag == "effect":
        return ""
    parts = [_spaced_text(each) if isinstance(each, Node) else each for each in node.children]
    return ("" if node.tag in ("i", "b") else " ").join(["", *parts, ""])


def _words(text):
    return re.findall(r"[^\W_]+", text.replace("{box}", "").lower())
