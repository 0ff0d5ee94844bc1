"""The Review pane: one open question at a time, its answers, and how much is enforced."""

from turnto.editor.fixes import asking_for_review
from turnto.editor.hover import section_at
from turnto.editor.review import answered_alike, as_edits, index_from, paragraph_around, place_of
from turnto.ide.query import Query, Route
from turnto.recognition.review.questions import Option, Question, options_for, questions_of
from turnto.recognition.review.tally import tally_of


def _review(query: Query) -> object:
    """Null until the book has been read."""
    book, cache, kind = query.snapshot.book, query.snapshot.cache, query.text("kind", "")
    if (everything := query.in_time(lambda: questions_of(book, cache))) is None:
        return None
    kinds = [each.finding.kind for each in everything]
    tally = tally_of(book, cache, kinds) if book.review_levels or kinds else {}
    listed = [each for each in everything if kind in ("", each.finding.kind)]
    index = 0
    if listed and "line" in query.fields:
        index = index_from(query.snapshot, listed, query.cursor(), query.number("step", 0))
    return {
        "asks": bool(book.review_levels),
        "hasRules": bool(book.rules.files),
        "kinds": [{"kind": name, **each._asdict()} for name, each in tally.items()],
        "index": index,
        "count": len(listed),
        "question": _question(query, listed[index], everything) if listed else None,
    }


def _question(query: Query, question: Question, everything: list[Question]) -> object:
    snapshot, finding = query.snapshot, question.finding
    (options,) = options_for(snapshot.book, snapshot.cache, [question])
    section = snapshot.book.summary_at(finding.span)
    said = [finding.hint] if finding.code == "unenforced" else [finding.message, finding.hint]
    return {
        "place": query.place(place_of(snapshot, question)),
        "about": query.place(snapshot.range_of(question.about)),
        "top": query.place(snapshot.range_of(finding.span._replace(row=1, column=1, length=0))),
        "paragraph": "§ " * bool(section and section.paragraph)
        + section_at(snapshot, finding.span),
        "kind": finding.kind,
        "doubt": " ".join(each.render(query.language) for each in said if each),
        "lines": [
            {"kind": kind, "stretches": [*map(list, stretches)]}
            for kind, stretches in paragraph_around(question)
        ],
        "likeness": question.likeness,
        "alike": sum(each.likeness == question.likeness for each in everything),
        "options": [_option(query, each) for each in sorted(options, key=_rank)],
    }


def _rank(option: Option) -> tuple[bool, bool]:
    """Enter takes the first, and must not dismiss a mechanic just because no answer is ready."""
    return option.key == "dismiss", bool(option.trial.errors)


def _option(query: Query, option: Option) -> object:
    return {
        "key": option.key,
        "title": option.title.render(query.language),
        "effects": [each._asdict() for each in option.trial.effects],
        "declarations": [each.line for each in option.change.declarations],
        "errors": [each.render(query.language) for each in option.trial.errors],
        "warnings": [each.render(query.language) for each in option.trial.warnings],
        "edits": query.edits(as_edits(query.snapshot, [option.change])),
    }


def _alike(query: Query) -> object:
    """All that can take the answer `key`, and the edits for those that are not `left` out."""
    snapshot, left = query.snapshot, query.field("left", list, [])
    everything, likeness = questions_of(snapshot.book, snapshot.cache), query.text("likeness")
    alike = [each for each in everything if each.likeness == likeness]
    found = answered_alike(snapshot, alike, query.text("key"))
    changes = [each.change for nth, (_, each) in enumerate(found) if nth not in left]
    return {
        "places": [
            {
                "paragraph": section_at(snapshot, question.finding.span),
                "stretches": [
                    [*each]
                    for _, stretches in paragraph_around(question)
                    if any(each.is_marked for each in stretches)
                    for each in stretches
                ],
                "does": " ".join(each.does for each in option.trial.effects),
            }
            for question, option in found
        ],
        "others": len(alike) - len(found),
        "edits": query.edits(as_edits(snapshot, changes)),
    }


def _begin(query: Query) -> object:
    return query.edits([asking_for_review(query.snapshot)])


ROUTES: dict[str, Route] = {"review": _review, "review-alike": _alike, "review-begin": _begin}
