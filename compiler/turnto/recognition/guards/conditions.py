"""What the words after an "if" ask, alone or joined by "and" and "or"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from turnto.recognition.actions import Test
from turnto.recognition.prose import Prose
from turnto.recognition.words.text import Stretch
from turnto.recognition.words.vocabulary import Vocabulary

TestReader = Callable[[Prose, Stretch], Test | None]
"""It answers only if it accounts for all the words."""


def test_in(prose: Prose, words: Stretch, readers: Sequence[TestReader]) -> Test | None:
    if test := next(filter(None, (each(prose, words) for each in readers)), None):
        return test
    for joint in ("or", "and"):
        for (start, end), _ in prose.all(joint, words):
            sides = Stretch(words.start, start), Stretch(end, words.end)
            left = next(filter(None, (each(prose, sides[0]) for each in readers)), None)
            right = test_in(prose, sides[1], readers) if left or joint == "and" else None
            if left and right:
                return joined(prose.vocabulary, joint, [left, right])
            if joint == "and" and (known := left or right) and not prose.has("or", words):
                return replace(known, is_enough=False)
    return None


def joined(vocabulary: Vocabulary, joint: str, tests: Sequence[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]
    if unread := next((each for each in tests if not each.condition), None):
        return replace(unread, price="", is_enough=False)
    conditions = (_as_part(vocabulary, each.condition) for each in tests)
    return Test(
        tests[0].kind,
        f" {vocabulary.keyword(joint)} ".join(conditions),
        subjects=frozenset().union(*(each.subjects for each in tests)),
        declarations=tuple(x for each in tests for x in each.declarations),
        doubt=next(filter(None, (each.doubt for each in tests)), None),
        is_enough=all(each.is_enough for each in tests),
        is_binding=all(each.is_binding for each in tests),
        is_attainable=all(each.is_attainable for each in tests),
    )


def negated(vocabulary: Vocabulary, test: Test) -> Test:
    word, part = vocabulary.keyword("not"), _as_part(vocabulary, test.condition)
    opposite = part.removeprefix(f"{word} ") if part.startswith(f"{word} ") else f"{word} {part}"
    if denial := re.fullmatch(rf"{word} \(([^()]*)\)", test.condition):
        opposite = denial[1]
    return replace(test, condition=opposite if test.condition else "", price="")


def _as_part(vocabulary: Vocabulary, condition: str) -> str:
    is_joined = any(f" {vocabulary.keyword(each)} " in condition for each in ("and", "or"))
    return f"({condition})" if is_joined else condition
