"""What each book should enforce: its labels where it has them, and else its markup."""

import json
from pathlib import Path

from benchmarks.manuscripts.facts import KINDS

LABELS = Path(__file__).with_name("labels")


def key_of(manuscript):
    """For each kind of fact, the paragraphs for which it is known, with those facts."""
    key = {}
    if (marked := manuscript.with_suffix(".key.json")).is_file():
        paragraphs = json.loads(marked.read_text(encoding="utf-8"))
        kinds = {kind_of(fact) for facts in paragraphs.values() for fact in facts}
        key |= _by_kind(paragraphs, kinds)
    if (labels := LABELS / f"{manuscript.stem}.txt").is_file():
        heading, *lines = labels.read_text(encoding="utf-8").splitlines()
        paragraphs = {}
        for line in lines:
            numbers, _, facts = line.partition(":")
            listed = [fact.strip() for fact in facts.split(";") if fact.strip()]
            paragraphs |= dict.fromkeys(numbers.split(), listed)
        key |= _by_kind(paragraphs, [word for word in heading.split() if word in KINDS])
    return key


def kind_of(fact):
    return fact.split()[0]


def _by_kind(paragraphs, kinds):
    return {
        kind: {n: [f for f in facts if kind_of(f) == kind] for n, facts in paragraphs.items()}
        for kind in kinds
    }
