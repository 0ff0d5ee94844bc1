"""The interface may grow, but what a release offered stays, and asks for nothing more."""

import pytest

from released.interface import REQUIRED, facts
from released.stored import FIRST

RELEASED = set((FIRST / "interface.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def today():
    return set(facts())


def test_nothing_is_gone_or_changed(today):
    optional = {fact.partition(" = ")[0] + REQUIRED for fact in today if " = " in fact}
    assert sorted(RELEASED - today - optional) == []


def test_nothing_more_is_required(today):
    added = [fact for fact in today - RELEASED if fact.endswith(REQUIRED)]
    assert sorted(fact for fact in added if _owner(fact) in RELEASED) == []


def _owner(fact):
    """The function or the command that a fact about an argument belongs to."""
    subject = fact.removesuffix(REQUIRED)
    return subject.partition("(")[0] if "(" in subject else subject.rpartition(" ")[0]
