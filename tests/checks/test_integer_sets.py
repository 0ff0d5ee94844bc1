import operator

from hypothesis import given
from hypothesis import strategies as st

from turnto.model.integer_sets import IntegerSet, combine

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
}
small_sets = st.sets(st.integers(-12, 12))
large = st.integers(-(10**6), 10**6)


def scores(numbers):
    return IntegerSet.of((number, number) for number in numbers)


@given(small_sets, small_sets)
def test_scores_behave_as_sets(left, right):
    assert scores(left) | scores(right) == scores(left | right)
    assert scores(left) & scores(right) == scores(left & right)
    assert scores(left) - scores(right) == scores(left - right)


@given(st.sampled_from(sorted(OPERATIONS)), small_sets, small_sets)
def test_arithmetic_on_small_sets_is_exact(sign, left, right):
    results = {OPERATIONS[sign](a, b) for a in left for b in right if b or sign != "/"}
    assert combine(sign, scores(left), scores(right)) == scores(results)


@given(st.sampled_from(sorted(OPERATIONS)), large, large.filter(bool), st.booleans())
def test_arithmetic_on_large_sets_leaves_nothing_out(sign, a, b, unbounded):
    left = IntegerSet.between(a - 500, None if unbounded else a + 500)
    right = IntegerSet.between(None if unbounded else b - 500, b + 500)
    assert combine(sign, left, right) & scores([OPERATIONS[sign](a, b)])
